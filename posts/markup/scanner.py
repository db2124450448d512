"""One pass over a post that finds its tags, blocks, quotations, code and links.

Markdown is not asked about any of these. What is shown as code or as quoted is therefore exactly what does not
run, and no construct can span the edge of a secret.
"""

import html
import re
from typing import cast

from posts.markup import brackets, doubts, guards, links, lookalikes, prose
from posts.markup.brackets import Bracket
from posts.markup.code import CodeFinder
from posts.markup.guards import refused_at
from posts.markup.nesting import Nesting
from posts.markup.tree import (
    Box,
    Code,
    Passage,
    Reference,
    Run,
    SecretKind,
    Span,
    Style,
    StyleEnd,
    Tag,
    Verbatim,
    Verbs,
)
from rules import limits
from rules.tags.secrecy import AFTER_A_TAG, hiding_clause, is_surely_hidden, may_be_hidden

_NEXT = re.compile(
    r"(?P<line>\\?(?:\r\n?|\n))|(?P<escape>\\[!-/:-@\[-`{-~])|(?P<backticks>`+)|(?P<picture>!(?=\[))"
    rf"|(?P<run>\[+(?=\[\[))|(?P<bracket>\[)|(?P<entity>&#?\w{{2,8}};)|(?P<address>{links.BARE_ADDRESS})"
    rf"|(?P<marks>{prose.PLAIN_MARKS})|(?P<star>{prose.STAR_IN_WORD})|(?P<foreign>{lookalikes.FOREIGN_BLOCK})"
)
_CHAT_COMMAND = re.compile(r"[ \t]*+(/([^\W\d_]{1,20}+))[ \t]")
_CLOSER = re.compile(r"\[\s*+/")


class Scanner:
    """Each scanning method takes the position where something starts, and returns the position to go on from."""

    def __init__(self, text: str, verbs: Verbs) -> None:
        self.text = text
        self.doubts = doubts.Doubts(verbs)
        self.opens = self.doubts.opens
        self.code = CodeFinder(text)
        self.nesting = Nesting()
        self.tags: list[Tag] = []
        self.passages: list[Passage] = []
        self.references: list[Reference] = []
        self.runs: list[Run] = []
        self.last_closer = {
            brackets.KINDS.get(brackets.read_bracket(text, found.start()).word): found.start()
            for found in _CLOSER.finditer(text)
        }
        self.doubled = self.fence_end = -1

    def scan(self) -> Box:
        self._stretch(self._line(0, first_of_block=True), len(self.text))
        self.nesting.finish()
        return self.nesting.post

    def _stretch(self, at: int, end: int) -> None:
        while found := _NEXT.search(self.text, at, end):
            self._run(at, found.start(), in_link=end < len(self.text))
            match found.lastgroup:
                case "line":
                    at = self._line(found.end())
                case "backticks":
                    at = self._backticks(found.start(), found.end(), end)
                case "picture":
                    at = self._picture(found.start())
                case "bracket":
                    at = self._bracket(found.start())
                case "run":
                    at = self._prose(*found.span())
                case "address":
                    at = self._address(found)
                case "marks":
                    at = self._verbatim(*found.span())
                case "star":
                    lone = prose.is_lone_star(self.text, found.start())
                    at = (self._verbatim if lone else self._prose)(*found.span())
                case "foreign":
                    at = self._foreign_block(found)
                case kind:
                    self.nesting.add(Verbatim(found[0][1] if kind == "escape" else html.unescape(found[0])))
                    at = found.end()
        self._run(at, end, in_link=end < len(self.text))

    def _run(self, start: int, end: int, *, in_link: bool) -> None:
        self.nesting.add(self.text[start:end])
        takes_tags = not (in_link or self.nesting.quoted or start == self.fence_end)
        self.runs.append(Run(start, end, self.nesting.passage, takes_tags))

    def _verbatim(self, start: int, end: int) -> int:
        self.nesting.add(Verbatim(self.text[start:end]))
        return end

    def _foreign_block(self, found: re.Match[str]) -> int:
        if lookalikes.is_foreign_secret(found[0]):
            raise guards.seeming_secret(self.text, found.span())
        return self._prose(found.start(), found.start() + 1)

    def _prose(self, start: int, end: int) -> int:
        self.nesting.add(self.text[start:end])
        return end

    def _line(self, start: int, *, first_of_block: bool = False) -> int:
        prefix = prose.QUOTE_MARKS.match(self.text, start)
        assert prefix
        marks = prefix[0].count(">")
        self.nesting.start_line(marks, first_of_block=first_of_block)
        if rule := prose.SCENE_BREAK.match(self.text, prefix.end()):
            self.nesting.add("___")
            self.fence_end = rule.end()
            return rule.end()
        if command := _CHAT_COMMAND.match(self.text, prefix.end()):
            self._chat_command(command)
        fence = self.code.fence(prefix.end(), marks)
        if fence is None:
            return prefix.end()
        lines = brackets.LINE_BREAK.split(self._code_text(*fence[:2]))[:-1]
        if marks:
            lines = [re.sub(rf"^(?:[ \t]*+>){{1,{marks}}} ?", "", line) for line in lines]
        self.nesting.add(Code("\n".join(lines), fenced=True))
        self.fence_end = fence[2]
        return fence[2]

    def _chat_command(self, command: re.Match[str]) -> None:
        if lookalikes.is_whisper_command(command[2]):
            raise guards.seeming_secret(self.text, command.span(1))
        if not self.nesting.quoted:
            self.doubts.note_command(command[2], command.span(1))

    def _backticks(self, start: int, after: int, end: int) -> int:
        closer = self.code.closing_backticks(start, after - start)
        if closer is None or closer >= end:
            return self._prose(start, after)
        self.nesting.add(Code(brackets.LINE_BREAK.sub(" ", self._code_text(after, closer)).strip()))
        return closer + after - start

    def _code_text(self, start: int, end: int) -> str:
        backslashes = guards.refuse_secrets_within(self.text, start, end, "secret_in_code")
        self.doubts.note_code(self.text, start, end)
        return "".join(
            self.text[left + 1 : right]
            for left, right in zip([start - 1, *backslashes], [*backslashes, end], strict=True)
        )

    def _address(self, found: re.Match[str]) -> int:
        angled = found[0].startswith("<")
        address = found[0][1:-1] if angled else links.without_trailing_punctuation(found[0])
        self.nesting.add(*links.link(address))
        return found.end() if angled else found.start() + len(address)

    def _picture(self, start: int) -> int:
        found = links.PICTURE.match(self.text, start)
        if not found or not links.link_address(found["address"]):
            return self._prose(start, start + 1)
        guards.refuse_secrets_within(self.text, start, found.end(), "secret_in_label")
        self.nesting.add(*links.picture(found["address"], found["words"]))
        return found.end()

    def _bracket(self, start: int) -> int:
        bracket = brackets.read_bracket(self.text, start)
        if bracket.word in brackets.SECRETS:
            return self._secret(bracket)
        for reader in (self._link, self._reference, self._forum_dice, self._item, self._closer, self._opener):
            if (end := reader(bracket)) is not None:
                return end
        return self._tag_or_text(bracket)

    def _secret(self, bracket: Bracket) -> int:
        kind = brackets.SECRETS[bracket.word]
        if not bracket.closed:
            raise refused_at(bracket.span, "unclosed_bracket", word=bracket.typed)
        guards.refuse_secrets_within(self.text, bracket.start + 1, bracket.end - 1, "secret_in_label")
        if bracket.slash:
            self.nesting.close(kind, bracket)
            return bracket.end
        if len(bracket.inside) > limits.TAG_LENGTH:
            raise refused_at(bracket.span, "tag_too_long", limit=limits.TAG_LENGTH)
        slot = f"p{len(self.passages) + 1}"
        parent = self.nesting.passage
        self.passages.append(Passage(slot, cast(SecretKind, kind), bracket.argument, bracket.span, parent))
        self.nesting.open(Box(kind, span=bracket.span, slot=slot), bracket)
        return self._line(bracket.end, first_of_block=True)

    def _link(self, bracket: Bracket) -> int | None:
        if found := links.FORUM_ADDRESS.match(self.text, bracket.start):
            self.nesting.add(*(links.link if bracket.word == "url" else links.picture)(found["address"]))
            return found.end()
        found = links.LINK.match(self.text, bracket.start)
        if not found or not (address := links.link_address(found["address"])):
            return None
        guards.refuse_hiding(bracket.inside, bracket.span)
        guards.refuse_seeming_secret(self.text, bracket)
        if "[" in found["words"] and not self._is_picture(found.start("words")):
            return None
        style = Style("a", address)
        self.nesting.add(style)
        self._stretch(*found.span("words"))
        self.nesting.add(StyleEnd(style))
        return found.end()

    def _is_picture(self, start: int) -> bool:
        found = links.PICTURE.match(self.text, start)
        return bool(found and links.link_address(found["address"]))

    def _reference(self, bracket: Bracket) -> int | None:
        found = brackets.REFERENCE.match(self.text, bracket.start)
        if not found or not bracket.closed:
            return None
        slot = f"r{len(self.references) + 1}"
        self.references.append(Reference(slot, found[1], found.span(), self.nesting.passage, self.nesting.quoted))
        self.nesting.add(self.references[-1])
        return found.end()

    def _forum_dice(self, bracket: Bracket) -> int | None:
        found = brackets.FORUM_DICE.match(self.text, bracket.start)
        if not found:
            found = brackets.DOUBLE_DICE.match(self.text, bracket.start)
            if not found or not doubts.starts_with_dice(found["dice"]):
                return None
        if not self.nesting.quoted:
            return self._tag(brackets.forum_tag(found), found.span())
        guards.refuse_hiding(found["dice"], found.span())
        self.nesting.add(Verbatim(found[0]))
        return found.end()

    def _item(self, bracket: Bracket) -> int | None:
        if not bracket.closed or bracket.inside not in ("*", "/*"):
            return None
        if not bracket.slash and not self.nesting.next_item():
            self.nesting.add(Verbatim("[*]"))
        return bracket.end

    def _closer(self, bracket: Bracket) -> int | None:
        if not (bracket.slash and bracket.word and bracket.closed):
            return None
        if bracket.word in brackets.PUBLIC_BLOCKS:
            self.nesting.close(brackets.PUBLIC_BLOCKS[bracket.word], bracket)
        elif bracket.word in brackets.KINDS:
            self.nesting.close_style(bracket)
        else:
            raise refused_at(bracket.span, "unknown_closer", block=bracket.shown)
        return bracket.end

    def _opener(self, bracket: Bracket) -> int | None:
        """With no closer after it, [ooc: back on Monday] or [color rojo] is only an aside."""
        kind = brackets.KINDS.get(bracket.word)
        if kind is None or not bracket.closed:
            return None
        has_closer = self.last_closer.get(kind, -1) > bracket.start
        is_block = bracket.word in brackets.PUBLIC_BLOCKS
        if not has_closer and not (is_block and (bracket.sign == "=" or not bracket.argument)):
            return None
        if bracket.argument and (kind in brackets.STYLES or (kind == "notes" and bracket.sign != "=")):
            return None
        guards.refuse_secrets_within(self.text, bracket.start + 1, bracket.end - 1, "secret_in_label")
        if kind in ("spoiler", "notes") and lookalikes.looks_secret(bracket.argument):
            raise guards.seeming_secret(self.text, bracket.span)
        if is_block:
            self.nesting.open(Box(kind, bracket.argument, bracket.span), bracket)
            return self._line(bracket.end, first_of_block=True)
        address = links.link_address(bracket.argument) if kind == "url" else None
        self.nesting.open_style(kind, Style("a", address) if address else Style(brackets.STYLES.get(kind, "")))
        return bracket.end

    def _tag_or_text(self, bracket: Bracket) -> int:
        in_double = bracket.start == self.doubled and self.text.startswith("]", bracket.end)
        self.doubled = bracket.start + 1
        inside = bracket.inside[: limits.TAG_LENGTH]
        could_run = bool(bracket.word) and not bracket.slash and not in_double and not self.nesting.quoted
        aside = doubts.is_aside(inside)
        if could_run and self.opens(inside) and not (aside and len(bracket.inside) > limits.TAG_LENGTH):
            if not bracket.closed:
                raise refused_at(bracket.span, "unclosed_bracket", word=bracket.typed)
            guards.refuse_secrets_within(self.text, bracket.start + 1, bracket.end - 1, "secret_in_label")
            return self._tag(bracket.inside, bracket.span, labelled=aside)
        guards.refuse_hiding(bracket.inside, bracket.span)
        guards.refuse_misspelt_secret(bracket)
        guards.refuse_seeming_secret(self.text, bracket)
        self.doubts.note_bracket(bracket, quoted=self.nesting.quoted)
        return self._prose(bracket.start, bracket.start + 1)

    def _tag(self, text: str, span: Span, *, labelled: bool = False) -> int:
        if len(text) > limits.TAG_LENGTH:
            raise refused_at(span, "tag_too_long", limit=limits.TAG_LENGTH)
        if len(self.tags) == limits.TAGS_A_POST:
            raise refused_at(span, "too_many_tags", limit=limits.TAGS_A_POST)
        if (outside := AFTER_A_TAG.match(self.text, span[1])) and not is_surely_hidden(text):
            raise refused_at((span[0], outside.end()), "hidden_outside", word=outside[1])
        labelled = labelled and not hiding_clause(text)
        self.tags.append(Tag(f"t{len(self.tags) + 1}", text, span, self.nesting.passage, may_be_hidden(text), labelled))
        self.nesting.add(self.tags[-1])
        return span[1]

"""From a post in any dialect to one that Candil's parser accepts."""

import re
from dataclasses import dataclass

from posts import markup
from posts.markup.brackets import PUBLIC_BLOCKS, SECRETS, read_bracket
from rules.refusals import Refused
from transfer.past_posts.rows import Found
from transfer.past_posts.texts import bbcode, discord, html, phpbb
from transfer.past_posts.texts.pieces import Workbench, is_remote

_MARKDOWN_CODE = re.compile(r"```(?:[\w+#-]*\n)?(?P<block>.+?)```|(?<![\w`\\])`[^`\n]+`", re.S)
_MARKDOWN_PICTURE = re.compile(r"(?<!\\)(!?)\[([^\[\]\n]*+)\]\(([^()\n]++)\)")
_BRACKET = re.compile(r"\[[^\[\]]*+\]")
# RPoL's own way to hide a passage, and the same in Spanish.
_PRIVATE_TO = re.compile(
    r"\[(?:private\s+to|(?:(?:en|mensaje|nota)\s+)?privad[oa]\s+(?:para|al?)|s[oó]lo\s+para)\s++"
    rf"(?P<names>[^:\[\]\n]++):\s*+(?P<secret>(?>(?:[^\[\]]|{_BRACKET.pattern})*))\]",
    re.I,
)
# Markup errors that cannot expose a secret, unless the faulty bracket is itself a secret's.
_HARMLESS = {"stray_closer", "unclosed_bracket", "too_many_tags", "crossed_blocks", "too_deep", "tag_too_long"}
MOST_REPAIRS = 200


@dataclass(frozen=True)
class ConvertedText:
    written: markup.ParsedPost
    # True if the secret parts could not be identified. The text is then kept as typed, and only the GM reads it.
    sealed: bool = False


def convert(post: Found, verbs: markup.Verbs, bench: Workbench) -> ConvertedText:
    """Raises Refused if it does not fit in a post."""
    files = [_attachment(name, address, bench) for name, address in post.attachments]
    try:
        text = bench.restore("\n".join([_translated(post, bench), *files])).strip()
    except RecursionError:  # HTML nested hundreds deep
        text = None
    if text is not None and (written := inert(text, verbs)):
        return ConvertedText(written)
    typed = "\n".join([markup.escaped(post.text), *map(bench.restore, files)])
    return ConvertedText(markup.parse(typed, verbs), sealed=True)


def _translated(post: Found, bench: Workbench) -> str:
    text, stored = post.text, post.dialect == "phpbb" or phpbb.is_stored(post.text)
    text = bbcode.without_code(phpbb.typed(text).replace("\0", "") if stored else text, bench)
    text = _MARKDOWN_CODE.sub(lambda code: _code(code, bench), text)
    text = _MARKDOWN_PICTURE.sub(lambda found: _picture(found, bench), text)
    if post.dialect == "discord":
        text = discord.converted(text)
    elif not stored and html.has_html(text):
        text = html.converted(text, bench)
    return bbcode.converted(_with_passages(discord.with_spoilers(text)), bench)


def _with_passages(text: str) -> str:
    """If it is unclear where a `[Private to Ana: …]` ends, it stays as typed, which makes the whole post the GM's."""
    rest = _PRIVATE_TO.sub("", text)
    may_end_later = rest.count("]") > rest.count("[")
    return text if may_end_later else _PRIVATE_TO.sub(_passage, text)


def _passage(found: re.Match[str]) -> str:
    only_a_heading = not re.search(r"[^\W_]", _BRACKET.sub("", found["secret"]))
    return found[0] if only_a_heading else f"[privado={found['names']}]{found['secret']}[/privado]"


def _code(code: re.Match[str], bench: Workbench) -> str:
    return bench.code(code["block"], block=True) if code["block"] else bench.keep(code[0])


def _picture(found: re.Match[str], bench: Workbench) -> str:
    """Discourse has addresses of its own for uploads, and puts their size after a bar."""
    mark, words, address = found.groups()
    if address.startswith("upload://") or (mark and not is_remote(address) and not address.startswith("/")):
        return bench.attachment(words.partition("|")[0], address)
    return found[0]


def _attachment(name: str, address: str, bench: Workbench) -> str:
    shown = bench.attachment(name, address)
    return f"[spoiler]{shown}[/spoiler]" if name.startswith("SPOILER_") else shown


def inert(text: str, verbs: markup.Verbs) -> markup.ParsedPost | None:
    """Tags are escaped in the text itself, so that no later edit can take them for a move. None if that is unsafe."""
    for _attempt in range(MOST_REPAIRS):
        try:
            written = markup.parse(text, verbs)
        except Refused as error:
            if (repaired := _repaired(text, error)) in (None, text):
                return None
            text = repaired or ""
            continue
        if not written.tags:
            return written
        for tag in reversed(written.tags):
            start, end = tag.span
            plain = text[start:end].replace("[", "\\[")
            text = text[:start] + (f"[privado]{plain}[/privado]" if tag.hidden else plain) + text[end:]
    return None


def _repaired(text: str, error: Refused) -> str | None:
    code, (start, end) = error.refusal.code.removeprefix("markup."), error.refusal.span or (0, 0)
    if not text.startswith("[", start) or (word := read_bracket(text, start).word) in SECRETS:
        return None
    if code == "unclosed_block" and word in PUBLIC_BLOCKS:
        return f"{text}[/{word}]"
    harmless = code in _HARMLESS or (code == "unknown_closer" and word in bbcode.DICE)
    if harmless and not re.search("oculta|ciega|hidden|blind", text[start:end], re.I):
        return markup.escape_at(text, start)
    return None

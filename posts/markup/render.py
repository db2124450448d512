"""From the tree to HTML that is the same for every reader."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from html import escape, unescape
from typing import Any

from markdown_it.token import Token

from posts.markup.gaps import GAP, ROOMY_PARAGRAPH, close_gaps
from posts.markup.markdown import markdown, misnumbered_lines
from posts.markup.nesting import QUOTED_LINES
from posts.markup.quotations import rejoined
from posts.markup.sanitise import sanitise
from posts.markup.slots import fill, placeholder
from posts.markup.tree import Box, Code, Node, Picture, Reference, Style, StyleEnd, Tag, Verbatim
from rules.text import QUOTES

# Markdown sees each node as its number between two marks. They are punctuation, so that emphasis beside a tag
# behaves as it would beside a bracket. Where someone types one, it becomes a node too.
_NODE = re.compile("⸦([0-9]+)⸧")
_TYPED_MARKS = re.compile("[⸦⸧]+")
_UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
_SPACES = re.compile(r"[ \t\n]+")
_BLOCKS = ("quote", QUOTED_LINES, "list")
# Other forums write the post's number and date after its author: "Marta, post:3, topic:7", or Marta post_id=3.
_QUOTED_NAME = re.compile(rf"(?:(?:author|name)=)?[{QUOTES}']?(.*?)'?(?:[{QUOTES};]|, ?\w+: ?\d|\s\w+=|$)", re.S)
_NUMBER = re.compile(r"\d+[.)]")
_WORDLESS = re.compile(r"<summary>Spoiler</summary>|</?(?:a|em|strong|u|s|code)\b[^>]*>")
_ANY_TAG = re.compile(r"<[^>]*>")


@dataclass(frozen=True)
class Piece:
    """The body or a secret passage. If `inline`, it is one paragraph, left unwrapped."""

    html: str
    plain: str
    has_content: bool
    inline: bool = False


@dataclass(frozen=True)
class Rendered:
    body: Piece
    passages: dict[str, Piece]


def plain_text(html: str) -> str:
    return " ".join(unescape(_ANY_TAG.sub(" ", _WORDLESS.sub("", html))).split())


def _escaped(text: str) -> str:
    return escape(_UNSTORABLE.sub("", text))


def _is_block(node: Node) -> bool:
    return (isinstance(node, Box) and node.kind in _BLOCKS) or (isinstance(node, Code) and node.fenced)


class Renderer:
    def __init__(self, text: str, as_text: Collection[str], without: Collection[str], prose: Collection[str]) -> None:
        self.text, self.as_text, self.without, self.prose = text, as_text, without, prose
        self.passages: dict[str, Piece] = {}
        self.markdown_env: dict[str, Any] = {}

    def piece(self, box: Box) -> Piece:
        html = sanitise(close_gaps(_Prose(self, box).html(unwrap_first=False), withheld=False))
        if self.without:
            html = fill(html, lambda slot: None if slot in self.without else placeholder(slot))
        own = fill(html, lambda slot: None)
        plain = plain_text(own)
        # A rule that only parts two secrets is nothing to read.
        has_content = bool(plain.strip("\u200b\ufeff")) or "<img" in own or ("<hr>" in own and own == html)
        words = _only_paragraph(html) if box.slot else None
        return Piece(html if words is None else words, plain, has_content, inline=words is not None)

    def node(self, node: Node) -> str:
        match node:
            case Verbatim(text):
                return _escaped(_SPACES.sub(" ", text.replace("\r", " ")))
            case Code(text, fenced):
                return f"<pre><code>{_escaped(text)}</code></pre>" if fenced else f"<code>{_escaped(text)}</code>"
            case Picture(address, description):
                source = f'src="{_escaped(address)}" alt="{_escaped(description)}"'
                return f'<img {source} loading="lazy" referrerpolicy="no-referrer">'
            case Tag() | Reference() if node.slot in self.as_text and node.slot not in self.without:
                if isinstance(node, Tag) and node.hidden:
                    return GAP
                return self.node(Verbatim(self.text[slice(*node.span)]))
            case Tag() | Reference():
                return placeholder(node.slot)
            case Box():
                return self._box(node)
        raise TypeError(node)

    def _box(self, box: Box) -> str:
        if box.slot:
            self.passages[box.slot] = self.piece(box)
            return placeholder(box.slot)
        if box.kind == "list":
            name = "ol" if box.argument else "ul"
            return f"<{name}>{''.join(map(self.node, box.children))}</{name}>"
        inside = _Prose(self, box).html(unwrap_first=box.kind == "item") or GAP
        if box.kind == "item":
            return f"<li>{inside}</li>"
        if box.kind == "notes":
            return f'<aside class="notes" role="note">{inside}</aside>'
        if box.kind == "spoiler":
            title = _escaped(box.argument.strip(QUOTES)) or "Spoiler"
            return f'<details class="spoiler"><summary>{title}</summary>{inside}</details>'
        found = _QUOTED_NAME.match(box.argument)
        cite = f"<cite>{_escaped(found[1])}</cite>" if found and found[1] else ""
        return f"<blockquote>{cite}{inside}</blockquote>"


def _only_paragraph(html: str) -> str | None:
    for opener, closer in (("<p>", "</p>"), (ROOMY_PARAGRAPH, "</div>")):
        if html.startswith(opener) and html.find(closer) == len(html) - len(closer):
            return html[len(opener) : -len(closer)]
    return None if html else ""


class _Prose:
    """The content of one box, through Markdown."""

    def __init__(self, renderer: Renderer, box: Box) -> None:
        self.renderer = renderer
        self.nodes: list[Node] = []
        self.source = "".join(map(self._source, rejoined(box.children)))
        # BBCode styles may cross emphasis and paragraphs, so elements are opened only around actual content.
        self.wanted: dict[str, list[Style]] = {}
        self.opened: list[Style] = []

    def _source(self, node: Node) -> str:
        if isinstance(node, Tag) and node.slot in self.renderer.prose:
            node = self.renderer.text[slice(*node.span)]
        if isinstance(node, str):
            return _TYPED_MARKS.sub(lambda found: self._source(Verbatim(found[0])), _UNSTORABLE.sub("", node))
        self.nodes.append(node)
        number = f"⸦{len(self.nodes) - 1}⸧"
        return f"\n\n{number}\n\n" if _is_block(node) else number

    def html(self, *, unwrap_first: bool) -> str:
        parts = []
        tokens = self._tokens()
        for index, token in enumerate(tokens):
            if token.type == "inline":
                in_item = tokens[index - 2].type == "list_item_open" if index > 1 else unwrap_first
                parts.append(self._inline(token, wrap=tokens[index - 1].tag == "p" and not in_item))
            elif token.tag != "p":
                parts.append(_block_tag(token))
        return "".join(parts)

    def _tokens(self) -> list[Token]:
        """Numbered lines that are no list are read again as prose, so that they keep their numbers."""
        env, env_before = self.renderer.markdown_env, dict(self.renderer.markdown_env)
        tokens = markdown().parse(self.source, env)
        if not (misnumbered := misnumbered_lines(tokens)):
            return tokens
        lines = self.source.split("\n")
        for index in misnumbered:
            lines[index] = _NUMBER.sub(lambda number: self._source(Verbatim(number[0])), lines[index], count=1)
        self.renderer.markdown_env = env_before
        return markdown().parse("\n".join(lines), env_before)

    def _inline(self, token: Token, *, wrap: bool) -> str:
        alone = _NODE.fullmatch(token.content)
        if alone and _is_block(node := self.nodes[int(alone[1])]):
            return self.renderer.node(node)
        parts = []
        for child in token.children or ():
            if child.nesting == 1:
                self.wanted.setdefault(child.tag, []).append(Style(child.tag))
            elif child.nesting == -1:
                self.wanted[child.tag].pop()
            elif child.tag == "br":
                parts += [self._restyle(opening=False), "<br>"]
            else:
                for index, part in enumerate(_NODE.split(child.content)):
                    if part:
                        parts.append(self._node(self.nodes[int(part)] if index % 2 else Verbatim(part)))
        parts += [f"</{style.element}>" for style in reversed(self.opened)]
        self.opened = []
        return f"{ROOMY_PARAGRAPH}{''.join(parts)}</div>" if wrap else "".join(parts)

    def _node(self, node: Node) -> str:
        match node:
            case Style(element):
                self.wanted.setdefault(element, []).append(node)
            case StyleEnd(style):
                self.wanted[style.element].pop()
            case _:
                # A card or a passage inside a link would lead wherever the link does.
                linkable = not isinstance(node, Tag | Reference | Box)
                return self._restyle(opening=True, linkable=linkable) + self.renderer.node(node)
        return GAP

    def _restyle(self, *, opening: bool, linkable: bool = True) -> str:
        """The tags that turn the open elements into the wanted ones."""
        wanted = [
            styles[0] for element, styles in self.wanted.items() if element and styles and (linkable or element != "a")
        ]
        tags = []
        while any(style not in wanted for style in self.opened):
            tags.append(f"</{self.opened.pop().element}>")
        for style in wanted if opening else ():
            if style not in self.opened:
                self.opened.append(style)
                tags.append(f'<a href="{_escaped(style.address)}">' if style.address else f"<{style.element}>")
        return "".join(tags)


def _block_tag(token: Token) -> str:
    name = token.tag
    if token.type.startswith("heading"):
        # The page has the h1 and h2.
        name = f"h{min(int(name[1]) + 2, 6)}"
    if token.nesting == -1:
        return f"</{name}>"
    if style := token.attrs.get("style"):
        return f'<{name} class="align-{str(style).removeprefix("text-align:")}">'
    return f'<{name} start="{token.attrs["start"]}">' if "start" in token.attrs else f"<{name}>"

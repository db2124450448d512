"""A post's words without its markup, taken from the very HTML that its reader gets in the scene."""

from collections.abc import Collection
from dataclasses import dataclass
from html.parser import HTMLParser

from django.utils.text import Truncator
from django.utils.translation import gettext as _

_BLOCKS = {"aside", "blockquote", "cite", "details", "div", "h3", "h4", "h5", "h6", "li", "p", "pre", "summary", "tr"}
_EMPTY = {"br", "hr", "img", "input"}
# A card's one line is enough, and its controls are of no use outside the scene.
_LEFT_OUT = {"roll-why", "roll-mapped", "offer", "button", "form", "dice"}


@dataclass(frozen=True)
class Line:
    text: str
    secret: bool = False
    roll: bool = False
    quoted: bool = False
    # This line is a caption such as "Only for Ana", before a secret.
    caption: bool = False


class _Reader(HTMLParser):
    def __init__(self, left_out: Collection[str]) -> None:
        super().__init__()
        self.left_out = left_out
        self.lines: list[Line] = []
        self.words: list[str] = []
        # For each open element, its name and its classes.
        self.open: list[set[str]] = []

    @property
    def inside(self) -> set[str]:
        return set().union(*self.open)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        names = {tag, *(dict(attrs).get("class") or "").split()}
        if tag in _EMPTY:
            self.handle_data("\n" if tag == "br" else f" {dict(attrs).get('alt') or ''} ")
            return
        if tag in _BLOCKS or "passage-for" in names:
            self.end_line()
        elif (
            self.words and names & {"roll-gist", "roll-outcome", "chip", "td", "th"} and names.isdisjoint(self.left_out)
        ):
            self.handle_data(" · ")
        elif tag == "q":
            self.handle_data(_("“%(words)s”")[0])
        self.open.append(names)

    def handle_endtag(self, tag: str) -> None:
        if tag in _EMPTY or not self.open:
            return
        if tag == "q":
            self.handle_data(_("“%(words)s”")[-1])
        if tag in _BLOCKS or "passage-for" in self.open[-1]:
            self.end_line()
        self.open.pop()

    def handle_data(self, data: str) -> None:
        inside = self.inside
        # A mail cannot fold a spoiler, so it gets the title alone.
        spoilers = [names for names in self.open if "spoiler" in names]
        folded = bool(spoilers) and not ("summary" in self.open[-1] and self.open[-2] is spoilers[0])
        if inside.isdisjoint(self.left_out) and not folded:
            self.words.append(data if data == "\n" and "roll" not in inside else data.replace("\n", " "))

    def end_line(self) -> None:
        rows = (" ".join(row.split()) for row in "".join(self.words).split("\n"))
        self.words, inside = [], self.inside
        if text := "\n".join(filter(None, rows)):
            self.lines.append(
                Line(
                    f"[{text}…]" if "spoiler" in inside else text,
                    secret=not inside.isdisjoint({"passage", "roll-secret"}),
                    roll="roll" in inside,
                    quoted="blockquote" in inside,
                    caption="passage-for" in inside,
                )
            )


def lines_of(html: str, without: Collection[str] = ()) -> list[Line]:
    """`without` names more elements or classes to leave out."""
    reader = _Reader({*_LEFT_OUT, *without})
    reader.feed(html)
    reader.close()
    reader.end_line()
    return reader.lines


def shortened(lines: list[Line], length: int) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        if len(line.text) > length:
            text = Truncator(line.text).chars(max(length, 1))
            return [*kept, Line(text, line.secret, line.roll, line.quoted, line.caption)]
        kept.append(line)
        length -= len(line.text)
    return kept

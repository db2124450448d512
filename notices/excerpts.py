"""A post's words without its markup, taken from the very HTML that its reader gets in the scene."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from html.parser import HTMLParser

from django.utils.translation import gettext as _

from core.text import truncated

_BLOCKS = {"aside", "blockquote", "cite", "details", "div", "h3", "h4", "h5", "h6", "li", "p", "pre", "summary", "tr"}
_EMPTY = {"br", "hr", "img", "input"}
_CARDS = {"roll", "rolls"}
# A card's one line is enough, and its controls are of no use outside the scene.
_LEFT_OUT = {"roll-why", "roll-mapped", "offer", "button", "form", "dice"}
# A notice tells a round's actions as they happen, and the cards of a fold by the fold's own line.
REPEATED = ("recap", "folded-card")
CARDS_TOLD = 3


@dataclass(frozen=True)
class Line:
    text: str
    secret: bool = False
    roll: bool = False
    quoted: bool = False
    # This line is a caption such as "Only for Ana", before a secret.
    caption: bool = False
    voided: bool = False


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
        if "roll" in names and "rolls" in self.inside:
            names.add("folded-card")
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
            self.words.append(data if data == "\n" and inside.isdisjoint(_CARDS) else data.replace("\n", " "))

    def end_line(self) -> None:
        rows = (" ".join(row.split()) for row in "".join(self.words).split("\n"))
        self.words, inside = [], self.inside
        if text := "\n".join(filter(None, rows)):
            self.lines.append(
                Line(
                    f"[{text}…]" if "spoiler" in inside else text,
                    secret=not inside.isdisjoint({"passage", "roll-secret"}),
                    roll=not inside.isdisjoint(_CARDS),
                    quoted="blockquote" in inside,
                    caption="passage-for" in inside,
                    voided="roll-void" in inside,
                )
            )


def lines_of(html: str, without: Collection[str] = ()) -> list[Line]:
    """`without` names more elements or classes to leave out."""
    reader = _Reader({*_LEFT_OUT, *without})
    reader.feed(html)
    reader.close()
    reader.end_line()
    return reader.lines


def prose_of(lines: Sequence[Line]) -> str:
    return " ".join(" ".join(line.text for line in lines if not (line.roll or line.caption or line.quoted)).split())


def cards_of(lines: Sequence[Line]) -> list[str]:
    """The first few cards, each as what was done and the first thing that came of it."""
    cards = [line.text for line in lines if line.roll and not (line.quoted or line.voided)]
    # Counting one card would take as long as telling it.
    told = cards if len(cards) <= CARDS_TOLD else cards[: CARDS_TOLD - 1]
    rest = [_("And %(count)s more cards") % {"count": len(cards) - len(told)}] * (len(told) < len(cards))
    return [*(" · ".join(card.split(" · ")[:2]) for card in told), *rest]


def shortened(lines: list[Line], length: int) -> list[Line]:
    kept: list[Line] = []
    for line in lines:
        if len(line.text) > length:
            text = truncated(line.text, max(length, 1))
            return [*kept, replace(line, text=text)]
        kept.append(line)
        length -= len(line.text)
    return kept

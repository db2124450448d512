"""The kinds that name a place on the map."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.grid import Square
from rules.refusals import Refused, refused
from rules.tags.kinds import Choice, Kind
from rules.tags.names import Named, Names, exact
from rules.tags.pieces import quote_if_needed
from rules.tags.vocabulary import after_keyword
from rules.tags.who import Group, Someone, Who
from rules.text import fold
from rules.words import Words

TOWARDS = Words("hacia", "towards", ("toward", "hasta", "junto a", "next to"))
OFF = Words("fuera", "off", ("fuera del mapa", "off the map"))
_TO = re.compile(r"(?:(?:a|en|hasta|to|at|on) )?(?:(?:la )?casilla |square )?")


def square_in(text: str) -> Square | None:
    """`D4`, `d 4`, `a D4`, `to square D4`."""
    folded = fold(text)
    return Square.named(folded) or Square.named(_TO.sub("", folded, count=1))


@dataclass(frozen=True)
class Heading:
    """`hacia D4`: as far that way as is left."""

    square: Square


class Destination(Kind[Square | Heading | Named]):
    """A square, or someone to walk towards."""

    widget = "text"
    expected = Words("una casilla, como D4, o hacia alguien", "a square, such as D4, or towards someone")

    def parse(self, text: str, names: Names[Any]) -> Square | Heading | Named:
        if square := square_in(text):
            return square
        if (rest := after_keyword(text, TOWARDS)) is None:
            try:
                return Someone().parse(text, names)
            except Refused:
                raise refused("tag.expected", typed=text, expected=self.expected) from None
        # A robot may well be called R2.
        if (square := square_in(rest)) and not exact(rest, [(one.name, one) for one in names.cast]):
            return Heading(square)
        return Someone().parse(rest, names)

    def write(self, value: Square | Heading | Named, language: str) -> str:
        if isinstance(value, Square):
            return str(value)
        where = value.square if isinstance(value, Heading) else Someone().write(value, language)
        return f"{TOWARDS.of(language)} {where}"

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        board = names.world.board
        seen = [
            quote_if_needed(one.name)
            for one in names.cast
            if board and one.id in board.tokens and one.id != names.actor_id
            if names.author.gm or board.shown_at(one.id)
        ]
        return [Choice(Words(f"{TOWARDS.es} {name}", f"{TOWARDS.en} {name}")) for name in seen]


@dataclass(frozen=True)
class Spot(Group):
    """A square, written where characters could be."""

    square: Square | None = None

    def __add__(self, more: Group) -> Group:
        return Spot(more.named, more.everyone, square=self.square)


class WhoOrWhere(Who):
    def parse(self, text: str, names: Names[Any]) -> Group:
        square = square_in(text) if names.world.board else None
        if square and not exact(text, [(one.name, one) for one in names.cast]):
            return Spot(square=square)
        return super().parse(text, names)

    def write(self, value: Group, language: str) -> str:
        return str(value.square) if isinstance(value, Spot) else super().write(value, language)


class SquareOrOff(Kind[Square | None]):
    widget = "text"
    expected = Words("una casilla, como D4, o fuera", "a square, such as D4, or off")

    def parse(self, text: str, names: Names[Any]) -> Square | None:
        if not (square := square_in(text)) and not exact(text, [(OFF, True)]):
            raise refused("tag.expected", typed=text, expected=self.expected)
        return square

    def write(self, value: Square | None, language: str) -> str:
        return str(value or OFF.of(language))

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [Choice(OFF)]

"""The parts of a being: its traits, their groups and its counters. Each is a table under its name."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from rules import limits
from rules.words import Name, Words, same_name

HIGHEST = 10
OTHER_NAMES = 20
Dots = Annotated[int, Meta(ge=0, le=HIGHEST)]
Amounts = Annotated[tuple[Annotated[int, Meta(ge=1, le=limits.NUMBER)], ...], Meta(max_length=HIGHEST)]
Reference = Annotated[str, Meta(max_length=limits.ENTRY_NAME)]

# How a being's body may differ from a mortal's.
BODY = {
    "bullets_bruise": Words("las balas magullan", "bullets bruise"),
    "never_heals": Words("no sana", "never heals"),
    "never_faints": Words("no se desmaya", "never faints"),
    "never_bleeds": Words("no se desangra", "never bleeds"),
}


class Piece(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    # Its name in English, if the one that it is listed under is in Spanish.
    en: Reference = ""
    # Other names, by which sheets and formulas may know it.
    also: Annotated[
        tuple[Annotated[str, Meta(min_length=1, max_length=limits.ENTRY_NAME)], ...], Meta(max_length=OTHER_NAMES)
    ] = ()


class TraitGroup(Piece, frozen=True):
    # What a new character shares out among its traits, and the most that goes in one.
    dots: Annotated[int, Meta(ge=0, le=100)] = 0
    highest: Dots = 5


class OwnTrait(Piece, frozen=True):
    group: Reference = ""
    starts: Dots = 0
    # Each dot costs its new rating times this, in experience.
    cost: Annotated[int, Meta(ge=1, le=100)] = 5
    most: Dots = 5


class Fuel(Piece, frozen=True):
    # The amounts go by this trait's rating, from 1 up. The last one serves for any higher.
    trait: Reference = ""
    most: Amounts = (10,)
    # What can be spent in a round of a fight. With none, there is no limit.
    per_round: Amounts = ()

    def most_at(self, rating: int) -> int:
        return _at(self.most, rating) or 0

    def per_round_at(self, rating: int) -> int | None:
        return _at(self.per_round, rating)


def _at(amounts: tuple[int, ...], rating: int) -> int | None:
    return amounts[min(max(rating, 1), len(amounts)) - 1] if amounts else None


P = TypeVar("P", bound=Piece)


@dataclass(frozen=True)
class Listed(Generic[P]):
    """A piece with its name, in both languages if it has them."""

    name: Name
    rules: P


def listed(pieces: Mapping[str, P]) -> tuple[Listed[P], ...]:
    return tuple(
        Listed(Words(name, one.en or name, one.also) if one.en or one.also else name, one)
        for name, one in pieces.items()
    )


def called(name: Name, pieces: Iterable[Listed[P]]) -> Listed[P] | None:
    return next((one for one in pieces if same_name(name, one.name)), None)

"""What a character suffers and carries, in every system."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import msgspec

from rules.words import Name


class Secrecy(StrEnum):
    """Whom a condition is kept from."""

    NONE = "none"
    TABLE = "table"  # only the GM and the bearer's player know of it
    BEARER = "bearer"  # only the GM does


@dataclass(frozen=True)
class Borne:
    """A condition on a character. With neither `rounds` nor `minutes` left, it lasts until it is ended."""

    # The entry's name when it was set, in case the entry is deleted.
    name: Name
    entry: str = ""  # its key; an improvised condition has none
    rounds: int | None = None
    minutes: int | None = None
    # What an improvised one adds to rolls.
    modifier: int = 0
    # Its bearer's player set it, and so may end it.
    own: bool = False
    secrecy: Secrecy = Secrecy.NONE


@dataclass(frozen=True)
class Thing:
    name: Name
    amount: int = 1
    entry: str = ""  # its key, if it is linked to one
    note: str = ""
    # A weapon or armour that is not in use, in the system's own JSON.
    gear: str = ""


@dataclass(frozen=True)
class Arrival:
    """A creature that a step brings into the scene. Whoever stores the step makes its character, with this id."""

    id: str
    creature: str  # the entry's key
    # It came by a secret tag.
    hidden: bool = False


@dataclass(frozen=True)
class Handout:
    """A campaign page that can be given."""

    key: str
    title: str
    # The characters who have been given it, and those for whom it was written.
    holders: frozenset[str] = frozenset()
    readers: frozenset[str] = frozenset()
    public: bool = False
    # Whoever the world was loaded for may read it.
    known: bool = False
    former_titles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Slot:
    """The field of a frozen sheet that holds one kind of gear in use, such as its weapons."""

    kind: type[Any]
    field: str
    # What `Thing.gear` stores it under.
    key: str
    # It holds one piece or None, where others hold a tuple.
    single: bool = False
    # What a piece with no name is called.
    noun: Name = ""

    def held(self, sheet: Any) -> tuple[Any, ...]:
        held = getattr(sheet, self.field)
        return tuple(filter(None, [held] if self.single else held))

    def holding(self, pieces: Sequence[Any]) -> dict[str, Any]:
        """The change that leaves these on a sheet."""
        return {self.field: next(iter(pieces), None) if self.single else tuple(pieces)}

    def as_thing(self, piece: Any) -> Thing:
        return Thing(piece.name or self.noun, gear=msgspec.json.encode({self.key: piece}).decode())

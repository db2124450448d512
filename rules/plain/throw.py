"""Dice as they fell."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Face:
    value: int
    sides: int
    fudge: bool = False
    dropped: bool = False
    # Added by an explosion or a reroll.
    extra: bool = False
    hit: bool = False
    # What `min` or `max` made of it.
    counts_as: int | None = None


@dataclass(frozen=True)
class Term:
    formula: str
    faces: tuple[Face, ...]
    value: int


@dataclass(frozen=True)
class Throw:
    total: int
    successes: int | None
    capped: bool
    terms: tuple[Term, ...]

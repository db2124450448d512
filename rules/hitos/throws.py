"""Three dice, sorted into m, C and M, and the ways of reading them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from rules.dice import Dice
from rules.results import Outcome

SIDES = 10
NAMES = ("m", "C", "M")
LETTERED = ("m", "C", "M", "mC", "mM", "CM", "mCM")

# A whole number, or the names of the dice to add up.
Amount = int | str


class Lean(StrEnum):
    """Which way an aspect bends a roll."""

    NONE = "none"
    FAVOUR = "favour"
    AGAINST = "against"


@dataclass(frozen=True)
class Throw:
    faces: tuple[int, ...]  # sorted

    @classmethod
    def of(cls, faces: Iterable[int]) -> Self:
        return cls(tuple(sorted(faces)))

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        return cls.of([dice.roll(SIDES) for _ in NAMES])

    @property
    def tens(self) -> int:
        return self.faces.count(SIDES)

    @property
    def critical(self) -> bool:
        return self.tens >= 2

    @property
    def fumble(self) -> bool:
        return self.faces.count(1) >= 2

    @property
    def rank(self) -> int:
        """In an opposed roll a critical beats a plain roll, which beats a fumble."""
        return self.critical - self.fumble

    def amount(self, amount: Amount) -> int:
        return amount if isinstance(amount, int) else sum(self.faces[NAMES.index(name)] for name in amount)

    def read(self, lean: Lean) -> tuple[str, int]:
        """The dice that go into the total, and what they are worth."""
        low, middle, high = self.faces
        # Any double includes the middle die.
        alike = "".join(name for name, face in zip(NAMES, self.faces, strict=True) if face == middle)
        if lean is Lean.FAVOUR:
            return (alike, self.amount(alike)) if self.amount(alike) > high else ("M", high)
        if lean is Lean.AGAINST:
            return (alike, -middle) if len(alike) > 1 and not self.critical else ("m", low)
        return "C", middle

    def outcome(self, total: int, difficulty: int) -> Outcome:
        if self.fumble:
            return Outcome.BOTCH
        if self.critical:
            return Outcome.EXCEPTIONAL
        return Outcome.SUCCESS if total >= difficulty else Outcome.FAILURE

    def opposed_outcome(self, won: bool) -> Outcome:
        if self.fumble:
            return Outcome.BOTCH
        if not won:
            return Outcome.FAILURE
        return Outcome.EXCEPTIONAL if self.critical else Outcome.SUCCESS

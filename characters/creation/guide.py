"""What a game system tells the creation guide and the form that spends experience."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from campaigns.models import Campaign
from characters.adapter import system_module
from characters.models import Character
from rules.text import fold

# What has been filled in so far, by field name. A list's rows are numbered from 0: merit_0, merit_0_rating.
Answers = Mapping[str, Any]


@dataclass(frozen=True)
class Section:
    title: StrOrPromise
    # Fields that belong together, such as a trait and its descriptor, share a row.
    rows: Sequence[Mapping[str, forms.Field]]
    help: StrOrPromise = ""


@dataclass(frozen=True)
class Step:
    key: str
    title: StrOrPromise
    intro: StrOrPromise
    sections: Callable[[Answers], Sequence[Section]] = field(compare=False)


@dataclass(frozen=True)
class Budget:
    step: str
    label: StrOrPromise
    spent: int
    allowed: int

    @property
    def left(self) -> int:
        return max(0, self.allowed - self.spent)

    @property
    def over(self) -> int:
        return max(0, self.spent - self.allowed)


@dataclass(frozen=True)
class Problem:
    step: str
    text: StrOrPromise
    # The answers could not be stored on a sheet, so not even the GM can allow them.
    blocking: bool = False


@dataclass(frozen=True)
class Improvement:
    """Something that experience can buy."""

    key: str
    group: StrOrPromise
    label: StrOrPromise
    rating: int = 0
    highest: int = 1
    # For something new, which the player names: the longest name allowed. Otherwise 0.
    name_length: int = 0


class Guide(ABC):
    """Exported as `GUIDE` by characters/<system key>/creation.py."""

    steps: Sequence[Step]

    def of(self, campaign: Campaign) -> "Guide":
        """Override it if campaigns differ in their sheets."""
        return self

    @abstractmethod
    def blank(self) -> Answers:
        """The answers that a new character starts with."""

    @abstractmethod
    def read(self, character: Character) -> Answers:
        """The answers that would give the sheet as it is."""

    @abstractmethod
    def write(self, character: Character, answers: Answers) -> None:
        """Write the answers to the sheet, inside an event. The answers have no blocking problem."""

    @abstractmethod
    def budgets(self, answers: Answers) -> Sequence[Budget]: ...

    @abstractmethod
    def problems(self, answers: Answers) -> Iterable[Problem]:
        """What is missing or wrong, other than a budget."""

    @abstractmethod
    def derived(self, answers: Answers) -> Sequence[tuple[StrOrPromise, int]]: ...


class Advancement(ABC):
    """Exported as `ADVANCEMENT` by characters/<system key>/advancement.py."""

    intro: StrOrPromise

    def of(self, campaign: Campaign) -> "Advancement":
        """Override it if campaigns differ in their prices."""
        return self

    @abstractmethod
    def improvements(self, character: Character) -> Sequence[Improvement]: ...

    @abstractmethod
    def price(self, improvement: Improvement, rating: int) -> int | None:
        """The cost of raising it to this rating. None where the rules set no price, and the player proposes one."""

    @abstractmethod
    def objection(self, character: Character, improvement: Improvement, name: str) -> str | None:
        """Why something new cannot have this name."""

    @abstractmethod
    def improve(self, character: Character, improvement: Improvement, name: str, rating: int) -> None:
        """Change the sheet, inside an event."""


def guide_for(campaign: Campaign) -> Guide:
    guide: Guide = system_module(campaign.system, "creation").GUIDE
    return guide.of(campaign)


def advancement_for(campaign: Campaign) -> Advancement:
    advancement: Advancement = system_module(campaign.system, "advancement").ADVANCEMENT
    return advancement.of(campaign)


def rows_of(answers: Answers, prefix: str, at_least: int = 0) -> list[str]:
    """The field names of a list's rows."""
    names = (f"{prefix}_{number}" for number in count())
    so_far = sum(1 for _name in takewhile(answers.__contains__, names))
    return [f"{prefix}_{number}" for number in range(max(so_far, at_least))]


def filled(answers: Answers, prefix: str) -> list[str]:
    return [row for row in rows_of(answers, prefix) if answers[row]]


def repeated(step: str, names: Iterable[str]) -> Iterable[Problem]:
    seen = set()
    for name in names:
        if fold(name) in seen:
            yield Problem(step, _("“%(name)s” is there twice.") % {"name": name}, blocking=True)
        seen.add(fold(name))

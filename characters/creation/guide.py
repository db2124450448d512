"""What a game system tells the creation guide and the form that spends experience."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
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
    """characters/<system key>/creation.py exports its subclass as `GUIDE`, which is called with a campaign."""

    steps: Sequence[Step]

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
    """characters/<system key>/advancement.py exports its subclass as `ADVANCEMENT`."""

    intro: StrOrPromise = gettext_lazy(
        "These rules set no prices. Propose a change and its cost, and the game master will answer."
    )

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @abstractmethod
    def improvements(self, character: Character) -> Sequence[Improvement]: ...

    def price(self, improvement: Improvement, rating: int) -> int | None:
        """The cost of raising it to this rating. None where the rules set no price, and the player proposes one."""
        return None

    def objection(self, character: Character, improvement: Improvement, name: str) -> str | None:
        """Why something new cannot have this name."""
        return None

    @abstractmethod
    def improve(self, character: Character, improvement: Improvement, name: str, rating: int) -> None:
        """Change the sheet, inside an event."""


def guide_for(campaign: Campaign) -> Guide:
    guide: Guide = system_module(campaign.system, "creation").GUIDE(campaign)
    return guide


def advancement_for(campaign: Campaign) -> Advancement:
    advancement: Advancement = system_module(campaign.system, "advancement").ADVANCEMENT(campaign)
    return advancement


def rows_of(answers: Answers, prefix: str, at_least: int = 0) -> list[str]:
    """The field names of a list's rows."""
    names = (f"{prefix}_{number}" for number in count())
    so_far = sum(1 for _name in takewhile(answers.__contains__, names))
    return [f"{prefix}_{number}" for number in range(max(so_far, at_least))]


def filled(answers: Answers, prefix: str) -> list[str]:
    return [row for row in rows_of(answers, prefix) if answers[row]]


def as_rows(answers: Answers, prefix: str, *columns: str) -> list[dict[str, Any]]:
    """The name and these columns of each filled row of a list."""
    return [
        {"name": answers[row]} | {one: answers[f"{row}_{one}"] for one in columns} for row in filled(answers, prefix)
    ]


def as_answers(rows: Iterable[Any], prefix: str, *columns: str) -> dict[str, Any]:
    """The reverse, from a sheet's rows."""
    answers: dict[str, Any] = {}
    for number, row in enumerate(rows):
        answers |= {f"{prefix}_{number}": row.name} | {f"{prefix}_{number}_{one}": getattr(row, one) for one in columns}
    return answers


def problems_of_traits(
    step: str, answers: Answers, prefix: str, is_standard: Callable[[str], bool]
) -> Iterable[Problem]:
    """Of a list of traits that the player names and rates."""
    traits = as_rows(answers, prefix, "rating")
    for trait in traits:
        if not trait["rating"]:
            yield Problem(step, _("Give “%(name)s” a rating, or clear its name.") % trait, blocking=True)
        if is_standard(trait["name"]):
            yield Problem(step, _("Every sheet already has “%(name)s”.") % trait, blocking=True)
    if any(answers[f"{row}_rating"] and not answers[row] for row in rows_of(answers, prefix)):
        yield Problem(step, _("A row has a rating but no name."), blocking=True)
    yield from repeated(step, (trait["name"] for trait in traits))


def repeated(step: str, names: Iterable[str]) -> Iterable[Problem]:
    seen = set()
    for name in names:
        if fold(name) in seen:
            yield Problem(step, _("“%(name)s” is there twice.") % {"name": name}, blocking=True)
        seen.add(fold(name))

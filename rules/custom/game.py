"""A game as its GM describes it: the fields of its sheet, and its check. It is the campaign's `World.house`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from rules.book.formulas import Formula, formulas_in
from rules.custom import tables
from rules.results import Outcome
from rules.text import fold
from rules.words import Name, Words

# What a check's formulas may name, in either language.
NAMES = {
    "value": "value",
    "valor": "value",
    "difficulty": "difficulty",
    "dificultad": "difficulty",
    "total": "total",
    "natural": "natural",
}


class Sort(StrEnum):
    """Each value is the key of `[sheet]` that lists such fields."""

    NUMBER = "numbers"
    DERIVED = "derived"
    COUNTER = "counters"
    TEXT = "texts"


SCORES = (Sort.NUMBER, Sort.DERIVED, Sort.COUNTER)
# The keys of `[sheet]` that name one field, and the sorts that it may be of.
ROLES = {"health": (Sort.COUNTER,), "defense": (Sort.NUMBER, Sort.DERIVED), "attacks": (Sort.COUNTER,)}


@dataclass(frozen=True, eq=False)
class Field:
    # What a sheet's rows are called.
    name: str
    # How it is shown, and all that it answers to. Renaming a field leaves its old name here.
    words: Words
    sort: Sort
    default: int
    # A derived value, or a counter's maximum.
    formula: Formula | None
    options: tables.Options
    # What it adds to a roll, where that is not its value: an ability's modifier, a skill's whole bonus.
    adds: Formula | None
    # The experience that one more point costs, with `value` as the new rating.
    cost: Formula | None
    # The points that a counter starts with, and that rest brings it up to, if it does not start full.
    start: Formula | None


@dataclass(frozen=True, eq=False)
class Group:
    table: tables.Group
    fields: tuple[Field, ...]
    name: Name = ""
    help: Name = ""


@dataclass(frozen=True, eq=False)
class Verdict:
    """One row of a check's outcomes."""

    when: Formula | None
    outcome: Outcome
    label: Name = ""


@dataclass(frozen=True)
class Way:
    """Other dice for the check, such as advantage."""

    name: Name
    dice: str
    # The counter that it takes a point of.
    cost: str = ""
    # For ways that add up, as bonus and penalty dice do.
    steps: int = 0


@dataclass(frozen=True, eq=False)
class Check:
    dice: str
    verdicts: tuple[Verdict, ...]
    difficulty: int | None = None
    ways: tuple[Way, ...] = ()
    opposed: str = "outcome"
    difficulties: tuple[tuple[Name, int], ...] = ()
    # Totals are named after the difficulties too.
    ladder: bool = False
    # What cover on a map takes from an attack's value.
    cover: int = 0

    @cached_property
    def names(self) -> set[str]:
        """The values of NAMES that its dice and its outcomes depend on."""
        tests = (verdict.when for verdict in self.verdicts if verdict.when)
        return names_in(self.dice) | {NAMES[variable.name] for test in tests for variable in test.variables}

    @property
    def has_difficulty(self) -> bool:
        return "difficulty" in self.names.union(*(names_in(way.dice) for way in self.ways))

    @property
    def rolls_under(self) -> bool:
        """The value is not in the dice, so the dice are read against it."""
        return "value" not in names_in(self.dice)

    def dice_for(self, ways: Sequence[Way]) -> str:
        """Steps add up, to the nearest way that there is. Other ways cancel out, unless they throw the same dice."""
        if ways and all(way.steps for way in ways):
            total = sum(way.steps for way in ways)
            scale = (Way("", self.dice), *(way for way in self.ways if way.steps))
            return min(scale, key=lambda way: abs(way.steps - total)).dice
        return ways[0].dice if len({way.dice for way in ways}) == 1 else self.dice

    def rung(self, total: int) -> Name:
        """On a ladder, the name of the highest difficulty that a total reaches."""
        reached = [rung for rung in self.difficulties if self.ladder and rung[1] <= total]
        return max(reached, key=lambda rung: rung[1])[0] if reached else ""


@dataclass(frozen=True, eq=False)
class Game:
    sheet_table: tables.Sheet
    check_table: tables.Check
    check: Check
    # Every field is in one. Those that the GM has not grouped are in groups with no name, one for each sort.
    groups: tuple[Group, ...] = ()
    health: Field | None = None
    defense: Field | None = None
    # The counter that pays for each attack of a round after the first.
    attacks: Field | None = None
    speed: Formula | None = None
    # For each derived value and counter, the derived values that it needs, each after those that it needs.
    needs: Mapping[Field, tuple[Field, ...]] = field(default_factory=dict)

    @property
    def free_form(self) -> bool:
        return not self.by_name

    @cached_property
    def by_name(self) -> dict[str, Field]:
        return {fold(name): one for one in self.fields() for name in one.words.spellings}

    def find(self, name: str) -> Field | None:
        return self.by_name.get(fold(name))

    def fields(self, *sorts: Sort) -> Iterator[Field]:
        return (one for group in self.groups for one in group.fields if not sorts or one.sort in sorts)

    def say(self, text: str) -> Name:
        return said(self.sheet_table, text)


def names_in(dice: str) -> set[str]:
    """The values of NAMES that a check's dice depend on."""
    return {NAMES[variable.name] for formula in formulas_in(dice) for variable in formula.variables}


def said(sheet: tables.Sheet, text: str) -> Name:
    """Some words of the game, in both languages if its file has them."""
    if sheet.en.get(text):
        return Words(text, sheet.en[text])
    return Words(sheet.es[text], text) if sheet.es.get(text) else text

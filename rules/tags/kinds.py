"""The kinds of value that a subject or a clause takes. A kind parses a value, writes it and lists the choices."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any, Generic, Protocol, TypeVar

from rules import limits
from rules.refusals import refused
from rules.tags.names import Names, pick
from rules.tags.pieces import is_quoted, quote, quote_if_needed, terms, unquote, whole_number
from rules.text import fold
from rules.words import Name, Words, spell

T = TypeVar("T")


# The group of the choices that a character carries.
ON_THE_SHEET = Words("En la ficha", "On the sheet")


@dataclass(frozen=True)
class Choice:
    """Something that the builder or the suggestions may offer."""

    name: Name
    group: Name = ""
    rating: int | None = None
    # Neighbours that share one are listed alphabetically, in the reader's language.
    category: Name = ""


class Kind(Protocol[T]):
    @property
    def widget(self) -> str:
        """How the roll builder asks for it: one, many, sum, versus, number, span, text or flag."""

    @property
    def expected(self) -> Words:
        """What it is, as a refusal says it: "a weapon"."""

    def parse(self, text: str, names: Names[Any]) -> T:
        """Raises Refused."""

    def write(self, value: T, language: str) -> str:
        """Text that parses back to the value."""
        return str(value)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        """Only what the author may see."""
        return ()


class Flag(Kind[bool]):
    """A clause that is only its keyword."""

    widget = "flag"
    expected = Words("nada más", "nothing more")

    def parse(self, text: str, names: Names[Any]) -> bool:
        if text:
            raise refused("tag.expected", typed=text, expected=self.expected)
        return True

    def write(self, value: bool, language: str) -> str:
        return ""


@dataclass(frozen=True)
class Number(Kind[int]):
    least: int = 1
    most: int = limits.NUMBER
    widget = "number"
    expected = Words("un número", "a number")

    def parse(self, text: str, names: Names[Any]) -> int:
        number = whole_number(text)
        if number is None:
            raise refused("tag.expected", typed=text, expected=self.expected)
        if not self.least <= number <= self.most:
            raise refused("tag.out_of_range", typed=text, least=self.least, most=self.most)
        return number

    def write(self, value: int, language: str) -> str:
        return f"{value:+}" if self.least < 0 else str(value)


SIGNED = Number(least=-limits.NUMBER)


class Modifier(Kind[int]):
    """`+2`, `-1`, `+2 -1`. The sign is required: a bare number is more likely a slip."""

    widget = "number"
    expected = Words("un modificador, como +2", "a modifier, such as +2")

    def parse(self, text: str, names: Names[Any]) -> int:
        if not fold(text).startswith(("+", "-")):
            raise refused("tag.expected", typed=text, expected=self.expected)
        return sum(sign * SIGNED.parse(term, names) for sign, term in terms(text))

    def write(self, value: int, language: str) -> str:
        return f"{value:+}"


class Quoted(Kind[str]):
    widget = "text"
    expected = Words("un texto entre comillas", "text in quotes")

    def parse(self, text: str, names: Names[Any]) -> str:
        if not is_quoted(text):
            raise refused("tag.expected", typed=text, expected=self.expected)
        return unquote(text)

    def write(self, value: str, language: str) -> str:
        return quote(value)


@dataclass(frozen=True)
class OneOf(Generic[T]):
    """One thing from a table or from a sheet, by its name."""

    expected: Words
    options: Callable[[Names[Any]], Iterable[T]]
    name: Callable[[T], Name]
    widget = "one"

    def parse(self, text: str, names: Names[Any]) -> T:
        return pick(text, ((self.name(option), option) for option in self.options(names)), self.expected)

    def write(self, value: T, language: str) -> str:
        return quote_if_needed(spell(self.name(value), language))

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [Choice(self.name(option)) for option in self.options(names)]


HOUR = 60
DAY = 24 * HOUR
YEAR = 365 * DAY
# Minutes, singular, plural.
UNITS = (
    (YEAR, Words("año", "year"), Words("años", "years")),
    (30 * DAY, Words("mes", "month"), Words("meses", "months")),
    (7 * DAY, Words("semana", "week"), Words("semanas", "weeks")),
    (DAY, Words("día", "day", ("d",)), Words("días", "days")),
    (HOUR, Words("hora", "hour", ("h",)), Words("horas", "hours")),
    (1, Words("minuto", "minute", ("min",)), Words("minutos", "minutes", ("mins",))),
)
_MINUTES = {fold(word): minutes for minutes, one, many in UNITS for word in one.spellings + many.spellings}


def span_words(minutes: int) -> Words:
    """A length of time in its largest exact unit: 90 minutos, 2 semanas."""
    size, one, many = next(unit for unit in UNITS if minutes % unit[0] == 0)
    count = minutes // size
    unit = one if count == 1 else many
    return Words(f"{count} {unit.es}", f"{count} {unit.en}")


def wait_words(minutes: int) -> Words:
    """As people say a wait: 6 días y 23 horas, not 10.021 minutos. From a day up, it rounds up to the hour."""
    large, small = (DAY, HOUR) if minutes >= DAY else (HOUR, 1)
    whole, rest = divmod(ceil(minutes / small) * small, large)
    if not whole or not rest:
        return span_words(whole * large + rest)
    first, second = span_words(whole * large), span_words(rest)
    return Words(f"{first.es} y {second.es}", f"{first.en} and {second.en}")


class Span:
    """A length of game time, in minutes: `3 días`, `una hora`, `1 día y 12 horas`."""

    widget = "span"
    expected = Words("un tiempo, como 3 días", "a length of time, such as 3 days")
    _STEP = r"(?:([0-9]+) ?|(?:un|una|a|an|one) )?([a-z]+)"

    def parse(self, text: str, names: Names[Any]) -> int:
        minutes = 0
        for step in re.split(r" (?:y|and) |(?<=[a-z]) (?=[0-9])", fold(text)):
            match = re.fullmatch(self._STEP, step)
            if not match or match[2] not in _MINUTES:
                raise refused("tag.expected", typed=text, expected=self.expected)
            minutes += Number().parse(match[1] or "1", names) * _MINUTES[match[2]]
        if minutes > limits.YEARS_A_TAG * YEAR:
            raise refused("tag.time_limit", limit=limits.YEARS_A_TAG)
        return minutes

    def write(self, value: int, language: str) -> str:
        return span_words(value).of(language)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [Choice(many) for _, _, many in reversed(UNITS)]

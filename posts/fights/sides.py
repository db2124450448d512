"""The tracker's fighters by side, with those of a kind folded into one band."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from characters.sides import Side
from posts.fights.rows import TrackerRow, Turn

SMALLEST_BAND = 3
# What tells copies and creatures apart: `Matón 4`, or `Matón K7` for one that came in hidden.
_NUMBER = re.compile(r"\s+[A-Z]?[0-9]+$")


def kind_of(name: str) -> str:
    return _NUMBER.sub("", name)


@dataclass(frozen=True)
class Band:
    """One fighter, or several non-player characters whose names, as this reader knows them, differ only in number."""

    rows: Sequence[TrackerRow]

    @property
    def name(self) -> str:
        return kind_of(self.rows[0].name)

    @property
    def key(self) -> str:
        return min(row.key for row in self.rows)

    @property
    def to_act(self) -> int:
        return sum(row.turn in (Turn.UP, Turn.LATER) for row in self.rows)

    @property
    def down(self) -> int:
        return sum(row.turn is Turn.DOWN for row in self.rows)

    @property
    def hurt(self) -> int:
        return sum(row.hurt and row.turn is not Turn.DOWN for row in self.rows)

    @property
    def strangers(self) -> int:
        return sum(row.stranger for row in self.rows)

    @property
    def conditions(self) -> list[tuple[str, int]]:
        return list(Counter(chip.name for row in self.rows for chip in row.chips).items())


def bands_of(rows: Sequence[TrackerRow]) -> list[Band]:
    """A band stands where its first member would."""

    def kind(row: TrackerRow) -> str:
        return "" if row.played else kind_of(row.name)

    sizes = Counter(map(kind, rows))
    found: dict[tuple[str, str], list[TrackerRow]] = {}
    for row in rows:
        folds = kind(row) and sizes[kind(row)] >= SMALLEST_BAND
        found.setdefault((kind(row), "" if folds else row.key), []).append(row)
    return [Band(members) for members in found.values()]


def by_side(rows: Sequence[TrackerRow]) -> list[tuple[Side, list[Band]]]:
    return [(side, bands) for side in Side if (bands := bands_of([row for row in rows if row.side is side]))]

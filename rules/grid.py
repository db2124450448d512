"""A map's squares: distance, sight, cover and the shortest way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice, pairwise, product
from string import ascii_uppercase
from typing import NamedTuple, Self

FLOOR, WALL, COVER = ".", "#", "o"
# A square of the fog is one of these.
CLEAR, COVERED = ".", "?"
# Walks are counted in half squares, so that a diagonal step is a whole number.
STRAIGHT, DIAGONAL = 2, 3
METRE = 100  # centimetres
# In squares: five times the side of the largest map. It bounds the search for a way through a maze.
LONGEST_WALK = 1_000

_OPEN = str.maketrans({FLOOR: "1", COVER: "1", WALL: "0"})
_NAME = re.compile(r"([a-z]{1,2}) ?-? ?0*([1-9][0-9]{0,2})", re.IGNORECASE | re.ASCII)


def column_name(column: int) -> str:
    first, last = divmod(column, len(ascii_uppercase))
    return ascii_uppercase[first - 1] * bool(first) + ascii_uppercase[last]


class Square(NamedTuple):
    """Counted from 0: A1 is (0, 0)."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    @classmethod
    def named(cls, text: str) -> Self | None:
        if not (match := _NAME.fullmatch(text.strip())):
            return None
        column = 0
        for letter in match[1].upper():
            column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
        return cls(column - 1, int(match[2]) - 1)


# Every square of a walk, from the one where it starts.
Path = tuple[Square, ...]


def half_steps(start: Square, end: Square) -> int:
    """With nothing in the way."""
    across, down = abs(start.column - end.column), abs(start.row - end.row)
    return STRAIGHT * max(across, down) + (DIAGONAL - STRAIGHT) * min(across, down)


def length(path: Path) -> int:
    """In half squares."""
    return sum(half_steps(*step) for step in pairwise(path))


def touches(one: Square, other: Square) -> bool:
    """Neighbours, or the same square."""
    return half_steps(one, other) <= DIAGONAL


def crossed(start: Square, end: Square) -> Iterator[Square]:
    """The squares between these two whose inside the line from centre to centre passes through."""
    across, down = abs(end.column - start.column), abs(end.row - start.row)
    right, below = (1 if end.column > start.column else -1), (1 if end.row > start.row else -1)
    columns = rows = 0
    while (columns, rows) != (across, down):
        # Which edge the line meets first. At 0 it meets a corner, and passes between the two squares beside it.
        sooner = (2 * columns + 1) * down - (2 * rows + 1) * across
        columns, rows = columns + (sooner <= 0), rows + (sooner >= 0)
        if (columns, rows) != (across, down):
            yield Square(start.column + right * columns, start.row + below * rows)


@dataclass(frozen=True)
class Grid:
    columns: int
    # One character for each square, row after row.
    ground: str
    # The side of a square.
    centimetres: int = METRE

    @property
    def rows(self) -> int:
        return len(self.ground) // self.columns

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.column < self.columns and 0 <= square.row < self.rows

    def index(self, square: Square) -> int:
        return square.row * self.columns + square.column

    def __getitem__(self, square: Square) -> str:
        """Beyond the edge, all is wall."""
        return self.ground[self.index(square)] if square in self else WALL

    def span(self, halves: int) -> int:
        """Half squares as centimetres, rounded down to a whole square."""
        return halves // STRAIGHT * self.centimetres

    def halves_within(self, centimetres: int) -> int:
        """The most half squares whose `span` is no more than this."""
        return centimetres // self.centimetres * STRAIGHT + 1

    def distance(self, start: Square, end: Square) -> int:
        """In centimetres, as the crow flies."""
        return self.span(half_steps(start, end))

    def sees(self, start: Square, end: Square) -> bool:
        return all(self[square] != WALL for square in crossed(start, end))

    def has_cover(self, target: Square, *, against: Square) -> bool:
        return any(self[square] == COVER and touches(square, target) for square in crossed(against, target))

    def under(self, fog: str) -> "Grid":
        """The grid that a player plans over, in which whatever is covered is wall."""
        return _walled_in(self, fog) if COVERED in fog else self

    def way(self, start: Square, end: Square, *, beside: bool = False) -> Path | None:
        """The shortest walk to `end`, or with `beside` to the nearest square that touches it.

        It is None if there is no way, and empty if the search gave up at LONGEST_WALK.
        """
        if start == end or (beside and touches(start, end)):
            return (start,)
        return shortest_way(self, start, end, beside) if beside or self[end] != WALL else None

    def walks(self, start: Square, halves: int) -> dict[Square, int]:
        """Each square that a walk of up to so many half squares reaches, with the length of that walk."""
        flood = _Flood(self, start)
        rings = islice(flood.spread(), halves + 1)
        return {flood.square(at): cost for cost, ring in enumerate(rings) for at in _bits(ring)}


@lru_cache(maxsize=16)
def _walled_in(grid: Grid, fog: str) -> Grid:
    pieces = (
        WALL * len(run[0]) if run[0][0] == COVERED else grid.ground[run.start() : run.end()]
        for run in re.finditer(f"[{COVERED}]+|[^{COVERED}]+", fog)
    )
    return replace(grid, ground="".join(pieces))


def _bits(number: int) -> Iterator[int]:
    return (found.start() for found in re.finditer("1", f"{number:b}"[::-1]))


def _shifted(squares: int, step: int) -> int:
    return squares << step if step > 0 else squares >> -step


class _Flood:
    """All the walks from one square, shortest first.

    A set of squares is one long number, with a bit for each, so that one shift takes a step from all of them at once.
    Each row ends in an extra bit that is never set, or a step would wrap around to the next row.
    """

    def __init__(self, grid: Grid, start: Square) -> None:
        self.width = width = grid.columns + 1
        rows = (grid.ground[at : at + grid.columns] for at in range(0, len(grid.ground), grid.columns))
        self.open = int(WALL.join(rows).translate(_OPEN)[::-1], 2)
        self.straight = (-1, 1, -width, width)
        # For each diagonal step, the squares where it may start: it cuts no corner, so both beside it must be open.
        self.diagonal = [
            (side + down, _shifted(self.open, -side) & _shifted(self.open, -down))
            for side, down in product((-1, 1), (-width, width))
        ]
        # The squares that are 0 half squares away, those that are 1, and so on, as far as it has spread.
        self.rings = [1 << self.at(start)]

    def at(self, square: Square) -> int:
        return square.row * self.width + square.column

    def square(self, at: int) -> Square:
        return Square(at % self.width, at // self.width)

    def _ring(self, cost: int) -> int:
        return self.rings[cost] if cost >= 0 else 0

    def spread(self) -> Iterator[int]:
        unreached = self.open & ~self.rings[0]
        while any(self.rings[-DIAGONAL:]):
            yield self.rings[-1]
            cost, ring = len(self.rings), 0
            for step in self.straight:
                ring |= _shifted(self._ring(cost - STRAIGHT), step)
            for step, starts in self.diagonal:
                ring |= _shifted(self._ring(cost - DIAGONAL) & starts, step)
            self.rings.append(ring & unreached)
            unreached ^= self.rings[-1]

    def steps_back(self, here: int, cost: int) -> Iterator[tuple[int, int]]:
        """The squares from which a shortest walk comes to this one, each with its own cost."""
        for step in self.straight:
            if here >= step and self._ring(cost - STRAIGHT) >> (here - step) & 1:
                yield here - step, cost - STRAIGHT
        for step, starts in self.diagonal:
            if here >= step and (self._ring(cost - DIAGONAL) & starts) >> (here - step) & 1:
                yield here - step, cost - DIAGONAL


# A tag is checked and tried several times before it is carried out.
@lru_cache(maxsize=256)
def shortest_way(grid: Grid, start: Square, end: Square, beside: bool) -> Path | None:
    """Of equally short ways, it prefers the one that keeps nearest to the straight line."""
    flood, around = _Flood(grid, start), (-1, 0, 1) if beside else (0,)
    near = (Square(end.column + right, end.row + down) for right, down in product(around, around))
    goals = sum(1 << flood.at(square) for square in near if square in grid)

    def astray(option: tuple[int, int]) -> int:
        column, row = flood.square(option[0])
        return abs((column - start.column) * (end.row - start.row) - (row - start.row) * (end.column - start.column))

    for cost, ring in enumerate(flood.spread()):
        if cost // STRAIGHT > LONGEST_WALK:
            return ()
        if arrived := ring & goals:
            way = [min(((at, cost) for at in _bits(arrived)), key=astray)]
            while way[-1][1]:
                way.append(min(flood.steps_back(*way[-1]), key=astray))
            return tuple(flood.square(at) for at, _cost in reversed(way))
    return None

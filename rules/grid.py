"""A map's squares: distance, sight, cover and the shortest way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple, Self

FLOOR, WALL, COVER = ".", "#", "o"
# A square of the fog is one of these.
CLEAR, COVERED = ".", "?"
# Walks are counted in half squares, so that a diagonal step is a whole number.
STRAIGHT, DIAGONAL = 2, 3
METRE = 100  # centimetres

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
    short, long = sorted((abs(start.column - end.column), abs(start.row - end.row)))
    return DIAGONAL * short + STRAIGHT * (long - short)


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
        """The shortest walk to `end`, or with `beside` to the nearest square that touches it."""
        if start == end or (beside and touches(start, end)):
            return (start,)
        return shortest_way(self, start, end, beside) if beside or self[end] != WALL else None

    def walks(self, start: Square, halves: int) -> dict[Square, int]:
        """Each square that a walk of up to so many half squares reaches, with the length of that walk."""
        floor = _Floor(self)
        costs, waiting = {floor.at(start): 0}, [(0, floor.at(start))]
        while waiting:
            cost, here = heappop(waiting)
            for there, step in floor.steps(here) if cost == costs[here] else ():
                if cost + step < costs.get(there, halves + 1):
                    costs[there] = cost + step
                    heappush(waiting, (cost + step, there))
        return {floor.square(at): cost for at, cost in costs.items()}


@lru_cache(maxsize=16)
def _walled_in(grid: Grid, fog: str) -> Grid:
    pieces = (
        WALL * len(run[0]) if run[0][0] == COVERED else grid.ground[run.start() : run.end()]
        for run in re.finditer(f"[{COVERED}]+|[^{COVERED}]+", fog)
    )
    return replace(grid, ground="".join(pieces))


class _Floor:
    """A grid inside a ring of wall, so that a search checks no bounds. Its squares are plain numbers, for speed."""

    def __init__(self, grid: Grid) -> None:
        self.width = width = grid.columns + 2
        rows = (grid.ground[at : at + grid.columns] for at in range(0, len(grid.ground), grid.columns))
        self.ground = WALL * (width + 1) + (WALL * 2).join(rows) + WALL * (width + 1)

    def at(self, square: Square) -> int:
        return (square.row + 1) * self.width + square.column + 1

    def square(self, at: int) -> Square:
        return Square(at % self.width - 1, at // self.width - 1)

    def steps(self, here: int) -> Iterator[tuple[int, int]]:
        """A diagonal step cuts no corner, so both squares beside it must be open."""
        ground = self.ground
        sides = [side for side in (-1, 1) if ground[here + side] != WALL]
        for side in sides:
            yield here + side, STRAIGHT
        for there in (here - self.width, here + self.width):
            if ground[there] != WALL:
                yield there, STRAIGHT
                for side in sides:
                    if ground[there + side] != WALL:
                        yield there + side, DIAGONAL


# A tag is checked and tried several times before it is carried out.
@lru_cache(maxsize=256)
def shortest_way(grid: Grid, start: Square, end: Square, beside: bool) -> Path | None:
    """An A* search. Of equally short ways, it prefers the one that keeps nearest to the straight line."""
    floor = _Floor(grid)
    width, first = floor.width, floor.at(start)
    last_row, last_column = divmod(floor.at(end), width)
    right, below = end.column - start.column, end.row - start.row
    costs, came_from, waiting = {first: 0}, {first: first}, [(0, 1, 0, 0, first)]
    while waiting:
        _total, to_go, _astray, cost, here = heappop(waiting)
        if not to_go:
            places = [here]
            while places[-1] != first:
                places.append(came_from[places[-1]])
            return tuple(map(floor.square, reversed(places)))
        for there, step in floor.steps(here) if cost == costs[here] else ():
            if there in costs and costs[there] <= cost + step:
                continue
            costs[there], came_from[there] = cost + step, here
            columns, rows = last_column - there % width, last_row - there // width
            across, down = max(abs(columns) - beside, 0), max(abs(rows) - beside, 0)
            to_go = STRAIGHT * across + down if across > down else STRAIGHT * down + across
            heappush(waiting, (cost + step + to_go, to_go, abs(columns * below - rows * right), cost + step, there))
    return None

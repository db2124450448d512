"""The grid, against slow and plain ways of working the same things out."""

from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from rules.grid import LONGEST_WALK, WALL, Grid, Square, crossed, length, touches
from rules.tags.places import square_in

SQUARES = [Square(*at) for at in product(range(7), range(6))]


@pytest.mark.parametrize(("name", "square"), [("A1", (0, 0)), ("Z1", (25, 0)), ("AA1", (26, 0)), ("GR200", (199, 199))])
def test_squares_are_named_by_column_and_row(name, square):
    assert (Square.named(name), str(Square(*square))) == (square, name)


@pytest.mark.parametrize(
    "typed", ["D4", "d4", "d 4", "D-4", "D04", "a D4", "a la casilla D4", "to d4", "Ｄ４", "D\u00a04"]
)
def test_a_square_as_people_type_it(typed):
    assert square_in(typed) == (3, 3)


@pytest.mark.parametrize("typed", ["", "4", "D", "D0", "4D", "ABC4", "D4 y E5"])
def test_what_is_no_square(typed):
    assert square_in(typed) is None


@pytest.mark.parametrize(("end", "metres"), [("B2", 1), ("C3", 3), ("D4", 4), ("D2", 3), ("A9", 8)])
def test_a_diagonal_is_one_and_a_half_rounded_down_at_the_end(end, metres):
    assert Grid(9, "." * 81).distance(Square(0, 0), Square.named(end)) == 100 * metres
    assert Grid(9, "." * 81, centimetres=150).distance(Square(0, 0), Square.named(end)) == 150 * metres


def enters(start, end, square):
    """Whether some stretch of the line lies strictly inside the square."""
    first, last = Fraction(0), Fraction(1)
    for begins, ends, middle in zip(start, end, square, strict=True):
        if begins == ends:
            if begins != middle:
                return False
            continue
        edges = sorted(Fraction(2 * (middle - begins) + side, 2 * (ends - begins)) for side in (-1, 1))
        first, last = max(first, edges[0]), min(last, edges[1])
    return first < last


def test_a_line_crosses_the_squares_whose_inside_it_enters():
    for start, end in product([Square(0, 0), Square(3, 2), Square(6, 1)], SQUARES):
        between = {one for one in SQUARES if one not in (start, end) and enters(start, end, one)}
        assert set(crossed(start, end)) == between == set(crossed(end, start))


def may_step(grid, start, end):
    corners = (end, Square(start.column, end.row), Square(end.column, start.row))
    return start != end and touches(start, end) and all(grid[one] != WALL for one in corners if one != start)


def every_cost(grid, start):
    costs, steps = {start: 0}, [pair for pair in product(SQUARES, SQUARES) if may_step(grid, *pair)]
    for _ in SQUARES:
        for here, there in steps:
            if here in costs:
                costs[there] = min(costs.get(there, 999), costs[here] + length((here, there)))
    return costs


@pytest.mark.parametrize("seed", range(8))
def test_a_walk_is_the_shortest_and_cuts_no_corner(seed):
    random = Random(seed)
    grid, start = Grid(7, "".join(random.choices(".#o", [6, 3, 1], k=42))), random.choice(SQUARES)
    costs = every_cost(grid, start)
    assert grid.walks(start, 9) == {square: cost for square, cost in costs.items() if cost <= 9}
    for end, beside in product(SQUARES, (False, True)):
        path = grid.way(start, end, beside=beside)
        arrivals = {one: cost for one, cost in costs.items() if (touches(one, end) if beside else one == end)}
        assert (path and length(path)) == min(arrivals.values(), default=None)
        if path:
            assert (path[0], path[-1] in arrivals) == (start, True)
            assert all(may_step(grid, *step) for step in pairwise(path))


def test_the_search_gives_up_on_a_walk_that_is_too_long():
    rows = ("." * 200, "#" * 199 + ".", "." * 200, "." + "#" * 199)
    maze = Grid(200, "".join(rows * 4))
    assert length(maze.way(Square(0, 0), Square(196, 8))) == 2 * LONGEST_WALK
    assert maze.way(Square(0, 0), Square(197, 8)) == ()


def test_only_cover_next_to_the_target_and_on_the_line_counts():
    grid = Grid(5, ".o......o.o....")
    ana, thug = Square(0, 1), Square(4, 1)
    assert grid.has_cover(thug, against=ana)
    assert not grid.has_cover(ana, against=thug)
    assert not grid.has_cover(Square(4, 0), against=Square(0, 0))

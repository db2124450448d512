from fractions import Fraction

import icepool
import pytest

from rules.dice import LowDice
from rules.play import play
from rules.wod.odds import chance, odds
from rules.wod.throws import NEVER_AGAIN
from tests.rules.wod.table import command, scene, step


def successes(size, again):
    """By icepool's own explosions, cut 14 deep. A success is 1000, and 1 more marks it to explode."""
    target, again = (8, again) if size else (10, max(again, 10))
    die = icepool.Die([1000 * (face >= target) + (face >= again) for face in range(1, 11)])
    return max(size, 1) @ (die.explode([1001], depth=14) // 1000)


@pytest.mark.parametrize("again", [8, 9, 10, NEVER_AGAIN])
@pytest.mark.parametrize("size", [0, 1, 4, 9])
def test_a_plain_roll_is_exact(size, again):
    for needed in (1, 2, 5):
        assert chance(size, again, needed) == successes(size, again).probability(">=", needed)


@pytest.mark.parametrize(
    ("size", "again", "needed", "against"), [(4, 10, 1, 4), (0, 10, 1, 0), (5, 8, 3, 2), (3, 11, 2, 0)]
)
def test_an_opposed_roll_agrees_but_for_the_cut_tail(size, again, needed, against):
    wins = icepool.map(lambda a, b: a >= needed and a > b, successes(size, again), successes(against, 10))
    assert abs(chance(size, again, needed, against) - wins.probability(True)) < 1e-7


def test_one_die_against_one_by_hand():
    # Ahead at once (3/10 * 7/10), or both succeed and mine runs longer (9/100 * 1/11).
    assert chance(1, against=1) == Fraction(21, 100) + Fraction(9, 1100)


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("tirada 4", Fraction(7599, 10000)),
        ("tirada 0", Fraction(1, 10)),
        ("tirada 5, dif 3, repetir 9", chance(5, 9, 3)),
        ("tirada 3, dif 2, contra Luis: Fuerza", chance(3, 10, 2, 2)),
        ("ataque Matón, con escopeta, +3", chance(4, 9, 1, 2)),
        ("tirada 200", None),
        ("tirada 2d6", None),
    ],
)
def test_a_dry_run_gives_its_odds(tag, expected):
    world = step(scene(), "esquivar", actor="Matón").after
    assert odds(play(world, [command(world, tag)], LowDice())[0].result) == expected

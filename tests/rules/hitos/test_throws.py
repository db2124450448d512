"""All 1,000 throws, against a calculation that shares no code with the engine."""

from fractions import Fraction
from itertools import product

import pytest

from rules.hitos import SYSTEM
from rules.hitos.throws import Lean, Throw
from tests.rules.hitos.table import new_world, run

THROWS = list(product(range(1, 11), repeat=3))


def middle(faces):
    return sum(faces) - min(faces) - max(faces)


def in_favour(faces):
    return max(face * faces.count(face) for face in faces)


def against(faces):
    return next((-face for face in range(1, 10) if faces.count(face) > 1), min(faces))


def outcome(faces, total, difficulty):
    if faces.count(10) > 1:
        return "exceptional"
    if faces.count(1) > 1:
        return "botch"
    return "success" if total >= difficulty else "failure"


@pytest.mark.parametrize(("lean", "naive"), [(Lean.NONE, middle), (Lean.FAVOUR, in_favour), (Lean.AGAINST, against)])
def test_every_throw_is_read_as_the_rules_say(lean, naive):
    assert [Throw.of(faces).read(lean)[1] for faces in THROWS] == [naive(faces) for faces in THROWS]


def test_every_throw_of_an_attack_and_of_an_aspect_against_it():
    start = new_world()
    for faces in THROWS:
        world, first = run(start, "ana", "ataque Matón, con pistola", *faces)
        spoiled, second = run(world, None, "aspecto Exboxeador, contra Ana")
        for after, result, die in ((world, first, middle(faces)), (spoiled, second, against(faces))):
            expected = outcome(faces, die + 10, 15)
            hits = expected in ("success", "exceptional")
            damage = hits * (min(faces) + max(faces) + 1) * max(1, faces.count(10))
            assert (result.figures.total, result.figures.outcome, result.figures.damage) == (die + 10, expected, damage)
            assert after["thug"].sheet.body.lost == min(21, max(0, damage - 2))


@pytest.mark.parametrize(
    ("needed", "per_thousand"),
    # A fumble fails whatever is needed, and a critical succeeds.
    list(enumerate([972, 972, 896, 784, 648, 500, 352, 216, 104, 28, 28], start=1)),
)
def test_the_odds_of_a_check(needed, per_thousand):
    _, result = run(new_world(), "ana", f"tirada Reflejos + Combate, dif {10 + needed}", 1, 1, 1)
    assert SYSTEM.odds(result) == Fraction(per_thousand, 1000)


def test_the_odds_count_a_declared_aspect():
    _, result = run(new_world(), "ana", "tirada Reflejos + Combate, dif 20, aspecto Exboxeador", 10, 10, 10)
    passing = sum(outcome(faces, in_favour(faces) + 10, 20) in ("success", "exceptional") for faces in THROWS)
    assert SYSTEM.odds(result) == Fraction(passing, 1000)


def test_the_odds_of_an_opposed_roll():
    _, result = run(new_world(), "ana", "tirada Reflejos + 1, contra Luis: Intelecto", *[1] * 6)
    ranked = [((faces.count(10) > 1) - (faces.count(1) > 1), middle(faces)) for faces in THROWS]
    wins = sum((rank, die + 1) > other for rank, die in ranked if rank >= 0 for other in ranked)
    assert SYSTEM.odds(result) == Fraction(wins, 1_000_000)


def test_what_cannot_fail_has_no_odds():
    assert SYSTEM.odds(run(new_world(), None, "daño Luis, mC", 1, 2, 3)[1]) is None

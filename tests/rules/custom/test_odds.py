from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.custom.odds import chances, odds
from rules.custom.reading import read_game
from rules.custom.throws import Stakes, opposed, throw_check
from rules.dice import LowDice, ScriptedDice
from rules.results import Result, note

OUTCOMES = [
    {"when": "natural = 2", "is": "botch"},
    {"when": "total >= difficulty + 3 and value > 0", "is": "exceptional"},
    {"when": "total >= difficulty", "is": "success"},
]


def stakes(dice, value=2, difficulty=6, outcomes=OUTCOMES, **more):
    return Stakes(read_game({"check": {"dice": dice, "outcomes": outcomes, **more}}).check, dice, value, difficulty)


def every_roll(at_stake, sides):
    falls = product(*(range(1, one + 1) for one in sides))
    return [throw_check("Ana", at_stake, (), None, ScriptedDice(faces)) for faces in falls]


@pytest.mark.parametrize(
    ("dice", "sides", "outcomes"),
    [
        ("2d6 + {value}", [6, 6], OUTCOMES),
        ("3d4kh2 + {value}", [4, 4, 4], OUTCOMES),
        ("2 * 1d4 - 1d6 + {value}", [4, 6], OUTCOMES),
        ("4dF + {3 * value}", [3] * 4, OUTCOMES),
        ("{value + 1}d6>={difficulty - 1} * 5", [6] * 3, OUTCOMES[1:]),
    ],
)
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(dice, sides, outcomes):
    at_stake = stakes(dice, outcomes=outcomes)
    seen = Counter(roll.outcome for roll in every_roll(at_stake, sides))
    found = {verdict.outcome: chance for verdict, chance in chances(at_stake).items()}
    assert found == {outcome: Fraction(times, seen.total()) for outcome, times in seen.items()}


@pytest.mark.parametrize("rule", ["outcome", "order", "total"])
def test_the_odds_of_an_opposed_roll(rule):
    own = stakes("1d8 + {value}", opposed=rule)
    other = Stakes(own.check, own.dice, 1, own.difficulty)
    pairs = [opposed(own.check, *rolls) for rolls in product(every_roll(own, [8]), every_roll(other, [8]))]
    wins = sum(pair[0].outcome.passed for pair in pairs)
    assert odds(own.check, Result(note("x"), lines=pairs[0])) == Fraction(wins, 64)


@pytest.mark.parametrize("dice", ["200d1000", "100d100kh50", "1d1000 * 1d1000", "1d100 + 1d100 + 1d100"])
def test_costly_odds_are_left_out(dice):
    at_stake = stakes(dice)
    assert odds(at_stake.check, Result(note("x"), lines=(throw_check("Ana", at_stake, (), None, LowDice()),))) is None

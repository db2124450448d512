from itertools import islice
from random import Random

import pytest

from rules.hitos.recovery import WEEK, rest
from rules.hitos.risks import chances_by_week, risk
from rules.hitos.tracks import Side, Stage, Track
from tests.rules.hitos.table import new_world


class Seeded(Random):
    def roll(self, sides):
        return self.randint(1, sides)


def test_one_point_from_health_is_the_chance_of_passing():
    # At Endurance 7 the middle die must be 3 or more: two or three dice of eight faces in ten.
    assert next(chances_by_week(7, 7, 7)) == pytest.approx(0.8**3 + 3 * 0.8**2 * 0.2)


@pytest.mark.parametrize(("lost", "weeks"), [(13, 2), (20, 12)])
def test_the_chances_are_those_of_real_weeks_of_rest(lost, weeks):
    world, dice, tries = new_world().change("luis", body=Track(lost)), Seeded(1), 600
    rested = (rest(world, "luis", weeks * WEEK, dice)[0]["luis"].sheet for _ in range(tries))
    healthy = sum(sheet.stage(Side.BODY) is Stage.WHOLE for sheet in rested)
    *_, chance = islice(chances_by_week(lost, 7, 7), weeks)
    assert 0.1 < chance < 0.9
    assert healthy / tries == pytest.approx(chance, abs=0.05)


@pytest.mark.parametrize(
    ("lost", "clock", "weeks"), [pytest.param(20, 0, 12, marks=pytest.mark.slow), (21, 0, 0), (20, WEEK - 1, 5)]
)
def test_the_risk_is_that_of_real_weeks_of_rest(lost, clock, weeks):
    world, dice, tries = new_world().change("luis", body=Track(lost, clock=clock)), Seeded(1), 1500
    dead = sum(rest(world, "luis", weeks * WEEK + 1, dice)[0]["luis"].sheet.dead for _ in range(tries))
    chance = risk(world, "luis", Side.BODY, weeks * WEEK + 1)
    assert chance > 0.05
    assert dead / tries == pytest.approx(chance, abs=0.03)


def test_one_weeks_risk_is_the_fumble_with_a_ten_and_then_the_crisis():
    # Ten short of it, three throws in a thousand bring on the crisis; Endurance 7 then needs a middle die of 8.
    world = new_world().change("luis", body=Track(11))
    assert risk(world, "luis", Side.BODY, WEEK) == pytest.approx(0.003 * (1 - 0.3**3 - 3 * 0.3**2 * 0.7))
    assert risk(world, "luis", Side.BODY, WEEK - 1) == 0

"""Throwing a pool of d10s and reading it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from rules import limits
from rules.dice import Dice
from rules.results import Die, Outcome, Part, Roll
from rules.wod.sheet import WodWorld
from rules.words import Name

SUCCESS = 8
NEVER_AGAIN = 11
EXCEPTIONAL_MARGIN = 5


def size_of(parts: Sequence[Part]) -> int:
    """0 is a chance die."""
    return min(max(0, sum(part.value for part in parts)), limits.DICE_A_TAG)


@cache
def _die(face: int, counts: bool, extra: bool) -> Die:
    """A dry run's high dice explode to the limit, and making a thousand would be most of a post's work."""
    return Die(face, counts=counts, extra=extra)


def throw(
    roller: str | None,
    parts: Sequence[Part],
    dice: Dice,
    *,
    again: int = 10,
    purpose: Name | None = None,
    after: Roll | None = None,
) -> Roll:
    """Draw the pool, then one more die for each that reaches `again`. A chance die needs a 10 for both.

    `after` is the roll that this one answers. They share the limit on extra dice, so that a dry run's
    high dice win an opposed roll and do not tie it.
    """
    size = size_of(parts)
    target, again = (SUCCESS, again) if size else (10, max(again, 10))
    first = max(size, 1)
    most = max(first, limits.DICE_WITH_EXPLOSIONS - (len(after.dice) if after else 0))
    faces: list[int] = []
    owed = first
    while owed and len(faces) < most:
        faces.append(dice.roll(10))
        owed += (faces[-1] >= again) - 1
    return Roll(
        roller,
        tuple(_die(face, face >= target, at >= first) for at, face in enumerate(faces)),
        purpose,
        tuple(parts),
        pool=size,
        successes=sum(face >= target for face in faces),
        capped=owed > 0,
        inputs={"again": again},
    )


def successes(roll: Roll) -> int:
    return roll.successes or 0


def botched(roll: Roll) -> bool:
    return roll.pool == 0 and roll.dice[0].face == 1


def outcome(world: WodWorld, roll: Roll, count: int, needed: int) -> Outcome:
    if botched(roll):
        return Outcome.BOTCH
    if count < needed:
        return Outcome.FAILURE
    exceptional = EXCEPTIONAL_MARGIN if world.option("exceptional_at_five") else needed + EXCEPTIONAL_MARGIN
    return Outcome.EXCEPTIONAL if count >= exceptional else Outcome.SUCCESS


def judged(world: WodWorld, roll: Roll, difficulty: Part | None = None, against: Roll | None = None) -> Roll:
    """Difficulty is the successes needed. Against an opponent, it is at least one more than theirs."""
    asked = difficulty.value if difficulty else 1
    if against:
        raised = max(asked, successes(against) + 1)
        difficulty = Part(None, raised, difficulty.owner if difficulty else None, from_dice=True)
    result = outcome(world, roll, successes(roll), difficulty.value if difficulty else 1)
    return replace(with_odds(roll, asked, against), difficulty=difficulty, outcome=result)


def with_odds(roll: Roll, needed: int, against: Roll | None) -> Roll:
    """Note what the roll had to beat, for `odds`."""
    inputs = {**roll.inputs, "needed": needed, "against": against.pool if against else None}
    if against and against.inputs["again"] != 10:
        inputs["their_again"] = against.inputs["again"]
    return replace(roll, inputs=inputs)

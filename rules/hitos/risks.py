"""The risks of tests and of rest. The worst throw is not the lowest, since the loss is read off the same dice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from math import inf
from typing import NamedTuple

from rules.common.danger import WORTH_ASKING, risk_note, warn_of_losses, warn_of_new_states
from rules.common.time import those_resting
from rules.dice import LowDice
from rules.hitos.odds import WAYS, every_throw
from rules.hitos.recovery import WEEK
from rules.hitos.rolling import roll_parts, start_test
from rules.hitos.scores import HARMS, immunity
from rules.hitos.sheet import TEST_OF, HitosWorld
from rules.hitos.stakes import Recovery, ResistanceTest, ThrowResult
from rules.hitos.throws import SIDES, Amount, Lean, Throw
from rules.hitos.tracks import CRISIS_DIFFICULTY, WEEKS, Side, Stage, Track, capacity
from rules.hitos.traits import Traits
from rules.modifiers import Purpose
from rules.refusals import Refusal, refusal
from rules.tags.verbs import Command

NEGLIGIBLE = 1e-9
QUIET_WEEKS = 10


def warn_of_resistance_test(
    world: HitosWorld, command: Command, stakes: Iterable[ResistanceTest], difficulty: int
) -> Refusal | None:
    """Who could be left dying or crazed by the worst throw of these tests."""
    # Which throws fail depends on the difficulty, and whoever answers a request may not know it.
    if command.answers:
        return warn_of_losses(world, command)
    if command.verb.check(world, command):
        return None
    worst = []
    for stake in (stake for stake in stakes if not immunity(world, stake.patient, HARMS[stake.side])):
        attempt, victim = start_test(world, stake, "", difficulty, LowDice(), command)[1], world[stake.patient]
        points = _worst_loss(stake.lesser, stake.greater, attempt.needed, attempt.lean)
        track = victim.sheet.track(stake.side).hurt(points, victim.sheet.size(stake.side))
        worst.append(victim.with_sheet(**{stake.side.value: track}))
    return warn_of_new_states(world, worst, certain=False)


@lru_cache(1024)
def _worst_loss(lesser: Amount, greater: Amount, needed: int, lean: Lean) -> int:
    passes = {throw: throw.outcome(throw.read(lean)[1], needed).passed for throw in every_throw()}
    return max(throw.amount(lesser if passed else greater) for throw, passed in passes.items())


def doubt_rest(world: HitosWorld, command: Command) -> Refusal | None:
    """Tiny risks need no confirming, since two fumbles in a row can kill almost anyone who is hurt."""
    warning = warn_of_rest(world, command)
    return warning if warning and warning.params["remedy"] else None


def warn_of_rest(world: HitosWorld, command: Command) -> Refusal | None:
    resting = [] if command.verb.check(world, command) else those_resting(world, command)[0]
    every = {(id, side): risk(world, id, side, command.subject) for id in resting for side in Side}
    if not (risks := {whose: chance for whose, chance in every.items() if chance >= NEGLIGIBLE}):
        return None
    said = tuple(risk_note(id, dying=side is Side.BODY, chance=chance) for (id, side), chance in risks.items())
    return refusal("doubt.deadly", risks=said, remedy="heal" if max(risks.values()) >= WORTH_ASKING else "")


def last_risk(world: HitosWorld, id: str, dying: bool) -> float:
    return risk(world, id, Side.BODY if dying else Side.MIND, 0)


def rating_at_rest(world: HitosWorld, id: str, side: Side, minutes: int) -> int:
    """What the tests of this much rest add to their dice. Conditions that it outlasts end before any is rolled."""
    if minutes and (conditions := world[id].conditions):
        lasting = (one for one in conditions if one.rounds is None and (one.minutes or inf) > minutes)
        world = world.put(replace(world[id], conditions=tuple(lasting)))
    return sum(part.value for part in roll_parts(world, id, Traits(TEST_OF[side]), Purpose.RECOVERY))


def risk(world: HitosWorld, id: str, side: Side, minutes: int) -> float:
    """The chance that this much rest ends in death, or in a mind lost for good."""
    sheet = world[id].sheet
    track, size, rating = sheet.track(side), sheet.size(side), rating_at_rest(world, id, side, minutes)
    if sheet.stage(side) is Stage.CRISIS:
        holds = _chance_to_survive(rating)
        return 1 - holds + holds * _risk_of_weeks(capacity(size) - 1, size, rating, minutes // WEEK)
    hurt = sheet.stage(side) in WEEKS
    return _risk_of_weeks(track.lost, size, rating, (minutes + track.clock) // WEEK) if hurt else 0.0


@lru_cache(256)
def _risk_of_weeks(lost: int, size: int, rating: int, weeks: int) -> float:
    ended = [0.0]
    for week in islice(_weeks(lost, size, rating), weeks):
        ended.append(week.ended)
        # A monster's long track would take seconds to follow to its end, with no danger left on it.
        if len(ended) > QUIET_WEEKS and week.ended - ended[-QUIET_WEEKS] < NEGLIGIBLE:
            break
    return ended[-1]


def chances_by_week(lost: int, size: int, rating: int) -> Iterator[float]:
    """The chance of being rid of the penalty after one week, after two… with no aspect."""
    return (week.recovered for week in _weeks(lost, size, rating))


class _SoFar(NamedTuple):
    recovered: float
    ended: float


def _weeks(lost: int, size: int, rating: int) -> Iterator[_SoFar]:
    holds, resting, recovered, ended = _chance_to_survive(rating), {lost: 1.0}, 0.0, 0.0
    while True:
        after: dict[int, float] = defaultdict(float)
        for points, chance in resting.items():
            for change, ways in _week(Stage(points // size), rating).items():
                share = chance * ways / WAYS
                if points + change < size:
                    recovered += share
                elif points + change < capacity(size):
                    after[points + change] += share
                else:  # a fumble has brought on a crisis
                    after[capacity(size) - 1] += share * holds
                    ended += share * (1 - holds)
        resting = {points: chance for points, chance in after.items() if chance > NEGLIGIBLE}
        yield _SoFar(recovered, ended)


@lru_cache(128)
def _chance_to_survive(rating: int) -> float:
    throws = every_throw().items()
    return sum(ways for throw, ways in throws if _read(throw, rating, CRISIS_DIFFICULTY).outcome.passed) / WAYS


def _read(throw: Throw, rating: int, difficulty: int) -> ThrowResult:
    return ThrowResult(throw, Lean.NONE, throw.outcome(throw.read(Lean.NONE)[1] + rating, difficulty))


@lru_cache(128)
def _week(stage: Stage, rating: int) -> Counter[int]:
    """The ways for each change of points, on a track so long that no die reaches either end."""
    size, test = 2 * SIDES, Recovery("", Side.BODY)
    start, changes = Track(lost=stage * size), Counter[int]()
    for throw, ways in every_throw().items():
        changes[test.effect(start, size, _read(throw, rating, WEEKS[stage].difficulty)).track.lost - start.lost] += ways
    return changes

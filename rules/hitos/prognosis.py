"""How long rest is likely to take, and what it risks, counted over the 1,000 throws of each weekly test."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rules.common.time import those_resting
from rules.hitos.odds import WAYS, every_throw
from rules.hitos.recovery import WEEK, period
from rules.hitos.sheet import TEST_OF, Scene, Sheet
from rules.hitos.stakes import Reading, Recovery
from rules.hitos.throws import SIDES, Lean, Throw
from rules.hitos.tracks import CRISIS_DIFFICULTY, STATES, TRACK_NAMES, WEEKS, Side, Stage, Track, capacity
from rules.refusals import Refusal, refusal
from rules.results import Note, Ref, Sight, note
from rules.tags.kinds import wait_words
from rules.tags.verbs import Order

MOST_WEEKS = 52
USUAL, NEARLY_ALWAYS = 0.5, 0.9
# A smaller risk asks for no confirming: two fumbles in a row can kill almost anyone who is hurt.
WORTH_ASKING = 0.01
NEGLIGIBLE = 1e-9
QUIET_WEEKS = 10


def prognosis(world: Scene, id: str) -> list[Note]:
    return [said for side in Side if (said := _of_track(world, id, side))]


def _of_track(world: Scene, id: str, side: Side) -> Note | None:
    sheet, name = world[id].sheet, TRACK_NAMES[side]
    track, stage = sheet.track(side), sheet.stage(side)
    if track.ended or not track.lost:
        return None
    if stage is Stage.CRISIS:
        return note(f"hitos.crisis.{side}", id)
    if stage is Stage.WHOLE:
        wait = max(1, period(stage, side, world.option("mind_rest_days")) - track.clock)
        return note("hitos.prognosis.rest", id, Sight.SCORES, name=name, span=wait_words(wait))
    chances = list(islice(chances_by_week(track.lost, sheet.size(side), sheet.rating(TEST_OF[side])), MOST_WEEKS))
    usual, most = (
        next((week for week, chance in enumerate(chances, 1) if chance >= odds), 0) for odds in (USUAL, NEARLY_ALWAYS)
    )
    code = "unlikely" if not usual else "risky" if not most else "weeks" if most == usual else "range"
    state = STATES[side][Stage.WHOLE].name
    said = note(f"hitos.prognosis.{code}", id, Sight.SCORES, state=state, count=usual, most=most)
    if (danger := risk(sheet, side, MOST_WEEKS * WEEK)) < WORTH_ASKING:
        return said
    return note(f"hitos.prognosis.risk.{side}", id, Sight.SCORES, said=said, percent=min(99, round(100 * danger)))


def doubt_rest(world: Scene, order: Order) -> Refusal | None:
    return _at_risk(world, order, WORTH_ASKING)


def warn_of_rest(world: Scene, order: Order) -> Refusal | None:
    return _at_risk(world, order, NEGLIGIBLE)


def _at_risk(world: Scene, order: Order, least: float) -> Refusal | None:
    """The worst week is not the lowest dice, since a fumble loses the highest one. So the risk is counted."""
    resting = [] if order.verb.check(world, order) else those_resting(world, order)[0]
    risks = {(id, side): risk(world[id].sheet, side, order.subject) for id in resting for side in Side}
    if not (risks := {whose: chance for whose, chance in risks.items() if chance >= least}):
        return None
    targets, highest = tuple(dict.fromkeys(Ref(id) for id, _ in risks)), max(risks.values())
    percent = min(99, round(100 * highest)) if highest >= WORTH_ASKING else 0
    return refusal("doubt.deadly", targets=targets, dying=any(side is Side.BODY for _, side in risks), percent=percent)


def risk(sheet: Sheet, side: Side, minutes: int) -> float:
    """That so much rest ends in death, or in a mind lost for good."""
    track, size, rating = sheet.track(side), sheet.size(side), sheet.rating(TEST_OF[side])
    if sheet.stage(side) is Stage.CRISIS:
        holds = _holds(rating)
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
    """That she is rid of the penalty after one week, after two… with no aspect."""
    return (week.recovered for week in _weeks(lost, size, rating))


class _SoFar(NamedTuple):
    recovered: float
    ended: float


def _weeks(lost: int, size: int, rating: int) -> Iterator[_SoFar]:
    holds, resting, recovered, ended = _holds(rating), {lost: 1.0}, 0.0, 0.0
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
def _holds(rating: int) -> float:
    throws = every_throw().items()
    return sum(ways for throw, ways in throws if _read(throw, rating, CRISIS_DIFFICULTY).outcome.passed) / WAYS


def _read(throw: Throw, rating: int, difficulty: int) -> Reading:
    return Reading(throw, Lean.NONE, throw.outcome(throw.read(Lean.NONE)[1] + rating, difficulty))


@lru_cache(128)
def _week(stage: Stage, rating: int) -> Counter[int]:
    """The ways for each change of points, on a track so long that no die reaches either end."""
    size, test = 2 * SIDES, Recovery("", Side.BODY)
    start, changes = Track(lost=stage * size), Counter[int]()
    for throw, ways in every_throw().items():
        changes[test.effect(start, size, _read(throw, rating, WEEKS[stage].difficulty)).track.lost - start.lost] += ways
    return changes

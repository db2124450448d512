"""How long rest is likely to take, counted over the 1,000 throws of each weekly test."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from rules.hitos.odds import WAYS, every_throw
from rules.hitos.recovery import period
from rules.hitos.sheet import TEST_OF, Scene
from rules.hitos.stakes import Reading, Recovery
from rules.hitos.throws import SIDES, Lean, Throw
from rules.hitos.tracks import CRISIS_DIFFICULTY, STATES, TRACK_NAMES, WEEKS, Side, Stage, Track, capacity
from rules.results import Note, Sight, note
from rules.tags.kinds import wait_words

MOST_WEEKS = 52
USUAL, NEARLY_ALWAYS = 0.5, 0.9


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
    return note(f"hitos.prognosis.{code}", id, Sight.SCORES, state=state, count=usual, most=most)


def chances_by_week(lost: int, size: int, rating: int) -> Iterator[float]:
    """That she is rid of the penalty after one week, after two… with no aspect. A fumble may end in a crisis."""
    holds = sum(ways for throw, ways in every_throw().items() if _read(throw, rating, CRISIS_DIFFICULTY).outcome.passed)
    resting, recovered = {lost: 1.0}, 0.0
    while True:
        after: dict[int, float] = defaultdict(float)
        for points, chance in resting.items():
            for change, ways in _week(Stage(points // size), rating).items():
                share = chance * ways / WAYS
                if points + change < size:
                    recovered += share
                elif points + change < capacity(size):
                    after[points + change] += share
                else:
                    after[capacity(size) - 1] += share * holds / WAYS
        resting = after
        yield recovered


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

"""How long rest is likely to take."""

from itertools import islice

from rules.common.danger import WORTH_ASKING, percent
from rules.hitos.recovery import WEEK, period
from rules.hitos.risks import chances_by_week, rating_at_rest, risk
from rules.hitos.sheet import HitosWorld
from rules.hitos.tracks import STATES, TRACK_NAMES, Side, Stage
from rules.results import Note, Sight, note
from rules.tags.kinds import wait_words

MOST_WEEKS = 52
USUAL, NEARLY_ALWAYS = 0.5, 0.9


def prognosis(world: HitosWorld, id: str) -> list[Note]:
    return [said for side in Side if (said := _of_track(world, id, side))]


def _of_track(world: HitosWorld, id: str, side: Side) -> Note | None:
    sheet, name = world[id].sheet, TRACK_NAMES[side]
    track, stage = sheet.track(side), sheet.stage(side)
    if track.ended or not track.lost:
        return None
    if stage is Stage.CRISIS:
        return note(f"hitos.crisis.{side}", id)
    if stage is Stage.WHOLE:
        wait = max(1, period(stage, side, world.option("mind_rest_days")) - track.clock)
        return note("hitos.prognosis.rest", id, Sight.SCORES, name=name, span=wait_words(wait))
    rating = rating_at_rest(world, id, side, WEEK)
    chances = list(islice(chances_by_week(track.lost, sheet.size(side), rating), MOST_WEEKS))
    usual, most = (
        next((week for week, chance in enumerate(chances, 1) if chance >= odds), 0) for odds in (USUAL, NEARLY_ALWAYS)
    )
    code = "unlikely" if not usual else "risky" if not most else "weeks" if most == usual else "range"
    state = STATES[side][Stage.WHOLE].name
    said = note(f"hitos.prognosis.{code}", id, Sight.SCORES, state=state, count=usual, most=most)
    if (danger := risk(world, id, side, MOST_WEEKS * WEEK)) < WORTH_ASKING:
        return said
    return note(f"hitos.prognosis.risk.{side}", id, Sight.SCORES, said=said, percent=percent(danger))

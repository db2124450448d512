"""Taking back a blow's wounds: each later event is applied again to the track without them."""

from collections import Counter
from dataclasses import replace

from rules.results import Note, Result, note
from rules.wod.harm import wounds_from_words
from rules.wod.health import Health, State, Wound, WoundCounts, cleared, hurt, state_of


def replayed(health: Health, boxes: int, id: str, before: Health, after: Health, result: Result | None) -> Health:
    """The event took the real track from `before` to `after`. An edit has no result, and no die is drawn again."""
    if result and note("wod.bleeds", id) in result.lines:
        for said in result.lines:  # from conditions, which act first
            if isinstance(said, Note) and (said.code, said.about) == ("wod.wounds", id):
                health = hurt(health, boxes, wounds_from_words(said.params["wounds"]))
        return hurt(health, boxes, {Wound.AGGRAVATED: 1}) if health.state is State.DYING else health
    if before.track != after.track:
        # On a full track, the marks no longer say what was dealt.
        if result and (wounds := _dealt(result)):
            return hurt(health, boxes, wounds)
        if not after.track:
            return after
        for mark, count in (Counter(before.track) - Counter(after.track)).items():
            health = cleared(health, count, Wound(mark))
        added = Counter(after.track) - Counter(before.track)
        return hurt(health, boxes, {Wound(mark): count for mark, count in added.items()})
    if after.state is not before.state and state_of(health.track, boxes, after.state) is after.state:
        health = replace(health, state=after.state)
    return replace(health, care=after.care) if after.care is not before.care and health.track else health


def _dealt(result: Result) -> WoundCounts:
    """After armour."""
    notes = [line for line in (*result.gist, *result.lines) if isinstance(line, Note)]
    # An entry's card may tell of several blows, and an immune target takes less than was dealt.
    if result.verb in ("use", "table", "round") or any(said.code == "immune" for said in notes):
        return {}
    told = {said.code: said for said in notes}
    said = told.get("wod.armour") or told.get("wod.blow") or told.get("wod.wounds")
    return wounds_from_words(said.params["wounds"]) if said else {}

"""What time does to a track: rest, the weekly test, and the crisis of the dying and the crazed."""

from collections.abc import Sequence
from dataclasses import replace

from rules.dice import Dice
from rules.hitos.news import set_track
from rules.hitos.rolling import roll_test
from rules.hitos.sheet import HitosWorld
from rules.hitos.stakes import Crisis, Recovery
from rules.hitos.tracks import CRISIS_DIFFICULTY, WEEKS, Side, Stage
from rules.results import Line, note
from rules.tags.kinds import DAY, HOUR
from rules.words import Words

BODY_REST = 8 * HOUR
WEEK = 7 * DAY
CRISES = {Side.BODY: Words("Agonía", "Dying"), Side.MIND: Words("Crisis mental", "Mental crisis")}
RECOVERIES = {
    Side.BODY: Words("Recuperación física", "Bodily recovery"),
    Side.MIND: Words("Recuperación mental", "Mental recovery"),
}


def period(stage: Stage, side: Side, mind_rest_days: int) -> int:
    """The minutes that a track's clock must reach."""
    if stage is not Stage.WHOLE:
        return WEEK
    return BODY_REST if side is Side.BODY else mind_rest_days * DAY


def face_crises(world: HitosWorld, id: str, dice: Dice) -> tuple[HitosWorld, Sequence[Line]]:
    """The end of a round: the body's last chance and then, if it lives, the mind's."""
    lines: list[Line] = []
    for side in Side:
        if world[id].sheet.stage(side) is Stage.CRISIS and not world[id].sheet.dead:
            world, applied = roll_test(world, Crisis(id, side, resting=False), CRISES[side], CRISIS_DIFFICULTY, dice)
            lines += applied.lines
    return world, lines


def rest(world: HitosWorld, id: str, minutes: int, dice: Dice) -> tuple[HitosWorld, Sequence[Line]]:
    """The whole span for the body and then, if it lives, for the mind. The unconscious wake, and help lapses."""
    world, lines = _rest_track(world.change(id, help=()), id, Side.BODY, minutes, dice)
    if world[id].sheet.dead:
        return world, lines
    world, later = _rest_track(world, id, Side.MIND, minutes, dice)
    world, waking = set_track(world, id, Side.MIND, replace(world[id].sheet.mind, unconscious=False))
    return world, (*lines, *later, *waking)


def _rest_track(world: HitosWorld, id: str, side: Side, minutes: int, dice: Dice) -> tuple[HitosWorld, list[Line]]:
    lines: list[Line] = []
    lost = world[id].sheet.track(side).lost
    while True:
        sheet = world[id].sheet
        track, stage = sheet.track(side), sheet.stage(side)
        if stage is Stage.CRISIS:
            world, applied = roll_test(world, Crisis(id, side, resting=True), CRISES[side], CRISIS_DIFFICULTY, dice)
            lines += applied.lines
            continue
        if track.ended or not track.lost:
            return world, lines
        wait = max(0, period(stage, side, world.option("mind_rest_days")) - track.clock)
        if minutes < wait:
            if lines and track.lost == lost:
                lines.append(note("hitos.no_better", id, state=sheet.state(side).name))
            return set_track(world, id, side, replace(track, clock=track.clock + minutes))[0], lines
        minutes -= wait
        if stage is Stage.WHOLE:
            world, notes = set_track(world, id, side, track.at(0, sheet.size(side)))
            lines += notes
        else:
            world, applied = roll_test(world, Recovery(id, side), RECOVERIES[side], WEEKS[stage].difficulty, dice)
            lines += applied.lines

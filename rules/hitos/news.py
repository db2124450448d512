"""Notes that many cards share. None gives a reader a score that they may not see."""

from rules.hitos.sheet import HitosWorld
from rules.hitos.tracks import STATES, TRACK_NAMES, Side, Stage, Track, capacity
from rules.results import Note, Roll, Sight, note

_NEWS = {
    (Side.BODY, Stage.CRISIS): "hitos.crisis.body",
    (Side.MIND, Stage.CRISIS): "hitos.crisis.mind",
    (Side.BODY, Stage.ENDED): "hitos.ended.body",
    (Side.MIND, Stage.ENDED): "hitos.ended.mind",
}


def who_sees_totals(world: HitosWorld, id: str) -> Sight:
    """Who may read a figure that would give this character's scores away."""
    return Sight.SCORES if world[id].npc else Sight.ALL


def total_note(world: HitosWorld, roll: Roll) -> Note:
    assert roll.roller
    return note("hitos.total", roll.roller, who_sees_totals(world, roll.roller), total=roll.total)


def _points(id: str, side: Side, before: Track, after: Track, size: int) -> list[Note]:
    if after.lost == before.lost:
        return []
    whole, words = capacity(size), {"name": TRACK_NAMES[side], "state": STATES[side][after.stage(size)].name}
    return [
        note(
            "hitos.track", id, Sight.SCORES, before=whole - before.lost, after=whole - after.lost, whole=whole, **words
        ),
        note("hitos.worse" if after.lost > before.lost else "hitos.better", id, Sight.NO_SCORES, **words),
    ]


def set_track(world: HitosWorld, id: str, side: Side, track: Track) -> tuple[HitosWorld, list[Note]]:
    """Write a track on its sheet, and say what that changed."""
    sheet = world[id].sheet
    before, size = sheet.track(side), sheet.size(side)
    world = world.change(id, **{side.value: track.following(before)})
    notes = _points(id, side, before, track, size)
    if track.consolidated > before.consolidated:
        notes.append(note("hitos.consolidated", id, Sight.SCORES, points=track.consolidated))
    if track.unconscious != before.unconscious:
        notes.append(note("hitos.faints" if track.unconscious else "hitos.wakes", id))
    if track.ended and not before.ended:
        notes.append(note("hitos.dies" if side is Side.BODY else "hitos.mind_lost", id))
    if before.ended and not track.ended:
        notes.append(note("hitos.spared", id))
    return world, notes


def new_states(before: HitosWorld, after: HitosWorld, *, points: bool = False) -> tuple[Note, ...]:
    """For a card's one line: who is in another state and, with `points`, who has lost or regained how many."""
    notes: list[Note] = []
    for id, character in after.characters.items():
        for side in Side if character is not before[id] else ():
            was, now = before[id].sheet, character.sheet
            stage, told = now.stage(side), []
            if points and stage is not Stage.ENDED:
                told = _points(id, side, was.track(side), now.track(side), now.size(side))
            if stage != was.stage(side) and (stage is Stage.CRISIS or not told):
                told += [note(_NEWS.get((side, stage), "hitos.state"), id, state=now.state(side).name)]
            notes += told
    return tuple(notes)

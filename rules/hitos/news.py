"""Notes that many cards share. None gives a reader a score that they may not see."""

from rules.hitos.sheet import Scene
from rules.hitos.tracks import STATES, TRACK_NAMES, Side, Stage, Track, capacity
from rules.results import Note, Roll, Sight, note


def sight_of(world: Scene, id: str) -> Sight:
    """Who may read a figure that would give this character's scores away."""
    return Sight.SCORES if world[id].npc else Sight.ALL


def total_note(world: Scene, roll: Roll) -> Note:
    assert roll.roller
    return note("hitos.total", roll.roller, sight_of(world, roll.roller), total=roll.total)


def put_track(world: Scene, id: str, side: Side, track: Track) -> tuple[Scene, list[Note]]:
    """Write a track on its sheet, and say what that changed."""
    sheet = world[id].sheet
    before, size = sheet.track(side), sheet.size(side)
    world = world.change(id, **{side.value: track.following(before)})
    state = STATES[side][track.stage(size)].name
    notes = []
    if track.lost != before.lost:
        whole = capacity(size)
        left = {"before": whole - before.lost, "after": whole - track.lost, "whole": whole}
        notes.append(note("hitos.track", id, Sight.SCORES, name=TRACK_NAMES[side], state=state, **left))
        code = "hitos.worse" if track.lost > before.lost else "hitos.better"
        notes.append(note(code, id, Sight.NO_SCORES, name=TRACK_NAMES[side], state=state))
    if track.consolidated > before.consolidated:
        notes.append(note("hitos.consolidated", id, Sight.SCORES, points=track.consolidated))
    if track.unconscious != before.unconscious:
        notes.append(note("hitos.faints" if track.unconscious else "hitos.wakes", id))
    if track.ended and not before.ended:
        notes.append(note("hitos.dies" if side is Side.BODY else "hitos.mind_lost", id))
    if before.ended and not track.ended:
        notes.append(note("hitos.spared", id))
    return world, notes


def new_states(before: Scene, after: Scene) -> tuple[Note, ...]:
    """For a card's one line: who has passed into another state."""
    notes = []
    for id, character in after.characters.items():
        for side in Side if character is not before[id] else ():
            if (stage := character.sheet.stage(side)) != before[id].sheet.stage(side):
                code = "hitos.crisis" if stage is Stage.CRISIS else "hitos.state"
                notes.append(note(code, id, state=character.sheet.state(side).name))
    return tuple(notes)

"""Taking back a blow's damage: each later event is applied again to the track without it."""

from dataclasses import replace

from rules.hitos.tracks import TRACK_NAMES, Side, Stage, Track, capacity
from rules.results import Note, Ref, Result


def replayed(track: Track, size: int, id: str, side: Side, before: Track, after: Track, result: Result | None) -> Track:
    """The event took the real track from `before` to `after`. An edit has no result, and no die is drawn again."""
    if result and not result.revises:
        # A full track does not show how much was dealt, so the card is read instead.
        if after.lost == capacity(size) and not after.ended and (points := _dealt(result, id, side)):
            return track.hurt(points, size)
        if before.stage(size) is Stage.CRISIS and track.stage(size) is not Stage.CRISIS and result.verb != "heal":
            # Without the blow there was no crisis, so its test neither kills nor gives a point back.
            if after.ended or after.stage(size) is Stage.CRISIS:
                return track
            before = replace(before.pulled_back(size), unconscious=after.unconscious)
    return track.corrected(before, after, size)


def _dealt(result: Result, id: str, side: Side) -> int:
    """After damage reduction."""
    notes = {line.code: line.params for line in result.lines if isinstance(line, Note) and line.about == id}
    if loss := notes.get(f"hitos.loses.{side}"):  # `7`, or `mC = 7`
        return int(str(loss["points"]).rpartition(" ")[2])
    named = result.title.params
    if result.verb not in ("attack", "damage") or Ref(id) not in named.get("targets", (named.get("target"),)):
        return 0
    mental = any(said.params.get("name") == TRACK_NAMES[Side.MIND] for said in result.gist[:1])
    if mental != (side is Side.MIND):
        return 0
    if reduced := notes.get("hitos.rd"):
        return int(reduced["taken"])
    drawn = (roll.total for roll in result.rolls if roll.roller == id and roll.outcome is None)
    return next(drawn, result.figures.damage) or 0

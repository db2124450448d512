"""Keeping the state machines true when the GM edits a sheet by hand."""

from dataclasses import replace
from fractions import Fraction

from rules.wod.actions import off_guard, release
from rules.wod.health import LIGHTEST_FIRST, Care, Health, State, fitted
from rules.wod.morality import moved
from rules.wod.sheet import Sheet, Stance, WodWorld


def _weight(health: Health) -> int:
    return sum(LIGHTEST_FIRST.index(mark) + 1 for mark in health.track)


def _edited_health(before: Health, written: Health, boxes: int) -> Health:
    """A changed track does what wounds or healing would, except to what the same edit chose."""
    if sorted(written.track) != sorted(before.track):
        written = replace(written, progress=Fraction(0))
    if _weight(written) > _weight(before):
        if written.care is before.care:
            written = replace(written, care=Care.NONE)
        if written.state is before.state is State.STABLE:
            written = replace(written, state=State.DYING)
    return fitted(written, boxes)


def settled(world: WodWorld, id: str, before: Sheet) -> WodWorld:
    sheet = world[id].sheet
    world = world.change(
        id,
        health=_edited_health(before.health, sheet.health, sheet.boxes),
        willpower=min(sheet.willpower, sheet.max_willpower),
        dodge_willpower=sheet.dodge_willpower and sheet.stance is Stance.DODGE,
    )
    if sheet.morality != before.morality:
        world = world.put(moved(world[id].with_sheet(morality=before.morality), sheet.morality))
    return world if world[id].sheet.can_act else release(off_guard(world, id), id)

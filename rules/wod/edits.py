"""Keeping health, Willpower and Morality consistent when the GM edits a sheet by hand."""

from dataclasses import replace
from fractions import Fraction

from rules.wod.actions import drop_stance, release
from rules.wod.harm import as_borne_by, fell_down
from rules.wod.health import LIGHTEST_FIRST, Care, Health, State, resized
from rules.wod.morality import with_morality
from rules.wod.sheet import Sheet, Stance, WodWorld


def _weight(health: Health) -> int:
    return sum(LIGHTEST_FIRST.index(mark) + 1 for mark in health.track)


def _edited_health(before: Health, written: Health, boxes: int) -> Health:
    """An edited track resets care and state as a wound would, unless the same edit set those too."""
    if sorted(written.track) != sorted(before.track):
        written = replace(written, progress=Fraction(0))
    if _weight(written) > _weight(before):
        if written.care is before.care:
            written = replace(written, care=Care.NONE)
        if written.state is before.state is State.STABLE:
            written = replace(written, state=State.DYING)
    return resized(written, boxes)


def after_edit(world: WodWorld, id: str, before: Sheet) -> WodWorld:
    sheet = world[id].sheet
    world = world.change(
        id,
        health=as_borne_by(world[id], _edited_health(before.health, sheet.health, sheet.boxes)),
        willpower=min(sheet.willpower, sheet.max_willpower),
        dodge_willpower=sheet.dodge_willpower and sheet.stance is Stance.DODGE,
    )
    world = fell_down(world, id, before.health)[0]
    if sheet.morality != before.morality:
        world = world.put(with_morality(world[id].with_sheet(morality=before.morality), sheet.morality))
    return world if world[id].sheet.can_act else release(drop_stance(world, id), id)

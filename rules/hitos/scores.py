"""A sheet's scores, with what its conditions, powers and items add."""

from rules import bearing
from rules.hitos.sheet import UNAWARE, HitosWorld
from rules.hitos.tracks import Side
from rules.results import Note
from rules.words import Words

HARMS = {Side.BODY: Words("físico", "physical"), Side.MIND: Words("mental", "mental")}


def is_unaware(world: HitosWorld, id: str) -> bool:
    return world[id].sheet.unaware or bearing.forbids(world, id, "defense")


def defense_of(world: HitosWorld, id: str) -> int:
    sheet = world[id].sheet
    return bearing.modified(world, id, "defense", sheet.base_defense + sheet.penalty + UNAWARE * is_unaware(world, id))


def rd_of(world: HitosWorld, id: str) -> int:
    return bearing.modified(world, id, "armour", world[id].sheet.rd)


def speed_of(world: HitosWorld, id: str) -> int:
    return bearing.modified(world, id, "speed", world[id].sheet.speed)


def immunity(world: HitosWorld, id: str, *harms: Words) -> Note | None:
    """The card's note, if the character is immune to any of these."""
    immune = any(bearing.is_immune(world, id, harm, world[id].sheet.immune) for harm in harms)
    return Note("immune", about=id) if immune else None

"""Whose turn it is: one action a round, surprise and strict order."""

from dataclasses import replace
from typing import Any, TypeVar

from rules.refusals import Refusal, refusal
from rules.results import Note, Ref, Sight, note
from rules.tags.verbs import Order
from rules.world import Character, World

S = TypeVar("S")


def able(world: World[Any], order: Order) -> Refusal | None:
    if order.forced or world.system.can_act(world[order.actor]):
        return None
    return refusal("cannot_act", who=Ref(order.actor))


def joined(world: World[Any], order: Order) -> Refusal | None:
    """While a fight runs, attacking takes a place in it."""
    if order.forced or not world.fight or world.fighter(order.actor):
        return None
    return refusal("fight.not_joined", who=Ref(order.actor))


def has_action(world: World[Any], order: Order) -> Refusal | None:
    fighter = world.fighter(order.actor)
    if order.forced or not fighter:
        return None
    if fighter.surprised:
        return refusal("fight.surprised", who=Ref(fighter.id))
    return refusal("fight.acted", who=Ref(fighter.id)) if fighter.acted else None


def in_order(world: World[Any], order: Order) -> Refusal | None:
    if order.forced or not world.fight or not world.fighter(order.actor) or not world.option("strict_order"):
        return None
    for fighter in world.fight.fighters:
        if fighter.id == order.actor:
            break
        if not fighter.acted and not fighter.surprised and world.system.can_act(world[fighter.id]):
            return refusal("fight.not_yet", who=Ref(fighter.id))
    return None


def may_act(world: World[Any], order: Order) -> Refusal | None:
    """Everything that an active action asks of its actor."""
    return able(world, order) or has_action(world, order) or in_order(world, order)


def take_action(world: World[S], id: str) -> World[S]:
    if not world.fight:
        return world
    fighters = tuple(replace(fighter, acted=True) if fighter.id == id else fighter for fighter in world.fight.fighters)
    return replace(world, fight=replace(world.fight, fighters=fighters))


def present(world: World[S], characters: tuple[Character[S], ...]) -> tuple[list[str], list[Note]]:
    """Time here passes over whoever is in another scene's fight, and only the GM is told."""
    away = world.fighting_elsewhere
    notes = [note("passed_over", character.id, sight=Sight.GM) for character in characters if character.id in away]
    return [character.id for character in characters if character.id not in away], notes

"""Whose turn it is: one action a round, surprise and strict order."""

from itertools import takewhile
from typing import Any, TypeVar

from rules import bearing
from rules.hindrances import cannot_act, condition_forbidding
from rules.refusals import Refusal, refusal
from rules.results import Note, Ref, Sight, note
from rules.tags.verbs import Command
from rules.world import Character, World

S = TypeVar("S")


def check_able(world: World[Any], command: Command) -> Refusal | None:
    if command.forced or world.system.can_act(world[command.actor]):
        return None
    return cannot_act(world, command.actor)


def check_free(world: World[Any], command: Command) -> Refusal | None:
    """Whether a condition forbids the actor to act. One that the author may not know of is not named."""
    if command.forced or not bearing.forbids(world, command.actor, "action"):
        return None
    who, name = Ref(command.actor), condition_forbidding(world, command, "action")
    return refusal("condition.forbids", who=who, name=name) if name else refusal("cannot_act", who=who)


def check_joined(world: World[Any], command: Command) -> Refusal | None:
    """While a fight runs, attacking takes a place in it."""
    if command.forced or not world.fight or world.fighter(command.actor):
        return None
    return refusal("fight.not_joined", who=Ref(command.actor))


def check_action_left(world: World[Any], command: Command) -> Refusal | None:
    fighter = world.fighter(command.actor)
    if command.forced or not fighter:
        return None
    if fighter.surprised:
        return refusal("fight.surprised", who=Ref(fighter.id))
    return refusal("fight.acted", who=Ref(fighter.id)) if fighter.acted else None


def check_turn(world: World[Any], command: Command) -> Refusal | None:
    ahead = None if command.forced else waits_behind(world, command.actor)
    return refusal("fight.not_yet", who=Ref(ahead)) if ahead else None


def yet_to_act(world: World[Any], id: str) -> bool:
    fighter = world.fighter(id)
    if not fighter or fighter.acted or fighter.surprised or world.declaration(id):
        return False
    return bearing.can_act(world, id)


def waits_behind(world: World[Any], id: str) -> str | None:
    """In strict order, who must act first. A player never waits for a character unknown to the players."""
    if not world.fight or world.fight.declared or not world.fighter(id) or not world.option("strict_order"):
        return None
    earlier = takewhile(lambda other: other != id, (fighter.id for fighter in world.fight.fighters))
    noticed = (other for other in earlier if world[id].npc or not world.is_unnoticed(other))
    return next((other for other in noticed if yet_to_act(world, other)), None)


def check_may_act(world: World[Any], command: Command) -> Refusal | None:
    """Everything that an active action asks of its actor."""
    able = check_able(world, command) or check_free(world, command)
    return able or check_action_left(world, command) or check_turn(world, command)


def take_action(world: World[S], id: str) -> World[S]:
    return world.acted(id)


def not_fighting_elsewhere(world: World[S], characters: tuple[Character[S], ...]) -> tuple[list[str], list[Note]]:
    """The ids of those who are in no other scene's fight, and a note for the GM about each of the others."""
    away = world.fighting_elsewhere
    notes = [note("passed_over", character.id, sight=Sight.GM) for character in characters if character.id in away]
    return [character.id for character in characters if character.id not in away], notes

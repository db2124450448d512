"""Why a character cannot act or move. A cause that the tag's author may not know of is never named."""

from typing import Any

from rules import bearing
from rules.book.entries import Condition
from rules.refusals import Refusal, refusal
from rules.results import Ref, Veiled
from rules.tags.verbs import Command
from rules.words import Name
from rules.world import World


def cannot_act(world: World[Any], id: str) -> Refusal:
    """For a character who is down."""
    return refusal("cannot_act", who=Ref(id), name=world.system.why_down(world[id]))


def condition_forbidding(world: World[Any], command: Command, what: str) -> Name | Veiled | None:
    """The name of a condition that forbids this to the actor, if one may be told."""
    # A refusal may end up on a card, as that of a declared action does.
    on_a_card = command.follows or command.answers
    held = bearing.forbidding(world, command.actor, what)
    if public := next((one for one in held if one.among is None), None):
        return public.entry.name
    known = next((one for one in held if bearing.is_among(command.author, one.among)), None)
    return Veiled(known.entry.name, known.among or (), Condition.noun) if known and not on_a_card else None


def is_stuck(world: World[Any], id: str) -> bool:
    return bool(_seen_to_be_stuck(world, id)) or any(bearing.forbids(world, id, what) for what in ("action", "move"))


def cannot_move(world: World[Any], command: Command) -> Refusal:
    """For an actor who is stuck."""
    who, cause = Ref(command.actor), _seen_to_be_stuck(world, command.actor)
    if not cause and (name := condition_forbidding(world, command, "move")):
        cause = refusal("map.held_by_condition", who=who, name=name)
    if not cause and (name := condition_forbidding(world, command, "action")):
        cause = refusal("condition.forbids", who=who, name=name)
    return refusal("map.stuck", who=who, cause=cause)


def _seen_to_be_stuck(world: World[Any], id: str) -> Refusal | None:
    if not world.system.can_act(world[id]):
        return cannot_act(world, id)
    if (fighter := world.fighter(id)) and fighter.surprised:
        return refusal("fight.surprised", who=Ref(id))
    return world.system.check_footing(world[id])

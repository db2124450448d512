"""The conditions for taking an action, and its effect on stances, aim and holds."""

from rules import bearing
from rules.common.counters import with_nothing_spent
from rules.common.turns import check_able, check_action_left, check_free, check_joined, check_turn, take_action
from rules.refusals import Refusal, refusal
from rules.results import Ref
from rules.tags.verbs import Command
from rules.wod.sheet import Sheet, Stance, WodWorld
from rules.world import Character


def check_may_fight(
    world: WodWorld, command: Command, *, all_out: bool = False, at: str | None = None
) -> Refusal | None:
    """The checks of every combat verb. In a hold, it is allowed only if `at` is the other character in the hold."""
    sheet = world[command.actor].sheet
    # The one exception to one action a round: a run may end in an all-out attack.
    charging = all_out and sheet.ran
    if (
        reason := check_able(world, command)
        or check_free(world, command)
        or check_joined(world, command)
        or (None if charging else check_action_left(world, command))
    ):
        return reason
    if sheet.in_hold_with and (all_out or at != sheet.in_hold_with) and not command.forced:
        return refusal("wod.in_hold", who=Ref(command.actor))
    return (check_standing(world, command) if all_out else None) or check_turn(world, command)


def check_standing(world: WodWorld, command: Command) -> Refusal | None:
    return (
        refusal("wod.prone", who=Ref(command.actor))
        if world[command.actor].sheet.prone and not command.forced
        else None
    )


def check_footing(character: Character[Sheet]) -> Refusal | None:
    if character.sheet.in_hold_with:
        return refusal("wod.cannot_walk_in_hold", who=Ref(character.id))
    return refusal("wod.prone", who=Ref(character.id)) if character.sheet.prone else None


def act(world: WodWorld, id: str) -> WodWorld:
    """Use up the round's action, which ends stance and aim."""
    return drop_stance(take_action(world, id), id).change(id, ran=False)


def drop_stance(world: WodWorld, id: str) -> WodWorld:
    return world.change(id, stance=Stance.NONE, dodge_willpower=False, aim=0, aim_at=None)


def release(world: WodWorld, id: str) -> WodWorld:
    """End the hold that this character is in, on either side of it."""
    other = world[id].sheet.in_hold_with
    for one in (id, other) if other else ():
        if one in world.characters:
            world = world.change(one, held_by=None, holds=None)
    return world


def hold(world: WodWorld, holder: str, held: str) -> WodWorld:
    if not (world[holder].sheet.can_act and world[held].sheet.can_act):
        return world
    world = release(release(world, holder), held)
    return drop_stance(world, held).change(held, held_by=holder).change(holder, holds=held)


def leave_fight(world: WodWorld, id: str) -> WodWorld:
    """What the end of a fight clears, and so does the passing of time."""
    return new_round(release(drop_stance(world, id), id), id).change(id, prone=False)


def new_round(world: WodWorld, id: str) -> WodWorld:
    return with_nothing_spent(world, id).change(id, ran=False, spent_willpower=False, wear=0)


def worn_defense(world: WodWorld, id: str) -> int:
    sheet = world[id].sheet
    wear: int = sheet.wear if world.option("defense_wear") else 0
    if bearing.forbids(world, id, "defense"):
        return 0
    return max(0, bearing.modified(world, id, "defense", sheet.defense) - wear)


def speed_of(world: WodWorld, id: str) -> int:
    return bearing.modified(world, id, "speed", world[id].sheet.speed)


def has_defense(world: WodWorld, id: str) -> bool:
    sheet, fighter = world[id].sheet, world.fighter(id)
    surprised = fighter is not None and fighter.surprised
    return sheet.can_act and sheet.stance is Stance.NONE and not sheet.held_by and not surprised


def defense_now(world: WodWorld, id: str) -> int:
    """What a close attack would subtract."""
    return worn_defense(world, id) if has_defense(world, id) else 0

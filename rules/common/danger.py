"""Telling the GM before the clock or a wound kills someone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rules import declared
from rules.dice import Dice, HighDice, LowDice
from rules.play import check, declared_actions
from rules.refusals import Refusal, Refused, refusal
from rules.results import Note, Ref, note
from rules.tags.verbs import Command
from rules.world import Character, Declaration, World

# A smaller risk is told as "under 1%", and asks for no confirming.
WORTH_ASKING = 0.01
FATES = ("dead", "dying", "crazed")


def percent(chance: float) -> int | str:
    """Never rounded to 0 or to 100."""
    return min(99, round(100 * chance)) if chance >= WORTH_ASKING else "<1"


def risk_note(id: str, *, dying: bool, chance: float | None = None) -> Note:
    said = note("risk.death" if dying else "risk.mind", id)
    return said if chance is None else note("risk.counted", id, said=said, percent=percent(chance))


def doubt_losses(world: World[Any], command: Command) -> Refusal | None:
    """Ask the GM to confirm if, with the worst or the best dice, someone would die or lose their mind."""
    if command.verb.check(world, command):
        return None
    due, system = command.verb.ends_round and declared.in_order_of_play(world), world.system
    starts = _after_declarations(world, command) if due else [world]
    ends = [command.verb.resolve(start, command, dice)[0] for start in starts for dice in (LowDice(), HighDice())]
    lost = [set(_newly_lost(world, after)) for after in ends]
    if not (at_risk := [one for one in world.cast if any(one.id in ids for ids in lost)]):
        return None
    anywhere = {one.id for one in at_risk}
    brink = [one for one in at_risk if system.is_dying(one) or system.is_crazed(one)]
    return refusal(
        "doubt.deadly",
        targets=tuple(Ref(one.id) for one in at_risk),
        certain=all(anywhere.intersection(after.cast_ids) == ids for after, ids in zip(ends, lost, strict=True)),
        risks=tuple(
            risk_note(one.id, dying=dying, chance=system.last_risk(world, one.id, dying))
            for one in brink
            for dying, on_it in ((True, system.is_dying), (False, system.is_crazed))
            if on_it(one)
        ),
        remedy="stabilise" if any(map(system.is_dying, brink)) else "calm",
        struck=tuple(Ref(one.id) for one in at_risk if one not in brink),
    )


def warn_of_losses(world: World[Any], command: Command) -> Refusal | None:
    """Warn if this damage could leave someone dead, dying or crazed, with the lowest or the highest dice."""
    if command.verb.check(world, command):
        return None
    lowest, result = command.verb.resolve(world, command, LowDice())
    ends = [lowest, command.verb.resolve(world, command, HighDice())[0]] if result.rolls else [lowest]
    harmed = [after[id] for id in world.cast_ids for after in ends if after[id] is not world[id]]
    return warn_of_new_states(world, harmed, certain=not result.rolls)


def warn_of_new_states(world: World[Any], harmed: Sequence[Character[Any]], *, certain: bool) -> Refusal | None:
    """Warn of those in `harmed` who are dead, dying or crazed, and are not so in `world`."""
    system, fallen = world.system, {}
    for fate, fell in zip(FATES, (system.is_dead, system.is_dying, system.is_crazed), strict=True):
        ids = (one.id for one in harmed if fell(one) and not fell(world[one.id]))
        fallen[fate] = tuple(map(Ref, dict.fromkeys(ids)))
    return refusal("warning.deadly", certain=certain, **fallen) if any(fallen.values()) else None


def merge_warnings(warnings: Sequence[Refusal]) -> Refusal | None:
    """Several warnings of losses, each about other characters."""
    if not warnings:
        return None
    fallen = {fate: tuple(who for one in warnings for who in one.params[fate]) for fate in FATES}
    return refusal("warning.deadly", certain=all(one.params["certain"] for one in warnings), **fallen)


def _after_declarations(world: World[Any], ending: Command) -> Iterator[World[Any]]:
    """The worlds that the declared actions could lead to.

    Each target's worst case is played separately, with only the declarations of the target and its attackers.
    Otherwise a third character could fell the attacker first, and hide the danger.
    """
    aimed: dict[str, list[Declaration]] = defaultdict(list)
    own: dict[str, list[Declaration]] = defaultdict(list)
    for declaration in declared.in_order_of_play(world):
        own[declaration.actor].append(declaration)
        with suppress(Refused):
            if declared.has_target(command := declared.command_of(world, declaration)):
                aimed[command.subject.id].append(declaration)
    for dice_for in (partial(_dice_against, None), _dice_against_oneself):
        *_, last = declared_actions(world, ending, dice_for)
        yield last.after
    for victim, attacks in aimed.items():
        involved = tuple(dict.fromkeys([victim, *(attack.actor for attack in attacks)]))
        narrowed = declared.with_declarations(world, (one for id in involved for one in own[id]))
        *_, last = declared_actions(narrowed, ending, partial(_dice_against, victim))
        yield replace(last.after, cast_ids=involved)


def _dice_against_oneself(world: World[Any], command: Command) -> Dice:
    """The best dice for actions with no target, because that is when a power costs its caster most."""
    return LowDice() if declared.has_target(command) else HighDice()


def _dice_against(victim: str | None, world: World[Any], command: Command) -> Dice:
    if not (declared.has_target(command) and command.subject.id == victim) or check(world, command):
        return LowDice()
    rolls = command.verb.resolve(world, command, HighDice())[1].rolls
    if not rolls:
        return LowDice()
    # Only the first dice are high. Endless rerolls would kill anyone, so the warning would show in every round.
    return _BestThenWorstDice(len(rolls[0].dice) if rolls[0].pool is None else max(1, rolls[0].pool))


@dataclass
class _BestThenWorstDice:
    """The best dice for the one who acts, and then the worst for whoever answers."""

    best: int

    def roll(self, sides: int) -> int:
        self.best -= 1
        return sides if self.best >= 0 else 1


def _newly_lost(before: World[Any], after: World[Any]) -> Iterator[str]:
    for now in after.cast:
        was, system = before[now.id], before.system
        if not system.is_dead(was) and (system.is_dead(now) or (system.is_lost(now) and not system.is_lost(was))):
            yield now.id

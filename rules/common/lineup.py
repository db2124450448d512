"""What the GM does to a fight's order from the tracker."""

from dataclasses import replace
from typing import TypeVar

from rules import declared
from rules.common.fights import order_note
from rules.common.turns import take_action
from rules.dice import Dice
from rules.play import Step, declared_actions
from rules.refusals import refused
from rules.results import ASIDE, Ref, Result, note
from rules.system import System
from rules.tags.verbs import Command
from rules.world import Fight, World

S = TypeVar("S")


def _fight_of(world: World[S], id: str) -> Fight:
    if not world.fight or not world.fighter(id):
        raise refused("fight.not_in", who=Ref(id))
    return world.fight


def withdraw(world: World[S], id: str) -> tuple[World[S], Result]:
    """Raises Refused, as do `skip` and `move`."""
    fight = _fight_of(world, id)
    if len(fight.fighters) == 1:
        raise refused("fight.last_fighter", who=Ref(id))
    world = replace(world, fight=replace(fight, fighters=tuple(one for one in fight.fighters if one.id != id)))
    world = System.of(world).fights.leave(declared.clear(world, id), id)
    return world, Result(note("fight.leaves", id), verb="withdraw", actor=id)


def skip(world: World[S], id: str) -> tuple[World[S], Result]:
    _fight_of(world, id)
    if (fighter := world.fighter(id)) and fighter.acted:
        raise refused("fight.acted", who=Ref(id))
    world = System.of(world).fights.give_up_action(take_action(declared.clear(world, id), id), id)
    return world, Result(note("fight.skipped", id), verb="skip", actor=id)


def move(world: World[S], id: str, places: int) -> tuple[World[S], Result]:
    """Only among those who have rolled initiative."""
    fight = _fight_of(world, id)
    fighters = list(fight.fighters)
    at = [fighter.id for fighter in fighters].index(id)
    to = at + places
    if not 0 <= to < len(fighters):
        raise refused("fight.at_the_top" if to < 0 else "fight.at_the_bottom", who=Ref(id))
    if unrolled := [one.id for one in (fighters[at], fighters[to]) if one.initiative is None]:
        raise refused("fight.no_place", who=Ref(unrolled[0]))
    fighters.insert(to, fighters.pop(at))
    world = replace(world, fight=replace(fight, fighters=tuple(fighters)))
    return world, Result(note("fight.reordered"), (order_note(world),), verb=ASIDE)


def switch_rounds(world: World[S], ending: Command, dice: Dice, *, to_declared: bool) -> Step:
    """The round goes on. What was declared is carried out first, as `ending` would carry it out."""
    if not world.fight or world.fight.declared == to_declared:
        raise refused("fight.moved_on")
    first = tuple(declared_actions(world, ending, lambda *_: dice))
    world = first[-1].after if first else world
    assert world.fight
    after = replace(world, fight=replace(world.fight, declared=to_declared))
    title = note("fight.turns_declared" if to_declared else "fight.turns_immediate")
    return Step(ending, world, after, Result(title, verb=ASIDE), first)

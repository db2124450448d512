"""Paying for a power: with a counter of the sheet, or with the system's own points."""

from typing import Any

from rules.book.entries import Usable
from rules.common.counters import check_round_limit, spend
from rules.refusals import Refusal, refusal
from rules.results import Note, Ref, Sight, note
from rules.system import System
from rules.tags.verbs import Command
from rules.words import Name, same_name
from rules.world import World


def reserve_named(world: World[Any], name: str) -> tuple[str, Name] | None:
    reserves = System.of(world).book.reserves.items()
    return next(((field, words) for field, words in reserves if same_name(name, words)), None)


def points_left(world: World[Any], id: str, name: str) -> tuple[Name, int]:
    """What the sheet calls it, and how many points it has."""
    if reserve := reserve_named(world, name):
        return reserve[1], getattr(world[id].sheet, reserve[0])
    counter = world[id].counter(name)
    return (counter.label, counter.value) if counter else (name, 0)


def check_cost(world: World[Any], id: str, entry: Usable) -> Refusal | None:
    for typed, points in entry.cost.items():
        name, left = points_left(world, id, typed)
        if left < points:
            return refusal("use.cost", who=Ref(id), name=name, cost=points, left=left)
    return None


def check_round(world: World[Any], command: Command, entry: Usable) -> Refusal | None:
    """Whether the cost fits in what is left to spend this round."""
    for typed, points in entry.cost.items():
        counter = world[command.actor].counter(points_left(world, command.actor, typed)[0])
        if counter and (reason := check_round_limit(world, command, counter, points)):
            return reason
    return None


def pay(world: World[Any], id: str, entry: Usable) -> tuple[World[Any], list[Note], list[Note]]:
    """The world, the notes for the card's one line, and its lines. It stops at 0."""
    gist, lines = [], []
    for typed, cost in entry.cost.items():
        name, left = points_left(world, id, typed)
        if not (points := min(cost, left)):
            continue
        if reserve := reserve_named(world, typed):
            world = world.change(id, **{reserve[0]: left - points})
        elif counter := world[id].counter(name):
            world = spend(world, id, counter, points)[0]
        gist.append(note("use.spends", id, Sight.SCORES, count=points, name=name))
        lines.append(note("score", id, Sight.SCORES, name=name, before=left, after=left - points))
    return world, gist, lines

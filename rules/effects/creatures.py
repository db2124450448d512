"""`[aparecer Matón, 3]`."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from typing import Any

from rules import bearing, limits
from rules.belongings import Arrival
from rules.book.entries import Creature
from rules.dice import Dice
from rules.effects.naming import OneEntry
from rules.effects.scripts import KEY_LENGTH
from rules.refusals import Refusal, refusal
from rules.results import Ref, Result, note
from rules.tags.kinds import Flag, Number
from rules.tags.verbs import Clause, Command, GmVerb
from rules.text import digest_of, fold
from rules.words import Words
from rules.world import World

HOW_MANY: Clause[int] = Clause("how_many", None, Number(), usual=True, bare=r"[x×] ?([0-9]+)")
# It cannot be typed. It holds the creatures' sheets, for a post whose later tags may name them.
FORESEEN: Clause[Any] = Clause("foreseen", None, Flag())
_LETTERS = "BCDFGHJKLMNPQRSTVZ"


def name_for(base: str, arrival: Arrival, taken: Collection[str]) -> str:
    """`Matón 4`, after the highest so far. A hidden one takes a mark, since a gap in the count would show it."""
    names = set(map(fold, taken))
    if not arrival.hidden:
        numbers = (re.fullmatch(rf"{re.escape(fold(base))} ([0-9]{{1,9}})", name) for name in names)
        return f"{base} {max((int(found[1]) for found in numbers if found), default=0) + 1}"
    digests = ((tries, int(_digest(arrival.id, tries), 16)) for tries in count())
    marked = (f"{base} {_LETTERS[n % len(_LETTERS)]}{n // 100 % (9 + tries) + 1}" for tries, n in digests)
    return next(name for name in marked if fold(name) not in names)


def _digest(key: str, number: int) -> str:
    """The engine uses no randomness."""
    return digest_of(f"{key} arrival {number}", KEY_LENGTH)


def _room(world: World[Any]) -> int:
    return limits.TARGETS - len(world.arrivals)


def _check(world: World[Any], command: Command) -> Refusal | None:
    """The limit is on the whole post. An entry brings as many as fit."""
    if command.has(FORESEEN):  # already counted, and later tags rely on it
        return None
    wanted = 1 if command.entry else command.get(HOW_MANY) or 1
    return refusal("spawn.too_many", limit=limits.TARGETS) if wanted > _room(world) else None


def arrivals_of(command: Command, room: int = limits.TARGETS) -> tuple[Arrival, ...]:
    amount = len(command.all(FORESEEN)) or min(command.get(HOW_MANY) or 1, room)
    return tuple(Arrival(_digest(command.key, n), command.subject.key, command.secret) for n in range(amount))


def _spawn(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
    arrivals, name = arrivals_of(command, _room(world)), bearing.veiled(command.subject)
    if foreseen := command.all(FORESEEN):
        ids = tuple(one.id for one in foreseen)
        strangers = world.strangers.union(ids if command.secret else ())
        world = replace(world.put(*foreseen), cast_ids=world.cast_ids + ids, strangers=strangers)
    named = note("spawn.names", targets=tuple(Ref(arrival.id) for arrival in arrivals))
    lot = note("thing.lot", name=name, count=len(arrivals)) if arrivals[1:] else name
    # Of a secret entry the players would only read "a creature", which its names say better.
    result = Result(note("spawn", what=named)) if command.subject.secret else Result(note("spawn", what=lot), (named,))
    return replace(world, arrivals=world.arrivals + arrivals), result


SPAWN = GmVerb(
    "spawn",
    Words("aparecer", "spawn"),
    _check,
    _spawn,
    subject=OneEntry(Creature, lambda names, creature: names.author.gm),
    clauses=(HOW_MANY,),
    example=Words("aparecer Matón, 3", "spawn Thug, 3"),
)

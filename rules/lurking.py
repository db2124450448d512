"""A character whom the players know can be in a fight without their knowing it, until he shows himself."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rules.results import Line
from rules.tags.names import Named
from rules.tags.verbs import BLIND, HIDDEN, Command
from rules.tags.who import Group
from rules.world import World

S = TypeVar("S")
L = TypeVar("L", bound=Line)


def named_in(command: Command) -> list[str]:
    """Its actor, and whomever it names one by one."""
    return [*filter(None, [command.actor_id]), *_named([command.subject, *command.values.values()])]


def is_out_of_sight(world: World[Any], id: str) -> bool:
    """He is on the map, and the players see no token of his."""
    return bool(world.board and id in world.board.tokens and not world.board.shown_at(id))


def who_sees_him_join(world: World[Any], command: Command, id: str) -> tuple[str, ...] | None:
    """None is everyone. A stranger needs no hiding, and must show as soon as the players meet him."""
    return _readers(command) if command.secret and world[id].npc and id not in world.strangers else None


def shown_by(world: World[S], command: Command, *, hidden: bool) -> World[S]:
    """Those who read a tag learn that whomever it names is in the fight."""
    if not world.fight or all(one.seen_by is None for one in world.fight.fighters):
        return world
    if not (hidden or command.secret):
        return shown(world, named_in(command))
    reads_her_own = command.actor_id and not command.author.gm and not command.has(BLIND)
    readers = (*(() if hidden else _readers(command)), *([command.actor] if reads_her_own else ()))
    return shown(world, named_in(command), readers)


def shown(world: World[S], ids: Iterable[str], to: tuple[str, ...] | None = None) -> World[S]:
    assert world.fight
    named = set(ids)
    fighters = tuple(
        replace(one, seen_by=None if to is None else tuple(sorted({*one.seen_by, *to})))
        if one.id in named and one.seen_by is not None
        else one
        for one in world.fight.fighters
    )
    return replace(world, fight=replace(world.fight, fighters=fighters))


def for_witnesses(world: World[Any], id: str | None, lines: Sequence[L]) -> list[L]:
    """Lines about a fighter, for those who know that he is one."""
    fighter = world.fighter(id or "")
    if not fighter or (seen_by := fighter.seen_by) is None:
        return list(lines)
    return [
        replace(line, among=tuple(one for one in seen_by if line.among is None or one in line.among)) for line in lines
    ]


def _readers(command: Command) -> tuple[str, ...]:
    return () if command.has(HIDDEN) or command.has(BLIND) else tuple(sorted(command.addressed or ()))


def _named(value: Any) -> Iterator[str]:
    if isinstance(value, Named):
        yield value.id
    elif isinstance(value, Group):
        yield from _named(value.named)
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _named(item)

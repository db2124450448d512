"""Declared rounds: an action waits, as a tag, until the round ends."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from rules import reach
from rules.dice import LowDice
from rules.refusals import Refused, refusal
from rules.results import ASIDE, DECLARATION, Note, Result, Sight, note
from rules.tags.kinds import Flag
from rules.tags.names import Named, Names
from rules.tags.reading import read_tag
from rules.tags.verbs import AS, MODIFIER, Command
from rules.tags.who import Someone, by_id
from rules.tags.writing import write_tag
from rules.words import Words
from rules.world import ACTION, MOVE_AFTER, MOVE_BEFORE, Author, Declaration, World

S = TypeVar("S")

ADJUSTED = Words("ajustada por el Director", "adjusted by the GM")


def takes_action(world: World[Any], command: Command) -> bool:
    """Whether a legal command uses up the round's action, found by trying it with stand-in dice."""
    fighter = world.fighter(command.actor_id) if command.actor_id else None
    if not fighter or fighter.acted:
        return False
    after = command.verb.resolve(world, command, LowDice())[0].fighter(fighter.id)
    return bool(after and after.acted)


def may_wait(world: World[Any], command: Command) -> bool:
    at_once = command.forced or command.answers or command.follows
    return bool(world.fight and world.fight.declared and world.fighter(command.actor_id or "")) and not at_once


def must_wait(world: World[Any], command: Command) -> bool:
    return may_wait(world, command) and (command.verb.movement or takes_action(world, command))


def _timing(world: World[Any], command: Command) -> int:
    """A move comes before or after the action, as they were declared. One that replaces another takes its place."""
    if not command.verb.movement:
        return ACTION
    earlier = (one.timing for one in _declarations(world) if one.actor == command.actor and one.timing != ACTION)
    return next(earlier, MOVE_AFTER if world.declaration(command.actor) else MOVE_BEFORE)


def as_planned(world: World[S], command: Command) -> World[S]:
    """The world with the actor's token where their other declarations will have left it when this one's turn comes."""
    if not world.board or not (command.verb.reach or command.verb.needs_map):
        return world
    gone, timing = replaced_by(world, command), _timing(world, command)
    kept: list[tuple[int, Command]] = []
    for one in in_order_of_play(world):
        if one.actor == command.actor and one not in gone:
            with suppress(Refused):
                kept.append((one.timing, command_of(world, one)))
    for _, other in kept:
        if other.verb.opening and (opened := other.verb.opening(world, other)):
            world = replace(world, board=opened[0].board)
    for its_timing, other in sorted(kept, key=lambda pair: not pair[1].verb.stance):
        due = other.verb.stance or its_timing <= timing
        if due and not (other.verb.check(world, other) or reach.check_reach(world, other)):
            world = replace(world, board=reach.carry_out(world, other, LowDice())[0].board)
    return world


def declare(world: World[S], command: Command, *, instead_of: World[S]) -> tuple[World[S], Result]:
    """`instead_of` is the world that still has the declarations which this one replaces."""
    known = {id: "" for id in world.cast_ids if id in command.author.knows}
    author = replace(
        command.author, knows=known, plays=frozenset({command.actor}), reads=command.author.reads & set(known)
    )
    declaration = Declaration(command.actor, _tag_with_ids(command), author, command.key, command.in_secret, fresh=True)
    declaration = replace(declaration, timing=_timing(instead_of, command))
    card = announcement(as_planned(instead_of, command), command)
    return with_declarations(world, (*_declarations(world), declaration)), card


def replaced_by(world: World[Any], command: Command) -> list[Declaration]:
    """The actor's earlier declarations that this one cancels. A run is kept if an all-out attack follows it."""
    own = [one for one in _declarations(world) if one.actor == command.actor]
    if command.verb.movement:
        return [one for one in own if one.timing != ACTION]
    earlier = [one for one in own if one.timing == ACTION]
    for kept, declaration in enumerate(earlier):
        try:
            before = command_of(world, declaration)
        except Refused:
            return earlier[kept:]
        if before.verb.check(world, before) or not (kept or takes_action(world, before)):
            return earlier[kept:]
        world = before.verb.resolve(world, before, LowDice())[0]
        if command.verb.check(world, command):
            return earlier[kept:]
    return []


def without(world: World[S], declaration: Declaration) -> World[S]:
    return with_declarations(world, (one for one in _declarations(world) if one != declaration))


def clear(world: World[S], id: str) -> World[S]:
    return with_declarations(world, (one for one in _declarations(world) if one.actor != id))


def _declarations(world: World[Any]) -> tuple[Declaration, ...]:
    return world.fight.declarations if world.fight else ()


def with_declarations(world: World[S], declarations: Iterable[Declaration]) -> World[S]:
    assert world.fight
    return replace(world, fight=replace(world.fight, declarations=tuple(declarations)))


def command_of(world: World[Any], declaration: Declaration) -> Command:
    """Parse the declared tag again, with its author's permissions. Raises Refused."""
    command = read_tag(declaration.tag, Names(world, declaration.author, declaration.actor))
    return replace(command, in_secret=declaration.in_secret, follows=declaration.event)


def in_order_of_play(world: World[Any]) -> list[Declaration]:
    fighters = world.fight.fighters if world.fight else ()
    waiting = sorted(_declarations(world), key=lambda one: one.timing)
    return [one for fighter in fighters for one in waiting if one.actor == fighter.id]


def has_modifier(command: Command) -> bool:
    return MODIFIER in command.verb.clauses


def has_target(command: Command) -> bool:
    return isinstance(command.verb.subject, Someone)


def adjust(world: World[S], declaration: Declaration, modifier: int, target: str | None) -> tuple[World[S], Result]:
    """The GM sets a declared action's modifier and target. Raises Refused."""
    was = command = command_of(world, declaration)
    author: Author = declaration.author
    if has_modifier(command) and modifier != command.modifier:
        values = {clause: value for clause, value in command.values.items() if clause is not MODIFIER}
        command = replace(command, values=values | ({MODIFIER: (modifier,)} if modifier else {}))
    if target and has_target(command):
        command, author = replace(command, subject=Named(target)), replace(author, knows={**author.knows, target: ""})
    if reason := command.verb.check(world, command) or (refusal("declared.unchanged") if command == was else None):
        raise Refused(reason)
    changed = replace(declaration, tag=_tag_with_ids(command), author=author, adjusted=True)
    after = with_declarations(world, (changed if one == declaration else one for one in _declarations(world)))
    return after, announcement(world, command, "declared.adjusted", ASIDE)


def announcement(world: World[Any], command: Command, code: str = "declared", verb: str = DECLARATION) -> Result:
    """The card of a declaration. It reuses the title of the future roll, which holds no secret."""
    trial = command.verb.resolve(world, command, LowDice())[1]
    flags = [one for one in command.verb.clauses if command.has(one) and isinstance(one.kind, Flag) and not one.gm_only]
    # An area takes whoever is in it when the round ends, who may not be those in the title.
    gist: list[Note] = [said for said in trial.gist if said.code in ("map.area", "map.spot")]
    gist += [note("declared.with", command.actor, Sight.SCORES, words=flag.words) for flag in flags]
    if command.modifier:
        gist.append(note("declared.modifier", modifier=f"{command.modifier:+}".replace("-", "−")))
    return Result(note(code, command.actor, what=trial.title), tuple(gist), verb=verb, actor=command.actor)


def _tag_with_ids(command: Command) -> str:
    """Characters are written as `#id`, because a name or an alias may change before the round ends."""
    values = {clause: by_id(value) for clause, value in command.values.items() if clause is not AS}
    return write_tag(replace(command, subject=by_id(command.subject), values=values), "es")

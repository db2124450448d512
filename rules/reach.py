"""Distance in play: how far someone may walk, and whether an action reaches its target.

A player plans over the uncovered squares alone, so no answer here depends on what the fog hides.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from rules import bearing
from rules.board import Board, Reach, metres
from rules.dice import Dice
from rules.grid import METRE, Grid, Path, Square, length
from rules.modifiers import Purpose, RollContext
from rules.refusals import Refusal, refusal
from rules.results import GM, Note, Part, Ref, Result, Sight, note
from rules.tags.verbs import Command
from rules.words import Words
from rules.world import Author, World

S = TypeVar("S")

COVER = Words("cobertura", "cover")
COVER_PENALTY = -2


def board_of(world: World[Any]) -> Board:
    assert world.board
    return world.board


def square_of(world: World[Any], id: str | None) -> Square | None:
    token = world.board.tokens.get(id) if world.board and id else None
    return token.square if token else None


def grid_for(world: World[Any], author: Author) -> Grid:
    return board_of(world).grid if author.gm else board_of(world).uncovered


def sees_token(world: World[Any], author: Author, id: str) -> bool:
    board = board_of(world)
    own = author.controls(id) and not board.is_covered(board.tokens[id].square)
    return author.gm or own or board.is_in_view(id)


def is_in_plain_view(world: World[Any], author: Author, id: str) -> bool:
    """Whether a player sees this token. For the GM, whether all the players do."""
    met = id not in world.strangers if author.gm else id in author.knows
    return met and board_of(world).is_in_view(id)


def without_unseen(world: World[S], author: Author) -> World[S]:
    """The world without the tokens that this author does not see. Never store it."""
    if not world.board or author.gm:
        return world
    placed = world.board.tokens
    seen = {id: token for id, token in placed.items() if id in author.knows and sees_token(world, author, id)}
    return world if len(seen) == len(placed) else replace(world, board=replace(world.board, tokens=seen))


def is_stuck(world: World[Any], id: str) -> bool:
    fighter = world.fighter(id)
    return (
        not bearing.can_act(world, id)
        or bearing.forbids(world, id, "move")
        or world.system.is_stuck(world, id)
        or bool(fighter and fighter.surprised)
    )


def halves_left(world: World[Any], id: str, *, hurried: bool = False) -> int | None:
    """The half squares that a placed character may still walk. None is no limit."""
    if is_stuck(world, id):
        return 0
    if not world.fight or (speed := world.system.speed(world, id)) is None:
        return None
    board = board_of(world)
    token = board.tokens[id]
    return max(0, board.grid.halves_within(speed * METRE * (2 if hurried or token.hurried else 1)) - token.walked)


def span_of(world: World[Any], id: str, halves: int) -> int:
    """In centimetres, what walking so far adds to the round. Only the round's sum is rounded, however it is split."""
    board = board_of(world)
    walked = board.tokens[id].walked
    return board.grid.span(walked + halves) - board.grid.span(walked)


def check_walk(world: World[Any], id: str, path: Path, *, hurried: bool = False) -> Refusal | None:
    if len(path) > 1 and is_stuck(world, id):
        return refusal("map.stuck", who=Ref(id))
    left = halves_left(world, id, hurried=hurried)
    if left is None or length(path) <= left:
        return None
    needed = metres(span_of(world, id, length(path)))
    return refusal("map.too_far", who=Ref(id), needed=needed, left=metres(span_of(world, id, left)))


def check_on_the_map(world: World[Any], command: Command, id: str) -> Refusal | None:
    """Whether the author knows where this placed character is. The answer is the same wherever it hides."""
    if sees_token(world, command.author, id):
        return None
    return refusal("map.in_the_fog" if id == command.actor_id else "map.unseen", who=Ref(id))


def walk(world: World[S], id: str, path: Path, **changes: Any) -> World[S]:
    board = board_of(world)
    token = board.tokens[id]
    walked = token.walked + length(path) if world.fight else 0
    return replace(world, board=board.put(id, replace(token, square=path[-1], walked=walked, trail=path, **changes)))


def hurry(world: World[S], id: str) -> World[S]:
    """Double this round's movement."""
    if not (world.board and world.fight and id in world.board.tokens):
        return world
    return replace(world, board=world.board.put(id, replace(world.board.tokens[id], hurried=True)))


def sight_of(world: World[Any], path: Path) -> Sight:
    """Who may read of a walk. The length of one that passes under the fog would tell what lies there."""
    return Sight.GM if any(map(board_of(world).is_covered, path)) else Sight.ALL


def reach_of(world: World[Any], command: Command) -> Reach | None:
    """What the command asks of the map, leaving out whoever is not on it."""
    if not command.verb.reach or not square_of(world, command.actor_id):
        return None
    if not (reach := command.verb.reach(world, command)):
        return None
    placed = tuple(one for one in reach.targets if one != command.actor and _place(world, one))
    return replace(reach, targets=placed)


def _place(world: World[Any], target: str | Square) -> Square | None:
    return target if isinstance(target, Square) else square_of(world, target)


def _named(target: str | Square) -> Ref | str:
    return str(target) if isinstance(target, Square) else Ref(target)


def check_reach(world: World[Any], command: Command, *, standing: bool = False) -> Refusal | None:
    """With `standing`, the actor may not walk up: in a declared round nobody moves before their initiative."""
    reach = None if command.forced else reach_of(world, command)
    if not reach or not reach.targets:
        return None
    for id in (command.actor, *reach.targets):
        if isinstance(id, str) and (reason := check_on_the_map(world, command, id)):
            return reason
    if reach.close:
        path, reason = _walk_up(world, command, reach)
        early = standing and len(path) > 1
        return (
            refusal("map.not_yet_there", who=Ref(command.actor), target=_named(reach.targets[0])) if early else reason
        )
    return next(filter(None, (_check_shot(world, command, reach, target) for target in reach.targets)), None)


def _check_shot(world: World[Any], command: Command, reach: Reach, target: str | Square) -> Refusal | None:
    grid, here, there = grid_for(world, command.author), square_of(world, command.actor), _place(world, target)
    assert here
    assert there
    unknown = there not in grid or (board_of(world).is_covered(there) and not command.author.gm)
    if unknown or not grid.sees(here, there):
        return refusal("map.no_sight", who=Ref(command.actor), target=_named(target))
    if reach.range is not None and (distance := grid.distance(here, there)) > reach.range * METRE:
        most = metres(reach.range * METRE)
        return refusal("map.out_of_range", target=_named(target), distance=metres(distance), most=most)
    return None


def _walk_up(world: World[Any], command: Command, reach: Reach) -> tuple[Path, Refusal | None]:
    """The walk to the first target. Any other must be next to where it ends."""
    grid, id, here = grid_for(world, command.author), command.actor, square_of(world, command.actor)
    assert here
    path: Path = (here,)
    for place, target in enumerate(reach.targets):
        there = _place(world, target)
        assert there
        if there not in grid or not (way := grid.way(path[-1], there, beside=True)):
            return (here,), refusal("map.no_way", who=Ref(id), target=_named(target))
        if place and len(way) > 1:
            return (here,), refusal("map.apart", who=Ref(id), target=_named(target))
        path += way[1:]
    reason = check_walk(world, id, path, hurried=reach.hurried)
    return ((here,), reason) if reason else (path, None)


def carry_out(world: World[S], command: Command, dice: Dice) -> tuple[World[S], Result]:
    """A verb's `resolve`, with all that it does on the map."""
    if not world.board:
        return command.verb.resolve(world, command, dice)
    there, walked = _approach(world, command)
    after, result = command.verb.resolve(there, command, dice)
    was, now = (one.fight.round if one.fight else 0 for one in (world, after))
    if was != now:
        after = replace(after, board=board_of(after).rested())
    mapped = was != now or _squares(world) != _squares(after)
    return after, replace(result, gist=(*result.gist, *walked), mapped=mapped)


def _squares(world: World[Any]) -> dict[str, Square]:
    return {id: token.square for id, token in board_of(world).tokens.items()}


def _approach(world: World[S], command: Command) -> tuple[World[S], tuple[Note, ...]]:
    """What an action does on the map before it rolls. With `forzar`, an actor who is too far stays where they are."""
    if not (reach := reach_of(world, command)):
        return world, ()
    id = command.actor
    path = _walk_up(world, command, reach if reach.close else replace(reach, targets=()))[0]
    hidden = board_of(world).tokens[id].hidden and command.secret
    sight = Sight.GM if hidden and world[id].npc else sight_of(world, path)
    said = note("map.walks_up", id, sight, distance=metres(span_of(world, id, length(path))), square=str(path[-1]))
    world = walk(world, id, path, hidden=hidden)
    return hurry(world, id) if reach.hurried else world, (said,) * (len(path) > 1)


def distance_between(world: World[Any], author: Author, one: str, other: str) -> int | None:
    """In centimetres. None unless the author sees both on the map."""
    here, there = square_of(world, one), square_of(world, other)
    if not (here and there and sees_token(world, author, one) and sees_token(world, author, other)):
        return None
    return board_of(world).grid.distance(here, there)


def map_part(world: World[Any], roll: RollContext, name: Words, value: int) -> Part:
    """A modifier that comes from the map. It is the GM's alone if it would tell where someone hides."""
    in_view = all(board_of(world).is_in_view(id) for id in (roll.actor, roll.target) if id)
    secret = not in_view and roll.command is not None and roll.command.author.gm
    return Part(name, value, GM, private=True) if secret else Part(name, value)


def cover(world: World[Any], roll: RollContext) -> Iterator[Part]:
    command = roll.command
    if roll.purpose is not Purpose.ATTACK or not command or not roll.target:
        return
    reach, here, there = reach_of(world, command), square_of(world, roll.actor), square_of(world, roll.target)
    if reach and not reach.close and here and there and grid_for(world, command.author).has_cover(there, against=here):
        yield map_part(world, roll, COVER, COVER_PENALTY)


def next_to(world: World[Any], command: Command) -> Reach:
    """The reach of a verb that is done to its subject by hand."""
    return Reach((command.subject.id,), close=True)

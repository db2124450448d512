"""Distance in play: how far someone may walk, and whether an action reaches its target.

A player plans over the uncovered squares alone, and over the tokens as they are shown, so no refusal tells a secret.
An action at someone who is not where its author sees them goes ahead, and finds nobody.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from rules.board import Board, Reach, Token, metres
from rules.dice import Dice
from rules.grid import LONGEST_WALK, METRE, Grid, Path, Square, length
from rules.hindrances import cannot_move, is_stuck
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


def square_for(world: World[Any], author: Author, id: str) -> Square | None:
    """Where this author takes a character to be. Out of sight looks the same as off the map."""
    square = square_of(world, id)
    return square if not square or author.controls(id) else board_of(world).shown_at(id)


def is_elsewhere(world: World[Any], author: Author, id: str) -> bool:
    return square_for(world, author, id) != square_of(world, id)


def is_in_plain_view(world: World[Any], author: Author, id: str) -> bool:
    """Whether a player sees this token. For the GM, whether all the players do."""
    met = id not in world.strangers if author.gm else id in author.knows and id in world.cast_ids
    return met and board_of(world).is_in_view(id)


def without_unseen(world: World[S], author: Author) -> World[S]:
    """The world with the tokens as this author sees them. Never store it."""
    if not world.board or author.gm:
        return world
    placed, seen = world.board.tokens, {}
    for id, token in placed.items():
        if id in author.knows and id in world.cast_ids and (square := square_for(world, author, id)):
            seen[id] = token if author.controls(id) or not token.hidden else Token(square)
    return world if seen == placed else replace(world, board=replace(world.board, tokens=seen))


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


def check_walk(world: World[Any], command: Command, path: Path, *, hurried: bool = False) -> Refusal | None:
    id = command.actor
    if len(path) > 1 and is_stuck(world, id):
        return cannot_move(world, command)
    left = halves_left(world, id, hurried=hurried)
    if left is None or length(path) <= left:
        return None
    needed = metres(span_of(world, id, length(path)))
    return refusal("map.too_far", who=Ref(id), needed=needed, left=metres(span_of(world, id, left)))


def check_in_sight(world: World[Any], command: Command, id: str) -> Refusal | None:
    """Whether the author may plan from, or to, the square of this character."""
    square = square_for(world, command.author, id)
    if not square:
        return refusal("map.not_placed" if command.author.controls(id) else "map.unseen", who=Ref(id))
    fogged = not command.author.gm and board_of(world).is_covered(square)
    return refusal("map.in_the_fog", who=Ref(id)) if fogged else None


def check_way(path: Path | None, id: str, target: Ref | str) -> Refusal | None:
    if path is None:
        return refusal("map.no_way", who=Ref(id), target=target)
    return None if path else refusal("map.too_winding", who=Ref(id), target=target, limit=LONGEST_WALK)


def walk(world: World[S], id: str, path: Path, *, secret: bool) -> World[S]:
    board = board_of(world)
    walked = board.tokens[id].walked + length(path) if world.fight else 0
    return replace(world, board=board.moved(id, path[-1], secret=secret, walked=walked, trail=path))


def hurry(world: World[S], id: str) -> World[S]:
    """Double this round's movement."""
    if not (world.board and world.fight and id in world.board.tokens):
        return world
    return replace(world, board=world.board.put(id, replace(world.board.tokens[id], hurried=True)))


def sight_of(world: World[Any], path: Path) -> Sight:
    """Who may read of a walk. The length of one that passes under the fog would tell what lies there."""
    return Sight.GM if any(map(board_of(world).is_covered, path)) else Sight.ALL


def _wanted(world: World[Any], command: Command) -> Reach | None:
    reach = command.verb.reach(world, command) if command.verb.reach and square_of(world, command.actor_id) else None
    return reach and replace(reach, targets=tuple(one for one in reach.targets if one != command.actor))


def reach_of(world: World[Any], command: Command) -> Reach | None:
    """What the command asks of the map, leaving out whomever its author does not see on it."""
    reach = _wanted(world, command)
    return reach and replace(reach, targets=tuple(one for one in reach.targets if _place(world, command, one)))


def missed(world: World[Any], command: Command) -> list[str]:
    """The targets, if the action is lost because they are not where its author sees them."""
    if not (reach := _wanted(world, command)):
        return []
    gone = [one for one in reach.targets if isinstance(one, str) and is_elsewhere(world, command.author, one)]
    return gone if reach.close or len(gone) == len(reach.targets) else []


def warning(world: World[Any], command: Command) -> Refusal | None:
    """The same for a target who is off the map as for one who is out of sight on it."""
    reach = None if command.author.gm else _wanted(world, command)
    for one in reach.targets if reach else ():
        if isinstance(one, str) and not command.author.controls(one) and not _place(world, command, one):
            return refusal("map.may_miss", who=Ref(one))
    return None


def _place(world: World[Any], command: Command, target: str | Square) -> Square | None:
    return target if isinstance(target, Square) else square_for(world, command.author, target)


def _named(target: str | Square) -> Ref | str:
    return str(target) if isinstance(target, Square) else Ref(target)


def check_reach(world: World[Any], command: Command, *, standing: bool = False) -> Refusal | None:
    """With `standing`, the actor may not walk up: in a declared round nobody moves before their initiative."""
    reach = None if command.forced else reach_of(world, command)
    if not reach or not reach.targets:
        return None
    for id in (command.actor, *reach.targets):
        if isinstance(id, str) and (reason := check_in_sight(world, command, id)):
            return reason
    if reach.close:
        path, reason = _walk_up(world, command, reach)
        early = standing and len(path) > 1
        return (
            refusal("map.not_yet_there", who=Ref(command.actor), target=_named(reach.targets[0])) if early else reason
        )
    return next(filter(None, (_check_shot(world, command, reach, target) for target in reach.targets)), None)


def _check_shot(world: World[Any], command: Command, reach: Reach, target: str | Square) -> Refusal | None:
    grid, here = grid_for(world, command.author), square_of(world, command.actor)
    there = _place(world, command, target)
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
        there = _place(world, command, target)
        assert there
        way = grid.way(path[-1], there, beside=True) if there in grid else None
        if not way:
            return (here,), check_way(way, id, _named(target))
        if place and len(way) > 1:
            return (here,), refusal("map.apart", who=Ref(id), target=_named(target))
        path += way[1:]
    reason = check_walk(world, command, path, hurried=reach.hurried)
    return ((here,), reason) if reason else (path, None)


def carry_out(
    world: World[S], command: Command, dice: Dice, instead: Callable[..., tuple[World[S], Result]] | None = None
) -> tuple[World[S], Result]:
    """A verb's `resolve`, or what happens `instead`, with all that it does on the map."""
    if not world.board:
        return command.verb.resolve(world, command, dice)
    there, walked = _approach(world, command)
    after, result = (instead or command.verb.resolve)(there, command, dice)
    was, now = (one.fight.round if one.fight else 0 for one in (world, after))
    if was != now:
        after = replace(after, board=board_of(after).rested())
    mapped = was != now or _squares(world) != _squares(after)
    return after, replace(result, gist=(*result.gist, *walked), mapped=mapped)


def _squares(world: World[Any]) -> dict[str, object]:
    return {id: (token.square, token.hidden, token.last_seen) for id, token in board_of(world).tokens.items()}


def _approach(world: World[S], command: Command) -> tuple[World[S], tuple[Note, ...]]:
    """What an action does on the map before it rolls. With `forzar`, an actor who is too far stays where they are."""
    if not (reach := reach_of(world, command)):
        return world, ()
    id = command.actor
    path = _walk_up(world, command, reach if reach.close else replace(reach, targets=()))[0]
    hidden = command.secret and (board_of(world).tokens[id].hidden or len(path) > 1)
    sight = Sight.GM if hidden and world[id].npc else sight_of(world, path)
    said = note("map.walks_up", id, sight, distance=metres(span_of(world, id, length(path))), square=str(path[-1]))
    world = walk(world, id, path, secret=hidden)
    return hurry(world, id) if reach.hurried else world, (said,) * (len(path) > 1)


def find_nobody(world: World[S], command: Command, gone: list[str]) -> tuple[World[S], Result]:
    """Whoever reads of it sees that they are not there, so their tokens go from where they were last seen."""
    board = board_of(world)
    for id in () if command.secret else gone:
        board = board.put(id, replace(board.tokens[id], last_seen=None))
    return replace(world, board=board), Result(note("map.finds_nobody", command.actor, targets=tuple(map(Ref, gone))))


def distance_between(world: World[Any], author: Author, one: str, other: str) -> int | None:
    """In centimetres. None unless the author sees both on the map."""
    here, there = square_for(world, author, one), square_for(world, author, other)
    return board_of(world).grid.distance(here, there) if here and there else None


def map_part(world: World[Any], roll: RollContext, name: Words, value: int) -> Part:
    """A modifier that comes from the map. It is the GM's alone if it would tell where someone hides."""
    in_view = all(board_of(world).is_in_view(id) for id in (roll.actor, roll.target) if id)
    secret = not in_view and roll.command is not None and roll.command.author.gm
    return Part(name, value, GM, private=True) if secret else Part(name, value)


def cover(world: World[Any], roll: RollContext) -> Iterator[Part]:
    reach = reach_of(world, roll.command) if roll.purpose is Purpose.ATTACK and roll.command else None
    if reach and reach.targets and not reach.close:
        yield from cover_part(world, roll, COVER_PENALTY)


def cover_part(world: World[Any], roll: RollContext, value: int) -> Iterator[Part]:
    here, there = square_of(world, roll.actor), square_of(world, roll.target)
    if value and here and there and board_of(world).grid.has_cover(there, against=here):
        yield map_part(world, roll, COVER, value)


def next_to(world: World[Any], command: Command) -> Reach:
    """The reach of a verb that is done to its subject by hand."""
    return Reach((command.subject.id,), close=True)

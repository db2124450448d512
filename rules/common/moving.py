"""`[mover]` and `[colocar]`."""

import re
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any, TypeVar

from rules import bearing, reach
from rules.board import metres
from rules.dice import Dice
from rules.grid import Path, Square, half_steps, length
from rules.refusals import Refusal, Refused, refusal, refused
from rules.results import Note, Ref, Result, Sight, note
from rules.tags.names import Named
from rules.tags.places import OFF, TOWARDS, Destination, Heading, SquareOrOff, square_in
from rules.tags.verbs import Clause, Command, GmVerb, Verb
from rules.tags.vocabulary import after_keyword
from rules.tags.who import Someone
from rules.words import Words
from rules.world import Author, World

S = TypeVar("S")

WHERE: Clause[Square | None] = Clause("where", None, SquareOrOff(), required=True)
_WHERE_WITH_NO_COMMA = re.compile(
    rf"(.+) (?:(?:en|a|at|on|to) ([a-z]{{1,2}}[0-9]+)|({OFF.es}|{OFF.en}))", re.IGNORECASE
)


def is_destination(subject: str) -> bool:
    return bool(square_in(subject) or after_keyword(subject, TOWARDS))


def _route(world: World[Any], command: Command, *, hurried: bool) -> Path:
    """Raises Refused."""
    id, wanted = command.actor, command.subject
    here, there = _seen_square(world, command, id), _goal(world, command)
    grid = reach.grid_for(world, command.author)
    target = Ref(wanted.id) if isinstance(wanted, Named) else str(there)
    if command.author.gm and there not in grid:
        raise refused("map.off_the_edge", square=target, last=str(Square(grid.columns - 1, grid.rows - 1)))
    path = grid.way(here, there, beside=isinstance(wanted, Named))
    if command.forced:
        return path or (here, there)
    if reason := reach.check_way(path, id, target):
        raise Refused(reason)
    assert path
    if not isinstance(wanted, Square) and (left := reach.halves_left(world, id, hurried=hurried)) is not None:
        # Each step takes at least one half square, so the rest of a long way need not be measured.
        steps = sum(so_far <= left for so_far in accumulate(half_steps(*step) for step in pairwise(path[: left + 1])))
        # With not even a step left, the whole way is kept, for the refusal to tell its length.
        path = path[: steps + 1] if steps else path
    if reason := reach.check_walk(world, command, path, hurried=hurried):
        raise Refused(reason)
    return path


def _goal(world: World[Any], command: Command) -> Square:
    wanted = command.subject
    if isinstance(wanted, Named):
        if wanted.id == command.actor:
            raise refused("oneself")
        return _seen_square(world, command, wanted.id)
    square: Square = wanted.square if isinstance(wanted, Heading) else wanted
    return square


def _seen_square(world: World[Any], command: Command, id: str) -> Square:
    if not world.board:
        raise refused("map.none")
    if reason := reach.check_in_sight(world, command, id):
        raise Refused(reason)
    square = reach.square_for(world, command.author, id)
    assert square
    return square


def check_move(world: World[Any], command: Command, *, hurried: bool = False) -> Refusal | None:
    try:
        _route(world, command, hurried=hurried)
    except Refused as error:
        return error.refusal
    return None


def move(world: World[S], command: Command, code: str) -> tuple[World[S], Result]:
    """Walk, and title the card with one of the notes `code`, `code.to` and `code.towards`."""
    id = command.actor
    path = _route(world, command, hurried=False)
    square, distance = str(path[-1]), metres(reach.span_of(world, id, length(path)))
    gist = note("map.as_far_as", id, reach.sight_of(world, path), distance=distance, square=square)
    if isinstance(command.subject, Named):
        title = note(f"{code}.towards", id, target=Ref(command.subject.id))
    elif reach.board_of(world).is_covered(path[-1]):
        title = note(code, id)
    else:
        title, gist = note(f"{code}.to", id, square=square), note("map.distance", id, gist.sight, distance=distance)
    world = reach.walk(world, id, path, secret=command.secret)
    return world, Result(title, (gist,), _what_is_left(world, id))


def _what_is_left(world: World[Any], id: str) -> tuple[Note, ...]:
    known = bearing.as_known_to(world, Author(plays=frozenset({id})))
    if (left := reach.halves_left(known, id)) is None:
        return ()
    # Only for its player, since Speed may have secret modifiers.
    return (replace(note("map.left", id, distance=metres(reach.span_of(world, id, left))), among=(id,)),)


def _check_place(world: World[Any], command: Command) -> Refusal | None:
    if not world.board:
        return refusal("map.none")
    grid, square = world.board.grid, command[WHERE]
    if not square:
        if (id := command.subject.id) not in world.board.tokens:
            return refusal("map.not_placed", who=Ref(id))
        would_vanish = command.secret and id not in world.board.unmet and world.board.shown_at(id)
        return refusal("map.would_vanish", who=Ref(id)) if would_vanish else None
    last = str(Square(grid.columns - 1, grid.rows - 1))
    return None if square in grid else refusal("map.off_the_edge", square=str(square), last=last)


def _place(world: World[S], command: Command, dice: Dice) -> tuple[World[S], Result]:
    board, id, square = reach.board_of(world), command.subject.id, command[WHERE]
    if not square:
        return replace(world, board=board.put(id, None)), Result(note("map.leaves", id))
    result = Result(note("map.placed", id, square=str(square)))
    if board.is_covered(square):
        result = Result(note("map.leaves", id), (note("map.placed", id, Sight.GM, square=str(square)),))
    return replace(world, board=board.moved(id, square, secret=command.secret, trail=())), result


def _with_its_comma(subject: str) -> list[str]:
    found = _WHERE_WITH_NO_COMMA.fullmatch(subject)
    return [found[1], found[2] or found[3]] if found else [subject]


MOVE = Verb(
    "move",
    Words("mover", "move", ("moverse", "muevo", "mueve")),
    check_move,
    lambda world, command, dice: move(world, command, "map.moves"),
    subject=Destination(),
    example=Words("mover D4", "move D4"),
    movement=True,
    needs_map=True,
)
PLACE = GmVerb(
    "place",
    Words("colocar", "place"),
    _check_place,
    _place,
    subject=Someone(),
    clauses=(WHERE,),
    example=Words("colocar Matón, D4", "place Matón, D4"),
    unpack=_with_its_comma,
    needs_map=True,
)
VERBS = (MOVE, PLACE)

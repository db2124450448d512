"""`sobre D4, radio 3`: a power that takes everyone around a square, or around someone."""

from typing import Any, NamedTuple

from rules import limits, reach
from rules.board import Reach, metres
from rules.grid import METRE, Square
from rules.refusals import Refusal, refusal
from rules.results import Note, Ref, Sight, note
from rules.tags.kinds import Number
from rules.tags.places import Spot, WhoOrWhere
from rules.tags.verbs import Clause, Command
from rules.tags.who import Group
from rules.words import Words
from rules.world import World

ON: Clause[Group] = Clause("targets", Words("sobre", "on"), WhoOrWhere(), usual=True)
RADIUS: Clause[int] = Clause(
    "radius",
    Words("radio", "radius"),
    Number(0, limits.NUMBER),
    needs_map=True,
    bare=r"(?:radio|radius) (?:de |of )?([0-9]+) ?(?:m|metros?|metres?|meters?)",
)


class Caught(NamedTuple):
    seen: list[str]
    # Those whom the players cannot see there. They count towards no limit, and only the GM reads what befalls them.
    unseen: list[str]


def is_area(command: Command) -> bool:
    return command.has(RADIUS) or any(isinstance(on, Spot) for on in command.all(ON))


def _centre(world: World[Any], command: Command) -> Square | None:
    on = command[ON]
    return on.square if isinstance(on, Spot) else reach.square_for(world, command.author, on.named[0].id)


def check_area(world: World[Any], command: Command) -> Refusal | None:
    if not is_area(command):
        return None
    if not world.board:
        return refusal("map.none")
    on = command.get(ON)
    if not on or on.everyone or len(on.named) + isinstance(on, Spot) != 1:
        return refusal("map.one_centre")
    if not isinstance(on, Spot):
        return reach.check_in_sight(world, command, on.named[0].id)
    assert on.square
    known = on.square in world.board.grid if command.author.gm else not world.board.is_covered(on.square)
    return None if known else refusal("map.no_sight", who=Ref(command.actor), target=str(on.square))


def caught(world: World[Any], command: Command) -> Caught:
    """A use's targets: those that it names, or else the living who are within its radius."""
    if not is_area(command):
        return Caught(_still_there(world, command) if command.has(ON) else [], [])
    board, centre, found = reach.board_of(world), _centre(world, command), Caught([], [])
    assert centre
    for id in (id for id in world.characters if id in board.tokens and not world.system.is_dead(world[id])):
        if board.grid.distance(centre, board.tokens[id].square) <= (command.get(RADIUS) or 0) * METRE:
            named = id in (command.actor, *(one.id for one in command[ON].named))
            (found.seen if named or reach.is_in_plain_view(world, command.author, id) else found.unseen).append(id)
    return found


def _still_there(world: World[Any], command: Command) -> list[str]:
    """An entry with a range passes over whoever is out of sight. If all are, `reach.missed` sees to it."""
    named = [one.id for one in command[ON].of(world)]
    if not reach.reach_of(world, command):
        return named
    return [id for id in named if not reach.is_elsewhere(world, command.author, id)] or named


def area_notes(world: World[Any], command: Command) -> list[Note]:
    if not is_area(command) or not (centre := _centre(world, command)):
        return []
    sight = Sight.GM if reach.board_of(world).is_covered(centre) else Sight.ALL
    radius = command.get(RADIUS) or 0
    return [note("map.area" if radius else "map.spot", sight=sight, square=str(centre), radius=metres(radius * METRE))]


def reach_of_use(world: World[Any], command: Command) -> Reach | None:
    """An entry with no range works at any distance, and needs no sight."""
    most, on = command.subject.range, command.get(ON)
    if most is None or on is None:
        return None
    centre = _centre(world, command) if is_area(command) and (isinstance(on, Spot) or on.named) else None
    targets = (centre,) if centre else tuple(one.id for one in on.of(world))
    return Reach(targets, close=most <= 1, range=most)

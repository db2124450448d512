"""The crowd's orders as the lines of a form, and as the tags of a post."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from posts.fights.crowd.moves import Move
from posts.fights.crowd.proposals import Crowd, FighterOrder
from rules.refusals import Refused, refused
from rules.results import Ref
from rules.tags.reading import read_tag
from rules.tags.writing import write_tag


@dataclass(frozen=True)
class Line:
    """Those who do the same to the same target."""

    orders: Sequence[FighterOrder]
    # What all of them can do.
    moves: Sequence[Move]


def _alike(orders: Iterable[FighterOrder]) -> list[list[FighterOrder]]:
    found: dict[tuple[Move, str, str], list[FighterOrder]] = {}
    for order in orders:
        found.setdefault((order.move, order.target if order.move.needs_target else "", order.extra), []).append(order)
    return list(found.values())


def lines_of(crowd: Crowd, orders: Iterable[FighterOrder]) -> list[Line]:
    def shared(group: list[FighterOrder]) -> list[Move]:
        return [move for move in crowd.moves[group[0].actor] if all(move in crowd.moves[one.actor] for one in group)]

    return [Line(group, shared(group)) for group in _alike(orders)]


def tags_of(crowd: Crowd, orders: Sequence[FighterOrder]) -> str:
    """One paragraph for each line, so that its cards fold. Raises Refused."""
    if not (acting := [order for order in orders if order.move.tags]):
        raise refused("crowd.nobody")
    in_turn = crowd.world.option("strict_order") and not (crowd.world.fight and crowd.world.fight.declared)
    paragraphs = []
    # In strict order nobody may go ahead of their place. Neighbours who do the same still fold.
    for group in [acting] if in_turn else _alike(acting):
        written = [_written(crowd, order) for order in group]
        rows = written if in_turn else zip_longest(*written, fillvalue="")
        paragraphs.append(" ".join(tag for row in rows for tag in row))
    return "\n\n".join(paragraphs)


def _written(crowd: Crowd, order: FighterOrder) -> list[str]:
    if order.move.needs_target and order.target not in crowd.world.cast_ids:
        raise refused("crowd.no_target", who=Ref(order.actor))
    first, *rest = order.move.filled_in(order.actor, order.target)
    tags = [", ".join(filter(None, (first, order.extra))), *rest]
    return [f"[{_with_names(crowd, f'{tag}, como #{order.actor}')}]" for tag in tags]


def _with_names(crowd: Crowd, exact: str) -> str:
    """The tag as a person would write it, unless a name would then be misread."""
    command = read_tag(exact, crowd.names)
    with suppress(Refused):
        if read_tag(natural := write_tag(command, crowd.context.language), crowd.names) == command:
            return natural
    return exact

"""`[tiempo 3 días]`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rules.common.clauses import check_all_alive, refs
from rules.common.danger import doubt_losses
from rules.common.turns import not_fighting_elsewhere
from rules.dice import Dice
from rules.refusals import Refusal, refusal
from rules.results import Line, Note, Result, note
from rules.tags.kinds import Span, span_words
from rules.tags.verbs import Clause, Command, GmVerb, Verb
from rules.tags.who import Group, Who
from rules.words import Words
from rules.world import World

S = TypeVar("S")

FOR: Clause[Group] = Clause("for", Words("para", "for"), Who())


def _check(world: World[Any], command: Command) -> Refusal | None:
    if world.fight and not command.forced:
        return refusal("fight.running")
    return check_all_alive(world, command[FOR]) if command.has(FOR) else None


def those_resting(world: World[Any], command: Command) -> tuple[Sequence[str], Sequence[Note]]:
    return not_fighting_elsewhere(world, command[FOR].of(world) if command.has(FOR) else world.living)


def time_verb(
    rest: Callable[[World[S], str, int, Dice], tuple[World[S], Sequence[Line]]],
    news: Callable[[World[S], World[S]], tuple[Note, ...]] = lambda before, after: (),
    prognosis: Callable[[World[S], str], Sequence[Note]] = lambda world, id: (),
) -> Verb:
    """`rest` plays a number of minutes out for one living character, and `news` sums up what it all changed.

    `prognosis` says how long a character needs to recover.
    """

    def advice(world: World[S]) -> list[Note]:
        return [said for id in not_fighting_elsewhere(world, world.living)[0] for said in prognosis(world, id)]

    def resolve(world: World[S], command: Command, dice: Dice) -> tuple[World[S], Result]:
        before, group = world, command.get(FOR)
        span = span_words(command.subject)
        title = note("time.for", span=span, targets=refs(world, group)) if group else note("time", span=span)
        ids, notes = those_resting(world, command)
        lines: list[Line] = [*notes]
        for id in ids:
            world, happened = rest(world, id, command.subject, dice)
            lines += happened
        # Everyone sees the scene's clock, so time that passes in secret or for a few does not move it.
        if not group and not command.secret:
            world = replace(world, elapsed=world.elapsed + command.subject)
        return world, Result(title, news(before, world), tuple(lines))

    return GmVerb(
        "time",
        Words("tiempo", "time"),
        _check,
        resolve,
        subject=Span(),
        clauses=(FOR,),
        example=Words("tiempo 3 días", "time 3 days"),
        doubt=doubt_losses,
        advice=advice,
    )

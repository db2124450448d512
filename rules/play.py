"""Carrying out a post's tags: refuse first, then roll."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from rules.common import declared
from rules.dice import Dice, HighDice, LowDice
from rules.refusals import Refusal, Refused, refusal
from rules.results import ASIDE, DECLARATION, Note, Ref, Result, note
from rules.tags.verbs import BLIND, FORCE, HIDDEN, Order, Verb
from rules.world import Declaration, PastRoll, World


@dataclass(frozen=True)
class Step:
    order: Order
    before: World[Any]
    after: World[Any]
    result: Result
    # What it set off before itself, each for the post of a declaration: the round's actions, or a withdrawal.
    first: tuple["Step", ...] = ()


@dataclass(frozen=True)
class DryRun:
    """One tag, tried with the worst and the best dice. Its results are never shown."""

    low: Step
    # Few callers need it, and it is the slow one: the best dice roll again up to the limit.
    try_high: Callable[[], Step]

    @property
    def high(self) -> Step:
        return self.try_high()

    @property
    def refusal(self) -> Refusal | None:
        """Only what no die could change refuses a post."""
        reason = self.low.result.no_effect
        return reason if reason and self.high.result.no_effect else None

    @property
    def declares(self) -> bool:
        return self.low.result.verb == DECLARATION

    @property
    def doubt(self) -> Refusal | None:
        order, start = self.low.order, self.low
        if order.verb.ends_round and start.first:
            start = start.first[0]
        return order.verb.doubt(start.before, order) if order.verb.doubt else None

    @property
    def warning(self) -> Refusal | None:
        order, world = self.low.order, self.low.before
        return order.verb.warning(world, order) if order.verb.warning and not world.flashback else None


def dry_run(world: World[Any], orders: Sequence[Order]) -> list[DryRun]:
    with_the_best = cache(lambda: play(world, orders, HighDice()))

    def high(place: int) -> Step:
        return with_the_best()[place]

    return [DryRun(low, partial(high, place)) for place, low in enumerate(play(world, orders, LowDice()))]


def play(world: World[Any], orders: Sequence[Order], dice: Dice) -> list[Step]:
    """Each tag sees what the ones before it did. One that has become impossible has no effect."""
    steps = []
    for order in orders:
        steps.append(_step(world, order, dice))
        world = _remembering(steps[-1])
    return steps


def _step(world: World[Any], order: Order, dice: Dice) -> Step:
    if reason := check(world, order):
        return _no_effect(world, order, reason)
    if declared.must_wait(world, order):
        return _declaring(world, order)
    first = tuple(declared_actions(world, order, lambda *_: dice)) if order.verb.ends_round else ()
    world = _remembering(first[-1]) if first else world
    after, result = order.verb.resolve(world, order, dice)
    if world.flashback:
        result = replace(result, flashback=True, offers=tuple(offer for offer in result.offers if offer.to))
    return Step(order, world, after, _signed(result, order), first)


def _no_effect(world: World[Any], order: Order, reason: Refusal) -> Step:
    result = Result(note("no_effect", order.actor_id, word=order.verb.words), no_effect=reason)
    return Step(order, world, world, _signed(result, order))


def _declaring(world: World[Any], order: Order) -> Step:
    first = []
    replaced = declared.replaced_by(world, order)
    if any(earlier.fresh for earlier in replaced):
        return _no_effect(world, order, refusal("declared.twice", who=Ref(order.actor)))
    for earlier in replaced:
        withdrawing = _following(order, order, earlier, "withdrawn")
        first.append(_aside(withdrawing, world, declared.without(world, earlier), note("declared.replaced")))
        world = first[-1].after
    after, result = declared.declare(world, order)
    return Step(order, world, after, replace(_signed(result, order), verb=result.verb), tuple(first))


def declared_actions(world: World[Any], ending: Order, dice_for: Callable[[World[Any], Order], Dice]) -> Iterator[Step]:
    """Stances first, then the rest, each in order of initiative."""
    due: list[tuple[Declaration, Order]] = []
    for declaration in declared.in_order_of_play(world):
        try:
            due.append((declaration, declared.order_of(world, declaration)))
        except Refused:
            stale = Order(ending.verb, declaration.author, declaration.actor)
            after = declared.without(world, declaration)
            result = Result(note("declared.stale", declaration.actor), no_effect=refusal("declared.stale"))
            yield Step(_following(ending, stale, declaration, "action"), world, after, result)
            world = after
    for declaration, order in due:
        if order.verb.opening and not check(world, order) and (opened := order.verb.opening(world, order)):
            yield _aside(_following(ending, order, declaration, "opening"), world, *opened)
            world = opened[0]
    for declaration, order in sorted(due, key=lambda pair: not pair[1].verb.stance):
        action = _following(ending, order, declaration, "action")
        step = _step(declared.without(world, declaration), action, dice_for(world, action))
        rulings = (*step.result.rulings, *[declared.ADJUSTED] * declaration.adjusted)
        yield replace(step, before=world, result=replace(step.result, rulings=rulings))
        world = _remembering(step)


def _following(cause: Order, order: Order, declaration: Declaration, part: str) -> Order:
    """Its event needs a key, and the engine makes up nothing at random."""
    key = hashlib.sha256(f"{cause.key} {declaration.event} {part}".encode()).hexdigest()[: len(cause.key)]
    return replace(order, key=key, follows=declaration.event)


def _aside(order: Order, before: World[Any], after: World[Any], title: Note) -> Step:
    return Step(order, before, after, Result(title, verb=ASIDE, actor=order.actor_id))


def check(world: World[Any], order: Order) -> Refusal | None:
    if order.actor_id:
        actor = world[order.actor_id]
        if (actor.seized or actor.npc) and not order.author.gm:
            return refusal("actor.seized", who=Ref(actor.id))
        if reason := barred_by_death(world, order.verb, actor.id):
            return reason
    return order.verb.check(world, order)


def barred_by_death(world: World[Any], verb: Verb, id: str) -> Refusal | None:
    return refusal("dead", who=Ref(id)) if world.system.is_dead(world[id]) and not verb.even_dead else None


def _signed(result: Result, order: Order) -> Result:
    rulings = tuple(
        clause.words
        for clause in order.values
        if clause.words and (clause is FORCE or (clause.ruling and not order.author.gm))
    )
    return replace(
        result,
        verb=order.verb.key,
        actor=order.actor_id,
        label=result.label or order.label,
        rulings=result.rulings + rulings,
        hidden=order.has(HIDDEN),
        automatic=order.automatic,
    )


def _remembering(step: Step) -> World[Any]:
    world, order, result = step.after, step.order, step.result
    rolls = tuple(
        PastRoll(order.key, index, roll, result.label, blind=order.has(BLIND))
        for index, roll in enumerate(result.rolls)
        if roll.remembered
    )
    return replace(world, past=world.past + rolls) if rolls else world

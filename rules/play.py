"""Carrying out a post's tags: refuse first, then roll."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.dice import Dice, HighDice, LowDice
from rules.refusals import Refusal, refusal
from rules.results import Ref, Result, note
from rules.tags.verbs import BLIND, FORCE, HIDDEN, Order
from rules.world import PastRoll, World


@dataclass(frozen=True)
class Step:
    order: Order
    before: World[Any]
    after: World[Any]
    result: Result


@dataclass(frozen=True)
class DryRun:
    """One tag, tried with the worst and the best dice. Its results are never shown."""

    low: Step
    high: Step

    @property
    def refusal(self) -> Refusal | None:
        """Only what no die could change refuses a post."""
        return self.low.result.no_effect if self.high.result.no_effect else None

    @property
    def doubt(self) -> Refusal | None:
        order = self.low.order
        return order.verb.doubt(self.low.before, order) if order.verb.doubt else None


def dry_run(world: World[Any], orders: Sequence[Order]) -> list[DryRun]:
    low, high = play(world, orders, LowDice()), play(world, orders, HighDice())
    return [DryRun(*steps) for steps in zip(low, high, strict=True)]


def play(world: World[Any], orders: Sequence[Order], dice: Dice) -> list[Step]:
    """Each tag sees what the ones before it did. One that has become impossible has no effect."""
    steps = []
    for order in orders:
        if reason := check(world, order):
            after, result = world, Result(note("no_effect", order.actor_id, word=order.verb.words), no_effect=reason)
        else:
            after, result = order.verb.resolve(world, order, dice)
        result = _signed(result, order)
        steps.append(Step(order, world, after, result))
        world = _remembering(after, order, result)
    return steps


def check(world: World[Any], order: Order) -> Refusal | None:
    if order.actor_id:
        actor = world[order.actor_id]
        if (actor.seized or actor.npc) and not order.author.gm:
            return refusal("actor.seized", who=Ref(actor.id))
        if world.system.is_dead(actor) and not order.verb.even_dead:
            return refusal("dead", who=Ref(actor.id))
    return order.verb.check(world, order)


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
    )


def _remembering(world: World[Any], order: Order, result: Result) -> World[Any]:
    rolls = tuple(
        PastRoll(order.key, index, roll, result.label, blind=order.has(BLIND))
        for index, roll in enumerate(result.rolls)
        if roll.remembered
    )
    return replace(world, past=world.past + rolls) if rolls else world

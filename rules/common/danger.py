"""Asking the GM before the clock kills someone."""

from collections.abc import Iterator
from typing import Any

from rules.dice import HighDice, LowDice
from rules.refusals import Refusal, refusal
from rules.results import Ref
from rules.tags.verbs import Order
from rules.world import World


def doubt_losses(world: World[Any], order: Order) -> Refusal | None:
    """Who could die of it, or be lost for good, with the worst or the best dice."""
    if order.verb.check(world, order):
        return None
    ends = [order.verb.resolve(world, order, dice)[0] for dice in (LowDice(), HighDice())]
    at_risk = dict.fromkeys(id for after in ends for id in _lost(world, after))
    return refusal("doubt.deadly", targets=tuple(map(Ref, at_risk))) if at_risk else None


def _lost(before: World[Any], after: World[Any]) -> Iterator[str]:
    for character in before.living:
        now, system = after[character.id], before.system
        if system.is_dead(now) or (system.is_lost(now) and not system.is_lost(character)):
            yield character.id

"""Asking the GM to let through a tag that was refused for when, or whether, someone may act."""

from dataclasses import replace

from rules.dice import LowDice
from rules.play import DryRun, Step, play
from rules.results import Offer, Result, note
from rules.tags.names import Named
from rules.tags.verbs import AS, FORCE, HIDDEN, Order
from rules.tags.who import by_id
from rules.tags.writing import write_tag
from rules.words import Words

PLEA = "plea"


def can_plead(run: DryRun) -> bool:
    """Not for a revision: by the time the GM answers, it might mean another roll."""
    order = run.low.order
    if not run.refusal or order.author.gm or not order.actor_id:
        return False
    [forced] = play(run.low.before, [_forced(order)], LowDice())
    return not forced.result.no_effect and forced.result.revises is None


def plea(run: DryRun) -> Step:
    """A card that changes nothing, and offers the GM the same tag with `forzar`."""
    order, world = run.low.order, run.low.before
    forced = _forced(order)
    # By id, since it will be read with the GM's names, among which the player's might mean someone else.
    values = {clause: by_id(value) for clause, value in {**forced.values, AS: (Named(order.actor),)}.items()}
    # Its answer goes to this card's readers, which is all that hiding it meant.
    values.pop(HIDDEN, None)
    tag = write_tag(replace(forced, subject=by_id(order.subject), values=values), "es")
    what = Words(write_tag(order, "es"), write_tag(order, "en"))
    offer = Offer(None, tag, note("plea.offer", what=what))
    result = Result(note(PLEA, order.actor), offers=(offer,), readers=(order.actor,), verb=PLEA, actor=order.actor)
    return Step(order, world, world, result)


def _forced(order: Order) -> Order:
    return replace(order, values={**order.values, FORCE: (True,)})

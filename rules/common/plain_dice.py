"""`[tirada 2d6+3]`."""

from collections.abc import Sequence
from typing import Any

from rules import plain
from rules.common.clauses import ROLL
from rules.dice import Dice
from rules.results import Die, Figures, Result, Roll, note
from rules.tags.kinds import Choice
from rules.tags.names import Names
from rules.tags.verbs import MODIFIER, Acting, Order, Verb
from rules.words import Words
from rules.world import World


class Formula:
    widget = "text"
    expected = Words("unos dados, como 2d6+3", "dice, such as 2d6+3")

    def parse(self, text: str, names: Names[Any]) -> plain.Expression:
        return plain.parse(text)

    def write(self, value: plain.Expression, language: str) -> str:
        return str(value)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [Choice(dice) for dice in ("1d6", "2d6", "1d10", "1d20", "1d100")]


def _throw(world: World[Any], order: Order, dice: Dice) -> tuple[World[Any], Result]:
    throw = order.subject.throw(dice)
    formula = str(order.subject) + (f" {order.modifier:+}" if order.modifier else "")
    faces = tuple(
        Die(face.value, face.sides, counts=face.hit, extra=face.extra, dropped=face.dropped, fudge=face.fudge)
        for term in throw.terms
        for face in term.faces
    )
    total = throw.total + order.modifier
    successes = None if throw.successes is None else throw.successes + order.modifier
    roll = Roll(order.actor_id, faces, formula=formula, total=total, successes=successes, capped=throw.capped)
    gist = note("total", total=total) if successes is None else note("successes", count=successes)
    title = note("plain" if order.actor_id else "plain.nobody", order.actor_id, formula=formula)
    return world, Result(title, (gist,), (roll,), Figures.of(roll))


PLAIN_DICE = Verb(
    "plain",
    ROLL,
    check=lambda world, order: None,
    resolve=_throw,
    subject=Formula(),
    clauses=(MODIFIER,),
    acting=Acting.MAYBE,
    example=Words("tirada 2d6+3", "roll 2d6+3"),
    claims=plain.looks_like_dice,
    requestable=True,
)

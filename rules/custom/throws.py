"""Throwing the game's check, and reading its outcome."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from rules import limits, plain
from rules.book.formulas import Lookup, fill
from rules.common.checks import OPPOSING
from rules.common.plain_dice import thrown
from rules.custom.game import NAMES, Check, Verdict
from rules.dice import Dice
from rules.plain.expression import Group
from rules.results import Outcome, Part, Roll
from rules.words import Words

WORST_FIRST = tuple(Outcome)
FAILED = Verdict(None, Outcome.FAILURE)

_POOL = re.compile(r"\{([^{}]*)\}(?= ?[dD])")
_NO_DICE = re.compile(r"\b0 ?d[^\s+\-*/(),]*", re.IGNORECASE)


def expression_of(template: str, lookup: Lookup) -> plain.Expression:
    """Dice with their `{…}` filled in. A pool has from none to the most dice that a tag may throw. Raises Refused."""
    text = fill(_POOL.sub(rf"{{max(0, min({limits.DICE_A_TAG}, \1))}}", template), lookup)
    # In parentheses, a last `>=` counts dice even in a pool of one. Without them it would be a goal.
    root = plain.parse(f"({_NO_DICE.sub('0', text)})").root
    return plain.Expression(root.inner if isinstance(root, Group) else root)


@dataclass(frozen=True)
class Stakes:
    """All that decides a check before its dice fall."""

    check: Check
    dice: str
    value: int
    difficulty: int

    def lookup(self, total: int = 0, natural: int = 0) -> Lookup:
        values = {"value": self.value, "difficulty": self.difficulty, "total": total, "natural": natural}
        return lambda variable: values[NAMES[variable.name]]

    @property
    def expression(self) -> plain.Expression:
        return expression_of(self.dice, self.lookup())

    def verdict(self, total: int, natural: int) -> Verdict:
        lookup = self.lookup(total, natural)
        return next((one for one in self.check.verdicts if not one.when or one.when.value(lookup)), FAILED)

    def rank(self, total: int, natural: int) -> tuple[int, ...]:
        """Of two opposed rolls, the higher wins."""
        if self.check.opposed == "total":
            return (total,)
        verdict, rows = self.verdict(total, natural), (*self.check.verdicts, FAILED)
        if self.check.opposed == "order" and not verdict.outcome.passed:
            return ()  # or a blow that missed would land on whoever dodges worse
        return WORST_FIRST.index(verdict.outcome), -rows.index(verdict) * (self.check.opposed == "order"), self.value

    @classmethod
    def of(cls, check: Check, roll: Roll) -> "Stakes":
        return cls(check, roll.inputs["dice"], roll.inputs["value"], roll.inputs["difficulty"])


def natural_of(roll: Roll) -> int:
    return sum(die.face for die in roll.dice if not die.dropped)


def summed(roll: Roll, rest: Part) -> Roll:
    """The roll as its dice and one number, which `rest` names. A card can then keep that number from some readers."""
    natural = natural_of(roll)
    dice = [Part(Words("Dados", "Dice"), natural, from_dice=True)] if roll.dice else []
    number = replace(rest, value=(roll.total or 0) - natural)
    return replace(roll, formula="", successes=None, parts=(*dice, *[number] * bool(number.value or number.owner)))


def throw_check(roller: str | None, stakes: Stakes, parts: tuple[Part, ...], goal: Part | None, dice: Dice) -> Roll:
    roll = thrown(roller, stakes.expression, dice)
    total = roll.total or 0
    verdict = stakes.verdict(total, natural_of(roll))
    inputs = {"dice": stakes.dice, "value": stakes.value, "difficulty": stakes.difficulty}
    inputs["margin"] = stakes.value - total if stakes.check.rolls_under else total - stakes.difficulty
    return replace(roll, parts=parts, difficulty=goal, outcome=verdict.outcome, called=verdict.label, inputs=inputs)


def without_its_target(roll: Roll) -> Roll:
    """For a pool whose difficulty is secret: its formula, and the dice that count, would give that away."""
    formula = " + ".join(
        f"{count}d{sides}" for sides, count in Counter(die.sides for die in roll.dice if not die.extra).items()
    )
    return replace(roll, formula=formula or "0", dice=tuple(replace(die, counts=False) for die in roll.dice))


def opposed(check: Check, own: Roll, other: Roll) -> tuple[Roll, Roll]:
    """The first roll passes if it beats the second, whatever its own outcome was."""
    mine, theirs = (Stakes.of(check, roll).rank(roll.total or 0, natural_of(roll)) for roll in (own, other))
    margin = own.inputs["margin"] - other.inputs["margin"]
    outcome = Outcome.SUCCESS if mine > theirs else Outcome.FAILURE
    own = replace(own, outcome=outcome, called="", difficulty=None, inputs={**own.inputs, "margin": margin})
    return own, replace(other, purpose=OPPOSING, outcome=None, called="", difficulty=None)

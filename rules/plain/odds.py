"""The chance that a formula reaches its goal."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache, partial
from itertools import count
from typing import Any

from rules.plain.expression import OPERATIONS, Chain, Comparison, DiceTerm, Group, MinMax, Negative, Node, dice_terms

# About how many steps one formula's odds may take: a preview works them out at every pause in the typing.
STEPS = 30_000
# Explosions are followed until going on is rarer than one in this many.
RARE = 10_000


class _TooLarge(Exception):
    pass


@lru_cache(maxsize=256)
def chance(root: Node, goal: Comparison) -> Fraction | None:
    """Exact, but for the rarest explosions. None where that would take too long."""
    try:
        die = _Outcomes().of(root)
    except _TooLarge:
        return None
    found = Fraction(sum(ways for total, ways in die.items() if goal.holds(total)), die.denominator())
    # The explosions left out could still decide a roll that looks certain or hopeless.
    looks_settled = goal.number > die.max_outcome() or (goal.sign == "<=" and found == 1)
    return None if looks_settled and any(term.explodes for term in dice_terms(root)) else found


@lru_cache(maxsize=256)
def spread(root: Node) -> Mapping[int, int] | None:
    """The ways to each total, but for the rarest explosions. None where counting them would take too long."""
    try:
        return dict(_Outcomes().of(root).items())
    except _TooLarge:
        return None


class _Outcomes:
    """Builds icepool's die for a formula, within a budget of steps."""

    def __init__(self) -> None:
        import icepool  # type: ignore[import-untyped]

        self.icepool = icepool
        self.steps = STEPS

    def of(self, node: Node) -> Any:
        match node:
            case int():
                return self.icepool.Die([node])
            case DiceTerm():
                return self._term(node)
            case Negative(inner):
                return -self.of(inner)
            case Group(inner):
                return self.of(inner)
            case MinMax(_, choices):
                die = self.of(choices[0])
                for choice in choices[1:]:
                    die = self._combine(partial(_either, node), die, self.of(choice))
                return die
            case Chain(first, rest):
                die = self.of(first)
                for sign, operand in rest:
                    die = self._combine(OPERATIONS[sign], die, self.of(operand))
                return die

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _TooLarge

    def _combine(self, operation: Any, left: Any, right: Any) -> Any:
        # icepool takes several times longer over a pair here than in a sum of like dice.
        self._spend(10 * len(left) * len(right))
        return self.icepool.map(lambda a, b: operation(a, b), left, right, star=False)

    def _term(self, term: DiceTerm) -> Any:
        self._spend(10 * term.sides)
        die = self.icepool.Die(range(term.lowest, term.highest + 1))
        if reroll := term.reroll:
            die = die.reroll(list(filter(reroll.faces.holds, die.outcomes())), depth=1 if reroll.once else "inf")
        if term.keep:
            if term.explodes:
                raise _TooLarge
            return self._kept(term, die.map(term.clamped))
        worth = die.map(lambda face: term.worth(term.clamped(face)))
        if term.explodes:
            worth = self._exploded(term, die, worth)
        self._spend((term.count - 1) * term.count * len(worth) ** 2 // 2)
        return term.count @ worth

    def _exploded(self, term: DiceTerm, die: Any, worth: Any) -> Any:
        again = die.probability(term.highest)
        if again > Fraction(3, 4):
            raise _TooLarge
        for _ in range(next(depth for depth in count(1) if again**depth * RARE <= 1)):
            self._spend(10 * (len(die) + len(worth)))
            worth = self.icepool.Die(
                [term.worth(term.clamped(face)) + (worth if face == term.highest else 0) for face in die],
                times=die.quantities(),
            )
        return worth

    def _kept(self, term: DiceTerm, die: Any) -> Any:
        kept = term.kept_of(term.count)
        self._spend(2 * len(die) ** 2 * term.count**2 * kept if kept > 1 else 10 * len(die) * term.count)
        if kept == 1:
            return (die.highest if term.keeps_highest else die.lowest)(term.count).map(term.worth)
        pool = die.pool(term.count)
        chosen = pool.highest(kept) if term.keeps_highest else pool.lowest(kept)
        if term.target is None:
            return chosen.sum()
        return chosen.keep_outcomes(list(filter(term.target.holds, die.outcomes()))).size()


def _either(extreme: MinMax, one: int, other: int) -> int:
    return extreme.of([one, other])

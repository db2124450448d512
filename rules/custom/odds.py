"""The exact chance of each outcome of a check, where that is cheap to count."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import TypeVar

from rules import plain
from rules.common.checks import OPPOSING
from rules.custom.game import Check, Verdict
from rules.custom.throws import Stakes
from rules.plain.bounds import bounds
from rules.plain.expression import with_totals
from rules.results import Outcome, Result

K = TypeVar("K", bound=Hashable)

# About how many comparisons one check's odds may take: a preview works them out at every pause in the typing.
STEPS = 20_000


def odds(check: Check, result: Result) -> Fraction | None:
    found = outcome_odds(check, result)
    return sum((chance for outcome, chance in found.items() if outcome.passed), Fraction()) if found else None


def outcome_odds(check: Check, result: Result) -> dict[Outcome, Fraction]:
    """Of the card's one check, or of its pair of opposed ones. Empty if they are not worked out."""
    rolls = [roll for roll in result.rolls if "dice" in roll.inputs and roll.purpose in (None, OPPOSING)]
    if [bool(roll.outcome) for roll in rolls] not in ([True], [True, False]):
        return {}
    own, *rivals = (Stakes.of(check, roll) for roll in rolls)
    found = defaultdict[Outcome, Fraction](Fraction)
    if not rivals:
        for verdict, chance in (chances(own) or {}).items():
            found[verdict.outcome] += chance
    elif (winning := _chance_of_winning(own, rivals[0])) is not None:
        found |= {Outcome.SUCCESS: winning, Outcome.FAILURE: 1 - winning}
    # The rarest explosions are left out, and could still decide a roll that looks settled.
    settled = len({outcome.passed for outcome, chance in found.items() if chance}) == 1
    return {} if settled and any(term.explodes for term in plain.dice_terms(own.expression.root)) else dict(found)


@lru_cache(maxsize=256)
def chances(stakes: Stakes) -> dict[Verdict, Fraction] | None:
    return _by(stakes, stakes.verdict)


@lru_cache(maxsize=256)
def _chance_of_winning(own: Stakes, other: Stakes) -> Fraction | None:
    mine, theirs = _by(own, own.rank), _by(other, other.rank)
    if not mine or not theirs or len(mine) * len(theirs) > STEPS:
        return None
    return sum((mine[one] * theirs[rival] for one, rival in product(mine, theirs) if one > rival), Fraction())


def _by(stakes: Stakes, read: Callable[[int, int], K]) -> dict[K, Fraction] | None:
    most = STEPS // (2 * len(stakes.check.verdicts))
    if not (throws := _throws(stakes.expression, "natural" in stakes.check.names, most)):
        return None
    found: Counter[K] = Counter()
    for (total, natural), ways in throws.items():
        found[read(total, natural)] += ways
    every = found.total()
    return {key: Fraction(ways, every) for key, ways in found.items()}


def _throws(expression: plain.Expression, naturals: bool, most: int) -> Counter[tuple[int, int]] | None:
    """The ways to each total and natural. Unless `naturals` matter, they are all 0."""
    if not naturals:
        totals = plain.spread(expression.root)
        return Counter({(total, 0): ways for total, ways in totals.items()}) if totals and len(totals) <= most else None
    terms = list(plain.dice_terms(expression.root))
    # A term that counts successes says nothing of what its dice add up to.
    if len(terms) > 3 or any(term.target for term in terms):
        return None
    spreads = [plain.spread(term) or {} for term in terms]
    if prod(map(len, spreads)) > most:
        return None
    found: Counter[tuple[int, int]] = Counter()
    for falls in product(*(spread.items() for spread in spreads)):
        sums = [value for value, _ways in falls]
        found[bounds(with_totals(expression.root, sums))[0], sum(sums)] += prod(ways for _value, ways in falls)
    return found

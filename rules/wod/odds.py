"""The exact chance that a roll passes.

A die that succeeds starts a streak: each success is followed by another with a fixed chance.
Streaks have no end, so beating another pool is worked out as a race between them.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product

from rules.results import LOWERED_BY, Outcome, Result, Roll
from rules.wod.throws import EXCEPTIONAL_MARGIN, NEVER_AGAIN, SUCCESS, size_of

# Past this many dice or successes, no odds are offered.
LARGEST = 30


def _countable(result: Result) -> Roll | None:
    rolls = [roll for roll in result.rolls if roll.purpose is None]
    if len(rolls) != 1 or "needed" not in (inputs := rolls[0].inputs):
        return None
    if sum(part.from_dice for part in rolls[0].parts) > (LOWERED_BY in inputs):
        return None
    sizes = (_full_size(rolls[0]), inputs["needed"], inputs["against"] or 0, inputs.get(LOWERED_BY, 0))
    return None if max(sizes) > LARGEST else rolls[0]


def _full_size(roll: Roll) -> int:
    return size_of([part for part in roll.parts if not part.from_dice]) if LOWERED_BY in roll.inputs else roll.pool or 0


def _sizes(roll: Roll) -> list[tuple[int, Fraction]]:
    """Each size that the pool may have, and its chance, once an earlier roll's successes have come off it."""
    full = _full_size(roll)
    if LOWERED_BY not in roll.inputs or not full:
        return [(full, Fraction(1))]
    shares = _successes(roll.inputs[LOWERED_BY], 10, full)[:full]
    return [*((full - lost, share) for lost, share in enumerate(shares)), (0, 1 - sum(shares, Fraction(0)))]


def odds(result: Result) -> Fraction | None:
    if not (roll := _countable(result)):
        return None
    inputs = roll.inputs
    rules = (inputs["again"], inputs["needed"], inputs["against"], inputs.get("their_again", 10))
    return sum((share * chance(size, *rules) for size, share in _sizes(roll)), Fraction(0))


def outcome_odds(result: Result, *, exceptional_at_five: bool) -> dict[Outcome, Fraction]:
    """An exceptional success against another pool leaves out its longest streaks, rarer than one in a million."""
    roll, passing = _countable(result), odds(result)
    if not roll or passing is None:
        return {}
    sizes, needed, against = _sizes(roll), roll.inputs["needed"], roll.inputs["against"]
    theirs = [Fraction(1)] if against is None else _successes(against, roll.inputs.get("their_again", 10), 12)
    theirs = theirs[: sum(below < 1 - Fraction(1, 10**7) for below in accumulate(theirs, initial=Fraction(0)))]
    most = max(needed, len(theirs)) + EXCEPTIONAL_MARGIN
    again, exceptional = roll.inputs["again"], Fraction(0)
    for size, likelihood in sizes:
        mine = _successes(size, again if size else max(again, 10), most)
        for count, share in enumerate(theirs):
            goal = max(needed, count + 1)
            least = max(goal, EXCEPTIONAL_MARGIN) if exceptional_at_five else goal + EXCEPTIONAL_MARGIN
            exceptional += likelihood * share * (1 - sum(mine[:least]))
    botch = sum((likelihood / 10 for size, likelihood in sizes if not size), Fraction(0))
    return {
        Outcome.EXCEPTIONAL: exceptional,
        Outcome.SUCCESS: passing - exceptional,
        Outcome.FAILURE: 1 - passing - botch,
        Outcome.BOTCH: botch,
    }


@lru_cache(maxsize=512)
def chance(size: int, again: int = 10, needed: int = 1, against: int | None = None, their_again: int = 10) -> Fraction:
    """Of `needed` successes from `size` dice (0: a chance die), and of more than `against` dice get."""
    again = again if size else max(again, 10)
    short = _successes(size, again, needed)[:needed]
    if against is None:
        return 1 - sum(short, Fraction(0))
    theirs = _successes(against, their_again, needed)
    ahead_but_short = sum((mine * sum(theirs[:count]) for count, mine in enumerate(short)), Fraction(0))
    return _ahead(size, again, against, their_again) - ahead_but_short


def _successes(size: int, again: int, depth: int) -> list[Fraction]:
    """The chance of 0, 1, 2... successes: exact below `depth`, since no streak is cut before it."""
    import icepool  # type: ignore[import-untyped]

    target = SUCCESS if size else 10
    die = icepool.Die([0])
    for _ in range(depth):
        die = icepool.Die([1 + die if face >= again else int(face >= target) for face in range(1, 11)])
    pool = max(size, 1) @ die
    return [Fraction(pool.quantity(count), pool.denominator()) for count in range(pool.max_outcome() + 1)]


def _ahead(size: int, again: int, against: int, their_again: int) -> Fraction:
    """The chance of strictly more successes than the other pool."""
    mine, theirs = _successes(size, NEVER_AGAIN, 1), _successes(against, NEVER_AGAIN, 1)
    my_run, their_run = Fraction(NEVER_AGAIN - again, 10), Fraction(NEVER_AGAIN - their_again, 10)
    # By how many streaks each side has left. Successes cancel in pairs until one side runs out.
    wins: dict[tuple[int, int], Fraction] = {}
    for left, right in product(range(len(mine)), range(len(theirs))):
        if not left or not right:
            wins[left, right] = Fraction(left > 0)
            continue
        wins[left, right] = (
            (1 - my_run) * (1 - their_run) * wins[left - 1, right - 1]
            + (1 - my_run) * their_run * wins[left - 1, right]
            + my_run * (1 - their_run) * wins[left, right - 1]
        ) / (1 - my_run * their_run)
    return sum((mine[left] * theirs[right] * win for (left, right), win in wins.items()), Fraction(0))

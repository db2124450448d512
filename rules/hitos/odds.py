"""The exact chance of passing, counted over the 1,000 throws."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

from rules.hitos.attempts import Attempt
from rules.hitos.stakes import Contest
from rules.hitos.throws import NAMES, SIDES, Lean, Throw
from rules.results import Outcome, Result

WAYS = SIDES ** len(NAMES)


@cache
def every_throw() -> Counter[Throw]:
    return Counter(map(Throw.of, product(range(1, SIDES + 1), repeat=len(NAMES))))


def _own_attempt(result: Result) -> tuple[Attempt, Counter[Contest]] | None:
    """The actor's attempt and, if it is opposed, the ways for each throw of the other side."""
    judged = [roll for roll in result.rolls if roll.outcome]
    own = [roll for roll in judged if roll.roller == result.actor] or (judged if len(judged) == 1 else [])
    if not own or result.revises is not None:
        return None
    attempt = Attempt.from_roll(own[0])
    answers: Counter[Contest] = Counter()
    if not isinstance(attempt.stake, Contest):
        return attempt, answers
    rival = Attempt.from_roll(judged[judged.index(own[0]) + 1])
    for throw, ways in every_throw().items():
        answers[replace(attempt.stake, rank=throw.rank, total=replace(rival, throw=throw).total)] += ways
    return attempt, answers


def outcome_odds(result: Result) -> dict[Outcome, Fraction]:
    if not (found := _own_attempt(result)):
        return {}
    attempt, answers = found
    versions = [(replace(attempt, stake=stake), ways) for stake, ways in answers.items()] or [(attempt, WAYS)]
    counted: Counter[Outcome] = Counter()
    for (version, theirs), (throw, ways) in product(versions, every_throw().items()):
        counted[replace(version, throw=throw).reading.outcome] += theirs * ways
    return {outcome: Fraction(ways, WAYS**2) for outcome, ways in counted.items()}


def odds(result: Result) -> Fraction | None:
    """None for what cannot pass or fail, and for a revision, whose chances depend on dice already rolled."""
    if not (found := _own_attempt(result)):
        return None
    attempt, answers = found
    if not answers:
        return _chance(attempt)
    return sum((_chance(replace(attempt, stake=stake)) * ways for stake, ways in answers.items()), Fraction()) / WAYS


def _chance(attempt: Attempt) -> Fraction:
    if attempt.difficulty and not isinstance(attempt.stake, Contest):
        return _chance_of_reaching(attempt.needed, attempt.lean)
    passing = sum(ways for throw, ways in every_throw().items() if replace(attempt, throw=throw).reading.outcome.passed)
    return Fraction(passing, WAYS)


@lru_cache(256)
def _chance_of_reaching(needed: int, lean: Lean) -> Fraction:
    passing = (ways for throw, ways in every_throw().items() if throw.outcome(throw.read(lean)[1], needed).passed)
    return Fraction(sum(passing), WAYS)

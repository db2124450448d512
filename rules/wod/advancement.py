"""What dots cost: at creation, and later in experience."""

from collections.abc import Iterable

from rules.wod.traits import Rank

# Dots to share out, one figure for each category, in the order that the player likes.
ATTRIBUTE_DOTS = (5, 4, 3)
SKILL_DOTS = (11, 7, 4)
SPECIALTIES = 3
MERIT_DOTS = 7
STARTING_MORALITY = 7

# Experience for each dot: its new rating times this.
DOT_PRICES = {Rank.ATTRIBUTE: 5, Rank.SKILL: 3, Rank.MORALITY: 3, Rank.MERIT: 2, Rank.FREE: 5}
SPECIALTY_PRICE = 3


def creation_cost(rank: Rank, ratings: Iterable[int]) -> int:
    """An attribute's first dot is free, and any fifth dot costs two."""
    free = 1 if rank is Rank.ATTRIBUTE else 0
    return sum(rating - free + (rating >= 5) for rating in ratings)


def experience_cost(rank: Rank, before: int, after: int) -> int:
    return DOT_PRICES[rank] * sum(range(before + 1, after + 1))

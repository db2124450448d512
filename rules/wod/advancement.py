"""What dots cost: at creation, and later in experience."""

from collections.abc import Iterable

from rules.wod.traits import TraitKind

# Dots to share out, one figure for each category, in the order that the player likes.
ATTRIBUTE_DOTS = (5, 4, 3)
SKILL_DOTS = (11, 7, 4)
SPECIALTIES = 3
MERIT_DOTS = 7
STARTING_MORALITY = 7

# Experience for each dot: its new rating times this.
DOT_PRICES = {TraitKind.ATTRIBUTE: 5, TraitKind.SKILL: 3, TraitKind.MORALITY: 3, TraitKind.MERIT: 2, TraitKind.FREE: 5}
SPECIALTY_PRICE = 3


def creation_cost(kind: TraitKind, ratings: Iterable[int]) -> int:
    """An attribute's first dot is free, and any fifth dot costs two."""
    free = 1 if kind is TraitKind.ATTRIBUTE else 0
    return sum(rating - free + (rating >= 5) for rating in ratings)


def experience_cost(kind: TraitKind, before: int, after: int) -> int:
    return DOT_PRICES[kind] * sum(range(before + 1, after + 1))

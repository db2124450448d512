"""How a new character's dots stand against its budgets."""

from collections.abc import Mapping

from rules.wod.advancement import ATTRIBUTE_DOTS, SKILL_DOTS, creation_cost
from rules.wod.traits import ATTRIBUTES, CATEGORIES, SKILLS, Rank, Trait
from rules.words import Words

TRAITS = {Rank.ATTRIBUTE: ATTRIBUTES, Rank.SKILL: SKILLS}
SHARES = {Rank.ATTRIBUTE: ATTRIBUTE_DOTS, Rank.SKILL: SKILL_DOTS}
LOWEST = {Rank.ATTRIBUTE: 1, Rank.SKILL: 0}


def traits_of(rank: Rank, category: Words) -> list[Trait]:
    return [trait for trait in TRAITS[rank] if trait.category == category]


def shares(rank: Rank, ratings: Mapping[str, int]) -> dict[Words, tuple[int, int]]:
    """Each category's dots spent and allowed. The player ranks them by spending: the most spent gets the most."""
    spent = {
        category: creation_cost(rank, (ratings[trait.key] for trait in traits_of(rank, category)))
        for category in CATEGORIES
    }
    allowed = dict(zip(sorted(CATEGORIES, key=lambda category: -spent[category]), SHARES[rank], strict=True))
    return {category: (spent[category], allowed[category]) for category in CATEGORIES}

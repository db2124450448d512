"""How a new character's dots stand against its budgets."""

from collections.abc import Mapping

from rules.wod.advancement import ATTRIBUTE_DOTS, SKILL_DOTS, creation_cost
from rules.wod.traits import ATTRIBUTES, CATEGORIES, SKILLS, Trait, TraitKind
from rules.words import Words

TRAITS = {TraitKind.ATTRIBUTE: ATTRIBUTES, TraitKind.SKILL: SKILLS}
SHARES = {TraitKind.ATTRIBUTE: ATTRIBUTE_DOTS, TraitKind.SKILL: SKILL_DOTS}
LOWEST = {TraitKind.ATTRIBUTE: 1, TraitKind.SKILL: 0}


def traits_of(kind: TraitKind, category: Words) -> list[Trait]:
    return [trait for trait in TRAITS[kind] if trait.category == category]


def shares(kind: TraitKind, ratings: Mapping[str, int]) -> dict[Words, tuple[int, int]]:
    """Each category's dots spent and allowed. The player ranks them by spending: the most spent gets the most."""
    spent = {
        category: creation_cost(kind, (ratings[trait.key] for trait in traits_of(kind, category)))
        for category in CATEGORIES
    }
    allowed = dict(zip(sorted(CATEGORIES, key=lambda category: -spent[category]), SHARES[kind], strict=True))
    return {category: (spent[category], allowed[category]) for category in CATEGORIES}

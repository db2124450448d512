"""The budgets of a new character and of a new cult."""

from rules.hitos.traits import CHARACTERISTICS, CULT_ATTRIBUTES, SKILLS, TESTS
from rules.words import same_name

CHARACTERISTIC_POINTS = 20
CHARACTERISTIC_RANGE = (1, 10)
# Arcane skills are paid from these too.
SKILL_POINTS = 40
SKILL_RANGE = (0, 10)
HITOS = 4
COMPLICATIONS = 1

CULT_ATTRIBUTE_RANGE = (1, 10)
CULT_HITOS = (1, 4)


def is_standard_name(name: str) -> bool:
    """An arcane skill cannot be called this: no tag could tell the two apart."""
    return any(same_name(name, trait.name) for trait in (*CHARACTERISTICS, *SKILLS, *CULT_ATTRIBUTES, *TESTS))

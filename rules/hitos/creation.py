"""The budgets of a new character and of a new cult."""

CHARACTERISTIC_POINTS = 20
CHARACTERISTIC_RANGE = (1, 10)
# Arcane skills are paid from these too.
SKILL_POINTS = 40
SKILL_RANGE = (0, 10)
HITOS = 4
COMPLICATIONS = 1

CULT_ATTRIBUTE_RANGE = (1, 10)
CULT_HITOS = (1, 4)

"""What can be rolled: characteristics, skills, a cult's attributes and the two tests."""

from dataclasses import dataclass
from enum import Enum

from rules.words import Name, Words


class Family(Enum):
    CHARACTERISTIC = Words("Características", "Characteristics")
    SKILL = Words("Habilidades", "Skills")
    ARCANE = Words("Habilidades arcanas", "Arcane skills")
    CULT = Words("Culto", "Cult")
    TEST = Words("Pruebas", "Tests")
    POOL = Words("Valores de figurante", "An extra's totals")


@dataclass(frozen=True)
class Trait:
    key: str
    name: Name
    family: Family

    @property
    def is_skill(self) -> bool:
        return self.family in (Family.SKILL, Family.ARCANE)


FORTITUDE = Trait("fortitude", Words("Fortaleza", "Fortitude"), Family.CHARACTERISTIC)
REFLEXES = Trait("reflexes", Words("Reflejos", "Reflexes"), Family.CHARACTERISTIC)
WILLPOWER = Trait("willpower", Words("Voluntad", "Willpower"), Family.CHARACTERISTIC)
INTELLECT = Trait("intellect", Words("Intelecto", "Intellect"), Family.CHARACTERISTIC)
CHARACTERISTICS = (FORTITUDE, REFLEXES, WILLPOWER, INTELLECT)

FITNESS = Trait("fitness", Words("Forma física", "Fitness"), Family.SKILL)
COMBAT = Trait("combat", Words("Combate", "Combat"), Family.SKILL)
INTERACTION = Trait("interaction", Words("Interacción", "Interaction"), Family.SKILL)
PERCEPTION = Trait("perception", Words("Percepción", "Perception"), Family.SKILL)
SUBTERFUGE = Trait("subterfuge", Words("Subterfugio", "Subterfuge"), Family.SKILL)
CULTURE = Trait("culture", Words("Cultura", "Culture"), Family.SKILL)
PROFESSION = Trait("profession", Words("Profesión", "Profession"), Family.SKILL)
OCCULTISM = Trait("occultism", Words("Ocultismo", "Occultism"), Family.SKILL)
SKILLS = (FITNESS, COMBAT, INTERACTION, PERCEPTION, SUBTERFUGE, CULTURE, PROFESSION, OCCULTISM)

CULT_ATTRIBUTES = (
    Trait("resources", Words("Recursos", "Resources"), Family.CULT),
    Trait("influence", Words("Influencia", "Influence"), Family.CULT),
    Trait("knowledge", Words("Conocimiento", "Knowledge"), Family.CULT),
    Trait("size", Words("Tamaño", "Size"), Family.CULT),
)

ENDURANCE = Trait("endurance", Words("Aguante", "Endurance"), Family.TEST)
COMPOSURE = Trait("composure", Words("Entereza", "Composure"), Family.TEST)
TESTS = (ENDURANCE, COMPOSURE)
STANDARD = {trait.key: trait for trait in (*CHARACTERISTICS, *SKILLS, *CULT_ATTRIBUTES, *TESTS)}


def arcane_skill(name: str) -> Trait:
    return Trait(name, name, Family.ARCANE)


@dataclass(frozen=True)
class Traits:
    """`Reflejos + Subterfugio - 1`, or a test such as `Aguante`."""

    base: Trait
    skill: Trait | None = None
    modifier: int = 0

    @property
    def is_test(self) -> bool:
        return self.base.family is Family.TEST

    @property
    def named(self) -> tuple[Trait, ...]:
        return (self.base, self.skill) if self.skill else (self.base,)

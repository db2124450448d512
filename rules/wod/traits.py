"""Attributes, skills and everything else that a pool can name."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.text import fold
from rules.words import Name, Words, same_name, spellings


class TraitKind(StrEnum):
    ATTRIBUTE = "attribute"
    SKILL = "skill"
    MORALITY = "morality"
    FREE = "free"
    MERIT = "merit"


MENTAL = Words("Mental", "Mental")
PHYSICAL = Words("Físico", "Physical")
SOCIAL = Words("Social", "Social")
CATEGORIES = (MENTAL, PHYSICAL, SOCIAL)
# What a skill rated 0 does to a pool.
UNTRAINED = {MENTAL: -3, PHYSICAL: -1, SOCIAL: -1}


@dataclass(frozen=True)
class Trait:
    key: str
    name: Name = field(compare=False)
    kind: TraitKind = field(compare=False)
    category: Words | None = field(default=None, compare=False)


def _traits(kind: TraitKind, category: Words, *names: tuple[str, ...]) -> tuple[Trait, ...]:
    return tuple(
        Trait(en.lower().replace(" ", "_"), Words(es, en, tuple(also)), kind, category) for es, en, *also in names
    )


# fmt: off
ATTRIBUTES = (
    *_traits(TraitKind.ATTRIBUTE, MENTAL,
        ("Inteligencia", "Intelligence"), ("Astucia", "Wits"), ("Aplomo", "Resolve", "Resolución")),
    *_traits(TraitKind.ATTRIBUTE, PHYSICAL,
        ("Fuerza", "Strength"), ("Destreza", "Dexterity"), ("Resistencia", "Stamina")),
    *_traits(TraitKind.ATTRIBUTE, SOCIAL,
        ("Presencia", "Presence"), ("Manipulación", "Manipulation"), ("Compostura", "Composure")),
)
SKILLS = (
    *_traits(TraitKind.SKILL, MENTAL,
        ("Academicismo", "Academics"), ("Ciencia", "Science", "Ciencias"), ("Informática", "Computer"),
        ("Investigación", "Investigation"), ("Medicina", "Medicine"), ("Ocultismo", "Occult"),
        ("Pericias", "Crafts", "Artesanía"), ("Política", "Politics")),
    *_traits(TraitKind.SKILL, PHYSICAL,
        ("Armamento", "Weaponry"), ("Armas de Fuego", "Firearms"), ("Atletismo", "Athletics"),
        ("Conducir", "Drive"), ("Latrocinio", "Larceny", "Hurto"), ("Pelea", "Brawl"),
        ("Sigilo", "Stealth"), ("Supervivencia", "Survival")),
    *_traits(TraitKind.SKILL, SOCIAL,
        ("Callejeo", "Streetwise"), ("Empatía", "Empathy"), ("Expresión", "Expression"),
        ("Intimidación", "Intimidation"), ("Persuasión", "Persuasion"),
        ("Socializar", "Socialize", "Sociedad", "Socialise"), ("Subterfugio", "Subterfuge"),
        ("Trato con Animales", "Animal Ken")),
)
# fmt: on
MORALITY = Trait("morality", Words("Moralidad", "Morality", ("Sabiduría", "Wisdom")), TraitKind.MORALITY)
WISDOM = Words("Sabiduría", "Wisdom")
STANDARD = {trait.key: trait for trait in (*ATTRIBUTES, *SKILLS, MORALITY)}
RESISTANCES = (STANDARD["resolve"], STANDARD["composure"], STANDARD["stamina"])
PERCEPTION = Words("Percepción", "Perception")

HEALTH = Words("Salud", "Health")
WILLPOWER = Words("Voluntad", "Willpower")
DEFENSE = Words("Defensa", "Defense")

VIRTUES = {
    "charity": Words("Caridad", "Charity"),
    "hope": Words("Esperanza", "Hope"),
    "faith": Words("Fe", "Faith"),
    "fortitude": Words("Fortaleza", "Fortitude"),
    "justice": Words("Justicia", "Justice"),
    "prudence": Words("Prudencia", "Prudence"),
    "temperance": Words("Templanza", "Temperance"),
}
VICES = {
    "greed": Words("Avaricia", "Greed"),
    "envy": Words("Envidia", "Envy"),
    "gluttony": Words("Gula", "Gluttony"),
    "wrath": Words("Ira", "Wrath"),
    "lust": Words("Lujuria", "Lust"),
    "pride": Words("Orgullo", "Pride"),
    "sloth": Words("Pereza", "Sloth"),
}

_FREE = "free:"


def free_trait(name: Name) -> Trait:
    return Trait(_FREE + fold(spellings(name)[0]), name, TraitKind.FREE)


def trait_of(key: str) -> Trait:
    return STANDARD.get(key) or free_trait(key.removeprefix(_FREE))


def is_standard_name(name: str) -> bool:
    """A free trait cannot be called this: no tag could tell the two apart."""
    return same_name(name, PERCEPTION) or any(same_name(name, trait.name) for trait in STANDARD.values())


@dataclass(frozen=True)
class Pool:
    """A sum of traits and whole numbers, as written."""

    traits: tuple[Trait, ...] = ()
    bonus: int = 0

    @classmethod
    def of(cls, *keys: str) -> "Pool":
        return cls(tuple(trait_of(key) for key in keys))

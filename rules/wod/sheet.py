"""A character's sheet, and the scores that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.text import fold
from rules.wod.gear import Armour, House, Weapon
from rules.wod.health import CAN_ACT, Health, State, Wound
from rules.wod.traits import MORALITY, WISDOM, Pool, Trait, TraitKind
from rules.words import Name, same_name
from rules.world import Character, World

DEFAULT_RATINGS = {TraitKind.ATTRIBUTE: 2, TraitKind.SKILL: 0}


class Stance(StrEnum):
    NONE = "none"
    ALL_OUT = "all-out"
    DODGE = "dodge"
    RUN = "run"


@dataclass(frozen=True)
class Specialty:
    skill: str
    name: str


@dataclass(frozen=True)
class Injury:
    wound: Wound
    weapon: Name = ""
    zone: str = ""


@dataclass(frozen=True)
class Help:
    helper: str
    dice: int
    # Rolled earlier in the post that is being played.
    fresh: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Task:
    """An open extended action."""

    label: str
    pool: Pool  # with the first tag's modifiers
    needed: int
    allowed: int  # rolls
    minutes: int  # a roll
    specialty: str = ""
    again: int = 10
    secret: bool = False  # only the GM knows `needed`
    unseen: bool = False  # rolled blind, or behind its player's back: only the GM finds it on the sheet
    made: int = 0
    total: int = 0


@dataclass(frozen=True)
class Sheet:
    ratings: Mapping[str, int] = field(default_factory=dict)  # attributes and skills, by key
    extras: Mapping[str, int] = field(default_factory=dict)  # free traits and merits, by name
    specialties: tuple[Specialty, ...] = ()
    size: int = 5
    mage: bool = False
    # From the character's being: what it calls Morality, and its names for the free traits that are its own.
    morality_name: Name = field(default="", compare=False)
    trait_names: Mapping[str, Name] = field(default_factory=dict, compare=False)
    weapons: tuple[Weapon, ...] = ()
    armour: Armour | None = None
    # For extras and monsters: whole pools, as `rules.extras` reads them, and kinds of wound, with commas.
    pools: str = ""
    immune: str = ""
    fixed_defense: int | None = None
    fixed_boxes: int | None = None

    health: Health = field(default_factory=Health)
    injuries: tuple[Injury, ...] = ()
    willpower: int = 4
    morality: int = 7
    derangements: tuple[int, ...] = ()  # the dots that they are tied to

    clock: int = 0  # minutes
    vice_at: int | None = None
    vice_scene: str = ""
    virtue_at: int | None = None
    # Paradox rolls since time last passed.
    paradoxes: int = 0

    helps: tuple[Help, ...] = ()
    tasks: tuple[Task, ...] = ()
    guard: str = ""  # a resistance attribute's key

    stance: Stance = Stance.NONE
    dodge_willpower: bool = False  # paid for, and not yet rolled
    aim: int = 0
    aim_at: str | None = None
    prone: bool = False
    held_by: str | None = None
    holds: str | None = None

    # These three last one round of a fight.
    ran: bool = False
    spent_willpower: bool = False
    wear: int = 0

    def rating(self, trait: Trait) -> int:
        if trait.kind is TraitKind.MORALITY:
            return self.morality
        if trait.kind is TraitKind.FREE:
            return self.extras.get(self._extra(trait), 0)
        return self.ratings.get(trait.key, DEFAULT_RATINGS[trait.kind])

    def name_of(self, trait: Trait) -> Name:
        if trait.kind is TraitKind.FREE:
            own = self._extra(trait)
            return self.trait_names.get(own) or own or trait.name
        return (self.morality_name or (WISDOM if self.mage else MORALITY.name)) if trait == MORALITY else trait.name

    def _extra(self, trait: Trait) -> str:
        return next((name for name in self.extras if same_name(self.trait_names.get(name, name), trait.name)), "")

    def sum(self, *keys: str) -> int:
        return sum(self.rating(trait) for trait in Pool.of(*keys).traits)

    def has_specialty(self, name: str, pool: Pool) -> bool:
        skills = {trait.key for trait in pool.traits}
        return any(own.skill in skills and fold(own.name) == fold(name) for own in self.specialties)

    @property
    def boxes(self) -> int:
        return self.fixed_boxes or self.sum("stamina") + self.size

    @property
    def max_willpower(self) -> int:
        return self.sum("resolve", "composure")

    @property
    def defense(self) -> int:
        if self.fixed_defense is not None:
            return self.fixed_defense
        return min(self.sum("wits"), self.sum("dexterity")) + self.sum("athletics")

    @property
    def speed(self) -> int:
        return self.sum("strength", "dexterity") + 5

    @property
    def initiative(self) -> int:
        return self.sum("dexterity", "composure")

    @property
    def can_act(self) -> bool:
        return self.health.state in CAN_ACT

    @property
    def in_hold_with(self) -> str | None:
        return self.held_by or self.holds


WodWorld = World[Sheet]


def is_dead(character: Character[Sheet]) -> bool:
    return character.sheet.health.state is State.DEAD


def has_body(character: Character[Sheet], how: str) -> bool:
    """`how` is a key of `rules.book.beings.BODY`."""
    return character.being is not None and how in character.being.body


def house_of(world: WodWorld) -> House:
    return world.house or House()

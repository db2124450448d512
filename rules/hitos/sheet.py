"""A character's sheet, and the scores that follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.extras import read_pools
from rules.hitos.gear import Bonus, Protection, Weapon
from rules.hitos.tracks import STATES, Side, Stage, State, Track
from rules.hitos.traits import (
    COMBAT,
    COMPOSURE,
    ENDURANCE,
    FITNESS,
    FORTITUDE,
    INTELLECT,
    REFLEXES,
    WILLPOWER,
    Family,
    Trait,
)
from rules.text import fold
from rules.world import World

STARTING_DRAMA = 5
UNAWARE = -3
TEST_OF = {Side.BODY: ENDURANCE, Side.MIND: COMPOSURE}


@dataclass(frozen=True)
class Cult:
    attributes: Mapping[str, int]
    aspects: tuple[str, ...] = ()


@dataclass(frozen=True)
class Help:
    """Teamwork that waits for its character's next check."""

    helper: str
    bonus: int
    event: str  # the one that gave it


@dataclass(frozen=True)
class Mark:
    """One change of Degeneración."""

    change: int
    level: int  # the score that it left
    cause: str = ""  # a key of degeneration.CAUSES
    reason: str = ""
    side: str = ""  # a Side, once the GM has said which
    description: str = ""
    # Made by a secret tag, so only the GM reads it.
    secret: bool = False


@dataclass(frozen=True)
class Sheet:
    # Characteristics and skills, by key.
    traits: Mapping[str, int]
    arcane: Mapping[str, int] = field(default_factory=dict)
    own_aspects: tuple[str, ...] = ()
    cult: Cult | None = None
    drama: int = STARTING_DRAMA
    exhausted: tuple[str, ...] = ()
    body: Track = field(default_factory=Track)
    mind: Track = field(default_factory=Track)
    degeneration: int = 0
    marks: tuple[Mark, ...] = ()
    defense_override: int | None = None
    own_rd: int = 0
    # For extras and monsters: whole totals, as `rules.extras` reads them, and kinds of harm, with commas.
    pools: str = ""
    immune: str = ""
    fixed_endurance: int | None = None
    weapons: tuple[Weapon, ...] = ()
    worn: tuple[Protection, ...] = ()
    unaware: bool = False
    help: tuple[Help, ...] = ()

    def rating(self, trait: Trait) -> int:
        match trait.family:
            case Family.ARCANE:
                return self.arcane.get(trait.key, 0)
            case Family.POOL:
                return read_pools(self.pools).get(trait.key, 0)
            case Family.CULT:
                return self.cult.attributes[trait.key] if self.cult else 0
            case Family.TEST:
                return self.endurance if trait == ENDURANCE else self.composure
        return self.traits[trait.key]

    @property
    def aspects(self) -> tuple[str, ...]:
        """Each phrase once, the cult's too."""
        found: dict[str, str] = {}
        for phrase in (*self.own_aspects, *(self.cult.aspects if self.cult else ())):
            found.setdefault(fold(phrase), phrase)
        return tuple(phrase for key, phrase in found.items() if key)

    def has_exhausted(self, aspect: str) -> bool:
        return fold(aspect) in map(fold, self.exhausted)

    @property
    def endurance(self) -> int:
        return self.fixed_endurance or self.rating(FORTITUDE) + self.rating(WILLPOWER) // 2

    @property
    def composure(self) -> int:
        return self.rating(WILLPOWER) + self.rating(INTELLECT) // 2

    @property
    def initiative(self) -> int:
        return self.rating(REFLEXES) + self.rating(INTELLECT) // 2

    @property
    def speed(self) -> int:
        return 5 + self.rating(REFLEXES)

    @property
    def base_defense(self) -> int:
        if self.defense_override is not None:
            return self.defense_override
        return 5 + self.rating(REFLEXES) + max(self.rating(FITNESS), self.rating(COMBAT))

    @property
    def defense(self) -> int:
        return self.base_defense + self.penalty + UNAWARE * self.unaware

    def damage_bonus(self, bonus: Bonus) -> int:
        combat = self.rating(COMBAT)
        return {Bonus.NONE: 0, Bonus.MELEE: (self.rating(FORTITUDE) + combat) // 4, Bonus.RANGED: combat // 4}[bonus]

    @property
    def rd(self) -> int:
        return self.own_rd + sum(protection.rd for protection in self.worn)

    def track(self, side: Side) -> Track:
        return self.body if side is Side.BODY else self.mind

    def size(self, side: Side) -> int:
        # At 0 an unhurt character would be dying.
        return max(1, self.rating(TEST_OF[side]))

    def stage(self, side: Side) -> Stage:
        return self.track(side).stage(self.size(side))

    def state(self, side: Side) -> State:
        return STATES[side][self.stage(side)]

    @property
    def penalty(self) -> int:
        return sum(self.state(side).penalty for side in Side)

    @property
    def dead(self) -> bool:
        return self.body.ended

    @property
    def down(self) -> bool:
        return self.mind.unconscious or any(self.stage(side) >= Stage.CRISIS for side in Side)


HitosWorld = World[Sheet]

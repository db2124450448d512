"""Weapons, armour, and where a blow can land."""

import re
from dataclasses import dataclass
from enum import StrEnum

from rules.text import fold
from rules.wod.health import Wound, WoundCounts
from rules.words import Name, Words, same_name


class WeaponKind(StrEnum):
    MELEE = "melee"
    BOW = "bow"
    FIREARM = "firearm"


@dataclass(frozen=True)
class Weapon:
    name: Name
    kind: WeaponKind
    damage: int
    wound: Wound = Wound.LETHAL
    again: int = 10
    piercing: bool = False
    # Its short range in metres, where it is not the one in ranges.py.
    range: int | None = None


WEAPONS = (
    Weapon(Words("cuchillo", "knife"), WeaponKind.MELEE, 0),
    Weapon(Words("porra", "baton"), WeaponKind.MELEE, 1),
    Weapon(Words("estoque", "rapier"), WeaponKind.MELEE, 1, piercing=True),
    Weapon(Words("espada", "sword"), WeaponKind.MELEE, 2),
    Weapon(Words("machete", "machete"), WeaponKind.MELEE, 2),
    Weapon(Words("palanca", "crowbar"), WeaponKind.MELEE, 2),
    Weapon(Words("lanza", "spear"), WeaponKind.MELEE, 2),
    Weapon(Words("hacha", "axe"), WeaponKind.MELEE, 3, again=9),
    Weapon(Words("motosierra", "chainsaw"), WeaponKind.MELEE, 5, again=9),
    Weapon(Words("arco", "bow"), WeaponKind.BOW, 2),
    Weapon(Words("ballesta", "crossbow"), WeaponKind.BOW, 2),
    Weapon(Words("pistola", "pistol"), WeaponKind.FIREARM, 1),
    Weapon(Words("revólver", "revolver"), WeaponKind.FIREARM, 2),
    Weapon(Words("subfusil", "SMG"), WeaponKind.FIREARM, 2),
    Weapon(Words("escopeta", "shotgun"), WeaponKind.FIREARM, 3, again=9),
    Weapon(Words("fusil de asalto", "assault rifle"), WeaponKind.FIREARM, 3),
    Weapon(Words("rifle", "rifle"), WeaponKind.FIREARM, 4),
)


class Cover(StrEnum):
    TORSO = "torso"
    ARMS = "arms"  # and the torso
    LIMBS = "limbs"  # and the torso
    ALL = "all"


@dataclass(frozen=True)
class Zone:
    key: str
    name: Words
    penalty: int
    covered_by: tuple[Cover, ...]


ZONES = (
    Zone("arm", Words("brazo", "arm", ("brazos", "arms")), -2, (Cover.ARMS, Cover.LIMBS, Cover.ALL)),
    Zone("leg", Words("pierna", "leg", ("piernas", "legs")), -2, (Cover.LIMBS, Cover.ALL)),
    Zone("head", Words("cabeza", "head"), -3, (Cover.ALL,)),
    Zone("heart", Words("corazón", "heart"), -3, tuple(Cover)),
    Zone("hand", Words("mano", "hand", ("manos", "hands")), -4, (Cover.ALL,)),
    Zone("eye", Words("ojo", "eye", ("ojos", "eyes")), -5, (Cover.ALL,)),
)


@dataclass(frozen=True)
class Armour:
    name: Name
    standard: int
    ballistic: int
    covers: Cover = Cover.ALL


ARMOURS = (
    Armour(Words("ropa reforzada", "reinforced clothing"), 1, 0, Cover.LIMBS),
    Armour(Words("antidisturbios", "riot gear"), 3, 5, Cover.LIMBS),
    Armour(Words("placas", "plate"), 4, 2, Cover.LIMBS),
    Armour(Words("cuero", "leather"), 2, 0, Cover.ARMS),
    Armour(Words("antifragmentos", "flak jacket"), 2, 4, Cover.ARMS),
    Armour(Words("cota de malla", "chainmail"), 3, 1, Cover.ARMS),
    Armour(Words("kevlar", "kevlar"), 1, 3, Cover.TORSO),
)


@dataclass(frozen=True)
class House:
    """The campaign's own gear, and its catalogue of extra traits."""

    weapons: tuple[Weapon, ...] = ()
    armours: tuple[Armour, ...] = ()
    traits: tuple[str, ...] = ()


def armour_named(text: str, house: House) -> Armour | None:
    """One of the campaign's, one of the table's, or a bare rating such as `1/3`."""
    if rating := re.fullmatch(r"([0-9]{1,2}) ?/ ?([0-9]{1,2})", fold(text)):
        return Armour("", int(rating[1]), int(rating[2]))
    return next((armour for armour in (*house.armours, *ARMOURS) if same_name(armour.name, text)), None)


def after_armour(wounds: WoundCounts, *, standard: int, ballistic: int) -> WoundCounts:
    """Ballistic points turn lethal into bashing; then each standard point lowers one wound, lightest first."""
    bashing, lethal, aggravated = (wounds.get(wound, 0) for wound in Wound)
    turned = min(ballistic, lethal)
    bashing, lethal = bashing + turned, lethal - turned
    gone = min(standard, bashing)
    to_bashing = min(standard - gone, lethal)
    to_lethal = min(standard - gone - to_bashing, aggravated)
    return {
        Wound.BASHING: bashing - gone + to_bashing,
        Wound.LETHAL: lethal - to_bashing + to_lethal,
        Wound.AGGRAVATED: aggravated - to_lethal,
    }

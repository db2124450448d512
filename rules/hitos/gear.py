"""Weapons by class, and what protects against them."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

from rules.hitos.throws import Amount
from rules.words import Name, Words, same_name


class Bonus(Enum):
    NONE = "none"
    MELEE = "melee"
    RANGED = "ranged"


@dataclass(frozen=True)
class WeaponClass:
    key: str
    name: Words
    amount: Amount
    bonus: Bonus


@dataclass(frozen=True)
class Weapon:
    name: Name
    kind: WeaponClass


@dataclass(frozen=True)
class Protection:
    name: Name
    rd: int


@dataclass(frozen=True)
class House:
    """The campaign's own gear."""

    weapons: tuple[Weapon, ...] = ()
    protections: tuple[Protection, ...] = ()


VERMIN = WeaponClass("vermin", Words("Alimañas", "Vermin"), 1, Bonus.NONE)
BARE = WeaponClass("unarmed", Words("Sin armas", "Unarmed"), "m", Bonus.MELEE)
LIGHT = WeaponClass("light", Words("Cuerpo a cuerpo ligera", "Light melee"), "C", Bonus.MELEE)
MELEE = WeaponClass("melee", Words("Cuerpo a cuerpo", "Melee"), "M", Bonus.MELEE)
SMALL = WeaponClass("small", Words("De fuego pequeña", "Small firearm"), "mM", Bonus.RANGED)
MEDIUM = WeaponClass("medium", Words("De fuego mediana", "Medium firearm"), "CM", Bonus.RANGED)
LARGE = WeaponClass("large", Words("De fuego grande", "Large firearm"), "mCM", Bonus.RANGED)
CLASSES = {kind.key: kind for kind in (VERMIN, BARE, LIGHT, MELEE, SMALL, MEDIUM, LARGE)}

UNARMED = Weapon(Words("sin armas", "unarmed"), BARE)
WEAPONS = (
    UNARMED,
    Weapon(Words("animal pequeño", "small animal"), VERMIN),
    Weapon(Words("enjambre", "swarm"), VERMIN),
    Weapon(Words("cuchillo", "knife"), LIGHT),
    Weapon(Words("nudilleras", "brass knuckles"), LIGHT),
    Weapon(Words("espada", "sword"), MELEE),
    Weapon(Words("hacha", "axe"), MELEE),
    Weapon(Words("bate de béisbol", "baseball bat"), MELEE),
    Weapon(Words("porra", "baton"), MELEE),
    Weapon(Words("pistola", "pistol"), SMALL),
    Weapon(Words("fusil", "rifle"), MEDIUM),
    Weapon(Words("subfusil", "submachine gun"), MEDIUM),
    Weapon(Words("escopeta", "shotgun"), MEDIUM),
    Weapon(Words("lanzacohetes", "rocket launcher"), LARGE),
    Weapon(Words("ametralladora", "machine gun"), LARGE),
    Weapon(Words("granada", "grenade"), LARGE),
)

PROTECTIONS = (
    Protection(Words("chaqueta gruesa", "thick jacket"), 1),
    Protection(Words("abrigo de cuero", "leather coat"), 1),
    Protection(Words("casco de motorista", "motorcycle helmet"), 2),
    Protection(Words("armadura antidisturbios", "riot armour", ("riot armor",)), 4),
    Protection(Words("chaleco antibalas", "bulletproof vest"), 8),
    Protection(Words("traje de Kevlar", "Kevlar suit"), 10),
)

G = TypeVar("G", Weapon, Protection)


def first_of_each(items: Iterable[G]) -> list[G]:
    """Of several with one name the first counts: a sheet's before the campaign's, and that before the table's."""
    kept: list[G] = []
    for item in items:
        if not any(same_name(item.name, other.name) for other in kept):
            kept.append(item)
    return kept

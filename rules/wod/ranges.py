"""How far weapons reach on a map."""

from rules.grid import METRE
from rules.text import fold
from rules.wod.gear import Weapon, WeaponKind
from rules.wod.sheet import Sheet
from rules.words import Words, spell

POINT_BLANK_RANGE = 2 * METRE
USUAL_RANGE = 20
# Short ranges in metres, where they are not the usual one. The first name that a weapon's own contains is taken.
SHORT_RANGES = (
    (Words("fusil de asalto", "assault rifle"), 150),
    (Words("subfusil", "SMG", ("submachine gun",)), 50),
    (Words("rifle", "rifle", ("fusil",)), 200),
    (Words("revólver", "revolver"), 35),
)
# Beyond so many times the short range, the penalty.
BANDS = ((2, Words("distancia larga", "long range"), -4), (1, Words("distancia media", "medium range"), -2))
# Nothing is hit beyond so many times the short range.
LONGEST = 4


def short_range(weapon: Weapon, thrower: Sheet) -> int:
    """In metres."""
    if weapon.range:
        return weapon.range
    if weapon.kind is WeaponKind.MELEE:
        return thrower.sum("strength", "dexterity", "athletics")
    name = fold(spell(weapon.name, "en"))
    named = (metres for words, metres in SHORT_RANGES if any(fold(word) in name for word in words.spellings))
    return next(named, USUAL_RANGE)


def band(distance: int, short: int) -> tuple[Words, int] | None:
    """The name and the penalty of a shot at so many centimetres, unless it is at short range."""
    return next(((name, penalty) for times, name, penalty in BANDS if distance > times * short * METRE), None)

from characters.wod.models.gear import HouseArmour, HouseTrait, HouseWeapon, Weapon
from characters.wod.models.rows import Derangement, ExtendedAction, ExtraTrait, Injury, Specialty, WaitingHelp
from characters.wod.models.sheet import Sheet

__all__ = [
    "Derangement",
    "ExtendedAction",
    "ExtraTrait",
    "HouseArmour",
    "HouseTrait",
    "HouseWeapon",
    "Injury",
    "Sheet",
    "Specialty",
    "WaitingHelp",
    "Weapon",
]

from characters.hitos.models.cults import Cult, CultHito
from characters.hitos.models.gear import HouseProtection, HouseWeapon, Protection, Weapon
from characters.hitos.models.rows import ArcaneSkill, Aspect, ExhaustedAspect, Help, Mark
from characters.hitos.models.sheet import Sheet

__all__ = [
    "ArcaneSkill",
    "Aspect",
    "Cult",
    "CultHito",
    "ExhaustedAspect",
    "Help",
    "HouseProtection",
    "HouseWeapon",
    "Mark",
    "Protection",
    "Sheet",
    "Weapon",
]

"""When the GM renames a weapon, update the declarations, standing orders and saved rolls that name it."""

import re
from typing import Any

from characters.house_gear import HouseWeaponBase
from posts.models import Declaration, SavedRoll, StandingOrder
from rules.common.clauses import WITH
from rules.tags.pieces import find, quote_if_needed

_WEAPON = re.compile(rf"(?i)\b(?:{'|'.join(WITH.spellings)}) +([^,]+)")
# The builder's field for it, in both systems.
_PICKED = "weapon"


def follow_weapon(weapon: HouseWeaponBase, **sent: Any) -> None:
    for model in (Declaration, StandingOrder):
        for row in model.objects.filter(character__campaign=weapon.campaign_id):
            if (tag := _rewritten(row.tag, weapon, row.character_id)) != row.tag:
                row.tag = tag
                row.save()
    for roll in SavedRoll.objects.filter(member__campaign=weapon.campaign_id, picks__has_key=_PICKED):
        if weapon.was_meant_by(roll.picks[_PICKED][0], roll.character_id):
            roll.picks[_PICKED] = [weapon.name]
            roll.save()


def _rewritten(tag: str, weapon: HouseWeaponBase, character: int) -> str:
    for start, end in (found.span(1) for found in find(_WEAPON, tag)):
        if weapon.was_meant_by(tag[start:end], character):
            return tag[:start] + quote_if_needed(weapon.name) + tag[end:]
    return tag

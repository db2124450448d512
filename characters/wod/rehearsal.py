"""The rehearsal keys of a World of Darkness sheet that are not simply its columns."""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from characters.models import Character
from characters.rehearsal import CastError, UnknownKey, checked, fill, named, save, take, with_extras
from characters.wod import models
from rules.wod.actions import defense_now, speed_of
from rules.wod.health import WOUND_NAMES, State, in_order, state_of
from rules.wod.sheet import WodWorld
from rules.wod.traits import SKILLS, STANDARD, VICES, VIRTUES

WEAPON_KEYS = {"kind", "damage", "wound", "again", "piercing", "range"}


def derived_values(world: WodWorld, id: str) -> dict[str, object]:
    sheet = world[id].sheet
    return {
        "health": sheet.health.track,
        "state": sheet.health.state.value,
        "care": sheet.health.care.value,
        "speed": speed_of(world, id),
        "defense": defense_now(world, id),
        "derangements": len(sheet.derangements),
        "injuries": len(sheet.injuries),
        "held_by": world[sheet.held_by].name if sheet.held_by else "",
    }


def create_from_cast(character: Character, keys: Mapping[str, Any]) -> None:
    left = with_extras(keys, defense="fixed_defense", boxes="fixed_boxes")
    _create_lists(character, left)
    for key, names in (("virtue", VIRTUES), ("vice", VICES)):
        if key in left:
            left[key] = named(left[key], [(name, one) for one, name in names.items()])
    row = models.Sheet(character=character)
    fill(row, left, STANDARD.values())
    boxes, most = row.boxes, row.resolve + row.composure
    row.willpower = keys.get("willpower", most)
    if row.willpower > most:
        raise CastError(_("Willpower cannot be over %(most)s.") % {"most": most})
    if len(row.health) > boxes or row.health.strip("/X*"):
        raise CastError(_("Health takes up to %(boxes)s of the marks /, X and *.") % {"boxes": boxes})
    if not re.fullmatch(r"[0-9]+(/[1-9][0-9]*)?", row.progress):
        raise CastError(_("Progress is a fraction of a box, such as 5/12."))
    row.health = in_order(row.health)
    state = state_of(row.health, boxes, State(row.state) if row.state in list(State) else State.OK)
    if keys.get("state", state) != state:
        raise CastError(_("The state “%(state)s” does not go with that health.") % {"state": row.state})
    row.state = state.value
    save(row)
    if row.morality == 0 and not character.npc:
        character.seized = True
        character.save()


def _create_lists(character: Character, keys: dict[str, Any]) -> None:
    for key, names in take(keys, "specialties", dict).items():
        skill = named(key, [(one.name, one.key) for one in SKILLS])
        for name in [names] if isinstance(names, str) else checked(key, names, list):
            save(models.Specialty(character=character, skill=skill, name=name))
    for key in ("traits", "merits"):
        for name, rating in take(keys, key, dict).items():
            name, rating = name.replace("_", " "), checked(name, rating, int)
            save(models.ExtraTrait(character=character, name=name, rating=rating, merit=key == "merits"))
    for name, given in take(keys, "weapons", dict).items():
        if unknown := checked(name, given, dict).keys() - WEAPON_KEYS:
            raise UnknownKey(min(unknown), sorted(WEAPON_KEYS), ambiguous=False)
        wound = named(given.get("wound", "lethal"), [(words, one.value) for one, words in WOUND_NAMES.items()])
        weapon = models.Weapon(character=character, name=name.replace("_", " "))
        fill(weapon, given | {"wound": wound})
        save(weapon)
    for dot in take(keys, "derangement_dots", list):
        save(models.Derangement(character=character, dot=checked("derangement_dots", dot, int)))

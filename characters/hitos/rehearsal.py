"""The rehearsal keys of a Hitos sheet that are not simply its columns."""

from collections.abc import Mapping, Sequence
from typing import Any

from characters.hitos import models
from characters.hitos.models.gear import house_of
from characters.models import Character
from characters.rehearsal import checked, fill, named, save, take, with_extras
from rules import bearing
from rules.hitos import gear
from rules.hitos.degeneration import GONE
from rules.hitos.scores import defense_of, rd_of, speed_of
from rules.hitos.sheet import HitosWorld
from rules.hitos.tracks import Side
from rules.hitos.traits import CHARACTERISTICS, CULT_ATTRIBUTES, SKILLS
from rules.words import spell

TRAITS = CHARACTERISTICS + SKILLS
ASPECTS = {
    "hitos": models.Aspect.Kind.HITO,
    "complications": models.Aspect.Kind.COMPLICATION,
    "aspects": models.Aspect.Kind.TEMPORARY,
}


def derived_values(world: HitosWorld, id: str) -> dict[str, object]:
    sheet = world[id].sheet
    return {
        "wounds": sheet.body.lost,
        "consolidated": sheet.body.consolidated,
        "stress": sheet.mind.lost,
        "body": sheet.state(Side.BODY).key,
        "mind": sheet.state(Side.MIND).key,
        "unconscious": sheet.mind.unconscious,
        "aguante": sheet.endurance,
        "entereza": sheet.composure,
        "initiative": sheet.initiative + bearing.bonus(world, id, "initiative"),
        "rd": rd_of(world, id),
        "speed": speed_of(world, id),
        "defense": defense_of(world, id),
        "penalty": sheet.penalty,
    }


def create_from_cast(character: Character, keys: Mapping[str, Any]) -> None:
    left, sheet = with_extras(keys, endurance="fixed_endurance"), models.Sheet(character=character)
    for key, kind in ASPECTS.items():
        for text in take(left, key, list):
            save(models.Aspect(character=character, kind=kind, text=text))
    if "armour" in left or "weapons" in left:
        _create_gear(character, left)
    descriptors = dict(take(left, "descriptors", dict))
    for name, rating in take(left, "arcane", dict).items():
        rating, descriptor = checked(name, rating, int), descriptors.pop(name, "")
        save(models.ArcaneSkill(character=character, name=name, rating=rating, descriptor=descriptor))
    for name, text in descriptors.items():
        left[named(name, [(trait.name, trait.key) for trait in TRAITS]) + "_descriptor"] = text
    if "cult" in left:
        sheet.cult = _cult(character, dict(take(left, "cult", dict)))
    fill(sheet, left, TRAITS)
    save(sheet)
    if sheet.degeneration >= GONE:
        character.npc = True
        character.save()


def _create_gear(character: Character, keys: dict[str, Any]) -> None:
    """Weapons are a list of names, or a table that gives the class of those that no list has."""
    house = house_of(character.campaign_id)
    for name in take(keys, "armour", list):
        save(models.Protection(character=character, name=_full_name(name, (*house.protections, *gear.PROTECTIONS))))
    if isinstance(keys.get("weapons"), dict):
        weapons = [(name, checked(name, kind, str)) for name, kind in keys.pop("weapons").items()]
    else:
        weapons = [(name, "") for name in take(keys, "weapons", list)]
    for name, kind in weapons:
        name = name if kind else _full_name(name, (*house.weapons, *gear.WEAPONS))
        save(models.Weapon(character=character, name=name, kind=kind))


def _cult(character: Character, keys: dict[str, Any]) -> models.Cult:
    """Characters whose cults have the same `name` share the first one's."""
    name = take(keys, "name", str)
    if name and (shared := character.campaign.cults.filter(name=name).first()):
        return shared
    hitos = take(keys, "aspects", list) + take(keys, "hitos", list)
    cult = models.Cult(campaign=character.campaign, name=name or character.name)
    fill(cult, keys, CULT_ATTRIBUTES)
    save(cult)
    for text in hitos:
        save(models.CultHito(cult=cult, text=text))
    return cult


def _full_name(name: object, among: Sequence[gear.G]) -> str:
    return spell(named(name, [(item.name, item.name) for item in gear.first_of_each(among)]), "es")

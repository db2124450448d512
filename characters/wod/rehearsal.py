"""A sheet from a rehearsal's cast keys, and the keys that a rehearsal may ask about."""

from collections.abc import Callable, Mapping
from typing import Any

from django.core.exceptions import ValidationError

from characters.adapter import CastError
from characters.models import Character, SheetRow
from characters.wod import models
from rules.tags.names import matching
from rules.wod.actions import defense_now
from rules.wod.health import WOUND_NAMES, State, in_order, state_of
from rules.wod.sheet import Sheet, WodWorld
from rules.wod.traits import SKILLS, STANDARD, VICES, VIRTUES, Trait
from rules.words import Name

COLUMNS = ("size", "willpower", "template", "health", "state", "care", "armour", "concept")
LISTS = ("specialties", "traits", "merits", "weapons", "derangement_dots")
WEAPON_KEYS = {"kind", "damage", "wound", "again", "piercing"}
READERS: dict[str, Callable[[Sheet], object]] = {
    "health": lambda sheet: sheet.health.track,
    "state": lambda sheet: sheet.health.state.value,
    "care": lambda sheet: sheet.health.care.value,
    "willpower": lambda sheet: sheet.willpower,
    "morality": lambda sheet: sheet.morality,
    "speed": lambda sheet: sheet.speed,
    "derangements": lambda sheet: len(sheet.derangements),
    "injuries": lambda sheet: len(sheet.injuries),
    "stance": lambda sheet: sheet.stance.value,
    "aim": lambda sheet: sheet.aim,
    "prone": lambda sheet: sheet.prone,
}


def read(world: WodWorld, id: str, key: str) -> object:
    sheet = world[id].sheet
    if key == "defense":
        return defense_now(world, id)
    if key == "held_by":
        return world[sheet.held_by].name if sheet.held_by else ""
    if key not in READERS:
        raise CastError(f"unknown key {key!r}; there are {', '.join([*READERS, 'defense', 'held_by'])}")
    return READERS[key](sheet)


def _key_of(text: str, names: Mapping[Any, Name]) -> Any:
    found = matching(text.replace("_", " "), [(name, key) for key, name in names.items()])
    if len(found) != 1:
        raise CastError(f"unknown key {text!r}")
    return found[0][1]


def _names(*traits: Trait) -> dict[str, Name]:
    return {trait.key: trait.name for trait in traits}


def _save(row: SheetRow) -> None:
    try:
        row.full_clean()
    except ValidationError as error:
        causes = "; ".join(f"{field}: {' '.join(said)}" for field, said in error.message_dict.items())
        raise CastError(causes) from None
    row.save()


def dress(character: Character, keys: Mapping[str, Any]) -> None:
    try:
        _dress_sheet(character, {key: value for key, value in keys.items() if key not in LISTS})
        _dress_lists(character, keys)
    except (TypeError, AttributeError) as error:
        raise CastError(f"a key of {character.name} has a value of the wrong type: {error}") from None
    if character.wod_sheet.morality == 0 and not character.npc:
        character.seized = True
        character.save()


def _dress_sheet(character: Character, keys: Mapping[str, Any]) -> None:
    row = models.Sheet(character=character)
    for key, value in keys.items():
        if key in ("virtue", "vice"):
            setattr(row, key, _key_of(value, VIRTUES if key == "virtue" else VICES))
        else:
            setattr(row, key if key in COLUMNS else _key_of(key, _names(*STANDARD.values())), value)
    boxes, most = row.stamina + row.size, row.resolve + row.composure
    row.willpower = keys.get("willpower", most)
    if row.willpower > most:
        raise CastError(f"willpower cannot be over {most}")
    if len(row.health) > boxes or row.health.strip("/X*"):
        raise CastError(f"health takes up to {boxes} of the marks /, X and *")
    row.health = in_order(row.health)
    state = state_of(row.health, boxes, State(row.state) if row.state in list(State) else State.OK)
    if keys.get("state", state) != state:
        raise CastError(f"state {row.state!r} does not go with that health")
    row.state = state.value
    _save(row)


def _dress_lists(character: Character, keys: Mapping[str, Any]) -> None:
    for skill, names in keys.get("specialties", {}).items():
        for name in [names] if isinstance(names, str) else names:
            _save(models.Specialty(character=character, skill=_key_of(skill, _names(*SKILLS)), name=name))
    for key in ("traits", "merits"):
        for name, rating in keys.get(key, {}).items():
            spaced = name.replace("_", " ")
            _save(models.ExtraTrait(character=character, name=spaced, rating=rating, merit=key == "merits"))
    for name, given in keys.get("weapons", {}).items():
        if unknown := given.keys() - WEAPON_KEYS:
            raise CastError(f"unknown key {min(unknown)!r} in weapon {name!r}")
        wound = _key_of(given.get("wound", "lethal"), WOUND_NAMES).value
        _save(models.Weapon(character=character, name=name.replace("_", " "), **given | {"wound": wound}))
    for dot in keys.get("derangement_dots", ()):
        _save(models.Derangement(character=character, dot=dot))

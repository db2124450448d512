"""A rehearsal's cast keys, and the keys that it may ask about."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError

from campaigns.ledger.tracked import Tracked
from characters.adapter import CastError
from characters.hitos import models
from characters.models import Character
from rules.hitos import gear
from rules.hitos.degeneration import GONE
from rules.hitos.sheet import Sheet
from rules.hitos.tracks import Side
from rules.hitos.traits import CHARACTERISTICS, CULT_ATTRIBUTES, SKILLS, Trait
from rules.tags.names import matching
from rules.words import spell

NUMBERS = ("drama", "degeneration", "wounds", "consolidated", "stress", "rd", "defense")
PHRASES = ("concept", "quote")
ASPECTS = {
    "hitos": models.Aspect.Kind.HITO,
    "complications": models.Aspect.Kind.COMPLICATION,
    "aspects": models.Aspect.Kind.TEMPORARY,
}
READINGS: dict[str, Callable[[Sheet], object]] = {
    "wounds": lambda sheet: sheet.body.lost,
    "consolidated": lambda sheet: sheet.body.consolidated,
    "stress": lambda sheet: sheet.mind.lost,
    "body": lambda sheet: sheet.state(Side.BODY).key,
    "mind": lambda sheet: sheet.state(Side.MIND).key,
    "unconscious": lambda sheet: sheet.mind.unconscious,
    "unaware": lambda sheet: sheet.unaware,
    "aguante": lambda sheet: sheet.endurance,
    "entereza": lambda sheet: sheet.composure,
    "initiative": lambda sheet: sheet.initiative,
    "rd": lambda sheet: sheet.rd,
    "defense": lambda sheet: sheet.defense,
    "penalty": lambda sheet: sheet.penalty,
    "drama": lambda sheet: sheet.drama,
    "degeneration": lambda sheet: sheet.degeneration,
}


def read(sheet: Sheet, key: str) -> object:
    if key not in READINGS:
        raise CastError(f"unknown key {key!r}; the keys are {', '.join(READINGS)}")
    return READINGS[key](sheet)


def dress(character: Character, keys: Mapping[str, Any]) -> None:
    left, sheet = dict(keys), models.Sheet(character=character)
    for key, kind in ASPECTS.items():
        for text in _take(left, key, list):
            _save(models.Aspect(character=character, kind=kind, text=text))
    for name in _take(left, "armour", list):
        _save(models.Protection(character=character, name=_full_name(name, gear.PROTECTIONS)))
    for name in _take(left, "weapons", list):
        _save(models.Weapon(character=character, name=_full_name(name, gear.WEAPONS)))
    descriptors = _take(left, "descriptors", dict)
    for name, rating in _take(left, "arcane", dict).items():
        descriptor = descriptors.pop(name, "")
        _save(models.ArcaneSkill(character=character, name=name, rating=_number(name, rating), descriptor=descriptor))
    for name, text in descriptors.items():
        setattr(sheet, f"{_trait(name, CHARACTERISTICS + SKILLS)}_descriptor", text)
    if "cult" in left:
        sheet.cult = _cult(character, _take(left, "cult", dict))
    for key in PHRASES:
        setattr(sheet, key, _take(left, key, str))
    for key, value in left.items():
        setattr(sheet, key if key in NUMBERS else _trait(key, CHARACTERISTICS + SKILLS), _number(key, value))
    _save(sheet)
    if sheet.degeneration >= GONE:
        character.npc = True
        character.save()


def _cult(character: Character, keys: dict[str, Any]) -> models.Cult:
    """Characters whose cults have the same `name` share the first one's."""
    name = _take(keys, "name", str)
    if name and (shared := character.campaign.cults.filter(name=name).first()):
        return shared
    hitos = _take(keys, "aspects", list) + _take(keys, "hitos", list)
    cult = models.Cult(campaign=character.campaign, name=name or character.name)
    cult.concept, cult.motivation = _take(keys, "concept", str), _take(keys, "motivation", str)
    for key, value in keys.items():
        setattr(cult, _trait(key, CULT_ATTRIBUTES), _number(key, value))
    _save(cult)
    for text in hitos:
        _save(models.CultHito(cult=cult, text=text))
    return cult


def _take(keys: dict[str, Any], key: str, kind: type) -> Any:
    value = keys.pop(key, kind())
    if not isinstance(value, kind):
        raise CastError(f"{key} must be a {kind.__name__}, not {value!r}")
    return kind(value)


def _number(key: str, value: object) -> int:
    if type(value) is not int:
        raise CastError(f"{key} must be a whole number, not {value!r}")
    return value


def _trait(key: str, among: Sequence[Trait]) -> str:
    found = matching(key, [(trait.name, trait.key) for trait in among])
    if len(found) != 1:
        raise CastError(f"{'ambiguous' if found else 'unknown'} key {key!r}")
    return found[0][1]


def _full_name(name: object, among: Sequence[gear.G]) -> str:
    found = matching(str(name), [(item.name, item) for item in among])
    if len(found) != 1:
        raise CastError(f"{name!r} is not one of {', '.join(spell(item.name, 'es') for item in among)}")
    return spell(found[0][0], "es")


def _save(row: Tracked) -> None:
    try:
        row.full_clean()
    except ValidationError as error:
        raise CastError("; ".join(f"{key}: {' '.join(said)}" for key, said in error.message_dict.items())) from None
    row.save()

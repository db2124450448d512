"""What the sheet page and the tracker show of a character."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import Any

from django.utils.translation import gettext

from characters.models import Character
from characters.roster import Roster
from characters.wod import models
from characters.wod.models.fields import weapon_in_words
from characters.wod.models.gear import AGAINS, COVERS, REACHES
from characters.wod.wording.boxes import boxes
from rulebook.labels import localized
from rules import bearing
from rules import world as engine
from rules.book.beings import Listed, OwnTrait
from rules.extras import read_pools
from rules.results import Note, Sight, note
from rules.tags.kinds import wait_words
from rules.text import fold
from rules.wod import health, traits
from rules.wod.actions import defense_now, speed_of
from rules.wod.gear import Weapon
from rules.wod.harm import EMPTY_BOX
from rules.wod.healing import wait_for_a_box
from rules.wod.sheet import Sheet, Stance, WodWorld
from rules.words import Name


@dataclass(frozen=True)
class Dots:
    name: str
    rating: int
    most: int = 5
    notes: str = ""

    @property
    def dots(self) -> list[bool]:
        return [dot < self.rating for dot in range(max(self.most, self.rating))]


def condition(character: engine.Character[Sheet]) -> list[Note]:
    id, sheet = character.id, character.sheet
    notes = [
        note("wod.is.track", id, sight=Sight.SCORES, track=sheet.health.track.ljust(sheet.boxes, EMPTY_BOX)),
        note(
            f"wod.is.{health.condition(sheet.health, sheet.boxes)}",
            id,
            sight=Sight.NO_SCORES if sheet.health.state is health.State.OK else Sight.ALL,
        ),
        note("wod.is.willpower", id, sight=Sight.SCORES, left=sheet.willpower, most=sheet.max_willpower),
        *(
            note("wod.is.fuel", id, sight=Sight.SCORES, name=one.label, left=one.value, most=one.maximum)
            for one in _fuels(character)
        ),
    ]
    return [*notes, *(note(f"wod.is.{posture}", id) for posture in _postures(sheet))]


def _fuels(character: engine.Character[Sheet]) -> tuple[engine.Counter, ...]:
    """A being's own counters come first."""
    return character.counters[: len(character.being.fuels)] if character.being else ()


def other_counters(character: engine.Character[Sheet]) -> list[tuple[Name, engine.Counter]]:
    return [(localized(one.label), one) for one in character.counters[len(_fuels(character)) :]]


def _of_being(character: engine.Character[Sheet]) -> dict[str, Any] | None:
    if not (being := character.being):
        return None

    def dots(own: Listed[OwnTrait]) -> Dots:
        return Dots(localized(own.name), character.sheet.rating(traits.free_trait(own.name)), own.rules.most)

    groups = ((one.name, [dots(own) for own in being.traits_in(one.name)]) for one in being.own_groups)
    return {
        "key": being.key,
        "name": localized(being.name),
        "fuels": [(Dots(localized(one.label), one.value, one.maximum), one.per_round) for one in _fuels(character)],
        "traits": [dots(own) for own in being.own_traits if not own.rules.group],
        "groups": [(localized(name), [one for one in listed if one.rating]) for name, listed in groups],
    }


def _postures(sheet: Sheet) -> list[str]:
    postures = {
        sheet.stance.value: sheet.stance is not Stance.NONE,
        "aiming": sheet.aim,
        "prone": sheet.prone,
        "held": sheet.held_by,
        "holding": sheet.holds,
    }
    return [posture for posture, holds in postures.items() if holds]


def context(character: Character, world: WodWorld, roster: Roster) -> dict[str, Any]:
    sheet, row = world[character.key].sheet, models.Sheet.objects.get(character=character)
    wait, being = wait_for_a_box(world[character.key], sheet.health), world[character.key].being
    armour, surprised, average = sheet.armour, _is_surprised(character, roster), models.Sheet()
    return {
        "row": row,
        "sheet": sheet,
        "being": _of_being(world[character.key]),
        "attributes": _columns(sheet, traits.ATTRIBUTES),
        "skills": _columns(sheet, traits.SKILLS),
        "extras": [
            Dots(extra.name, extra.rating, 5 if extra.rating <= 5 else 10)
            for extra in character.wod_traits.all()
            if not (being and being.trait(extra.name))
        ],
        "boxes": boxes(sheet.health.track.ljust(sheet.boxes, EMPTY_BOX)),
        "next_box": localized(wait_words(ceil(wait))) if wait else "",
        "willpower": Dots(localized(traits.WILLPOWER), sheet.willpower, sheet.max_willpower),
        "morality": Dots(localized(sheet.name_of(traits.MORALITY)), sheet.morality, 10),
        "surprised": surprised,
        "initiative": sheet.initiative + bearing.bonus(world, character.key, "initiative"),
        "speed": speed_of(world, character.key),
        "pools": read_pools(sheet.pools).items(),
        # An extra's sheet lists only the traits that are not the average person's.
        "unusual": [
            Dots(localized(trait.name), sheet.rating(trait))
            for trait in (*traits.ATTRIBUTES, *traits.SKILLS)
            if sheet.pools and sheet.rating(trait) != getattr(average, trait.key)
        ],
        "defense_now": 0 if surprised else defense_now(world, character.key),
        "weapons": [(localized(weapon.name), weapon_summary(weapon)) for weapon in sheet.weapons],
        "armour": armour and {"name": localized(armour.name), "covers": COVERS[armour.covers]},
        "injuries": [_injury(injury) for injury in character.wod_injuries.all()],
        "derangements": character.wod_derangements.all(),
        "tasks": [
            (task, None if task.secret and not roster.reads_all else task.needed)
            for task in sheet.tasks
            if roster.reads_all or not task.unseen
        ],
        "help": sum(help.dice for help in sheet.helps),
    }


def _is_surprised(character: Character, roster: Roster) -> bool:
    """The sheet's world has no fight, so this asks the database. A private scene's fight is for its readers."""
    rows = Character.objects.filter(pk=character.pk, fighter__surprised=True)
    return any(map(roster.can_read, rows.values_list("fighter__fight__scene__audience", flat=True)))


def in_sheet_order(listed: Iterable[traits.Trait]) -> list[traits.Trait]:
    """Attributes have a set order, and skills that of the reader's alphabet."""
    return sorted(listed, key=lambda one: fold(localized(one.name)) if one.kind is traits.TraitKind.SKILL else "")


def _columns(sheet: Sheet, listed: tuple[traits.Trait, ...]) -> list[dict[str, Any]]:
    def dots(trait: traits.Trait) -> Dots:
        specialties = (own.name for own in sheet.specialties if own.skill == trait.key)
        return Dots(localized(trait.name), sheet.rating(trait), notes=", ".join(specialties))

    return [
        {
            "name": localized(category),
            "untrained": -traits.UNTRAINED[category],
            "traits": [dots(trait) for trait in in_sheet_order(one for one in listed if one.category == category)],
        }
        for category in traits.CATEGORIES
    ]


def weapon_summary(weapon: Weapon) -> str:
    facts = [f"+{weapon.damage} {localized(health.WOUND_NAMES[weapon.wound])}", REACHES[weapon.kind]]
    facts += [AGAINS[weapon.again]] * (weapon.again != 10) + [gettext("piercing")] * weapon.piercing
    return ", ".join(map(str, facts))


def _injury(injury: models.Injury) -> str:
    weapon = weapon_in_words(injury.weapon)
    facts = ", ".join(filter(None, (injury.get_wound_display(), weapon, injury.get_zone_display())))
    undescribed = gettext("not described yet")
    return f"{injury.description or undescribed} ({facts})"

"""What the World of Darkness adds to the rulebook's forms."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.models import Campaign
from characters.extras import cast_keys
from characters.models import Character
from characters.wod import models
from characters.wod.models.gear import AGAINS, REACHES, house_of
from rulebook.forms.rows import Column, RowsField
from rulebook.labels import localized
from rulebook.sections import SystemSections, Tables
from rules.book.entries import SCORES
from rules.extras import ATTACK
from rules.wod import gear
from rules.wod.health import WOUND_NAMES, Wound
from rules.wod.rulebook import SIZE
from rules.wod.traits import DEFENSE, HEALTH, STANDARD, WILLPOWER
from rules.words import Name, Words, same_name

NUMBERS: dict[str, Name] = {
    **{key: trait.name for key, trait in STANDARD.items()},
    "size": SIZE,
    "defense": DEFENSE,
    "boxes": Words(HEALTH.es, HEALTH.en, ("Vida", "Casillas")),
}
# The other columns of a sheet that a creature takes from a character.
_COPIED = ("concept", "template", "virtue", "vice", "armour")


class Weapons(RowsField):
    """One that the rules or the campaign list needs only its name."""

    def __init__(self, listed: Sequence[gear.Weapon]) -> None:
        self.listed = listed
        wounds = [(name.en, localized(name)) for name in WOUND_NAMES.values()]
        agains = [(str(face), label) for face, label in AGAINS.items()]
        super().__init__(
            Column(_("Name"), suggestions=[localized(weapon.name) for weapon in listed]),
            Column(_("Damage"), "number", default="", key="damage", narrow=True),
            Column(_("Kind of weapon"), groups=[("", list(REACHES.items()))], default="", key="kind", folds=True),
            Column(_("Kind of wound"), groups=[("", wounds)], default="", key="wound"),
            Column(_("Extra dice"), "number", groups=[("", agains)], default="", key="again"),
            Column(_("Piercing"), groups=[("", [("True", _("yes"))])], default="", key="piercing"),
            Column(_("Range in metres"), "number", default="", key="range"),
            help_text=_("One that the rules or the campaign list needs only its name."),
        )

    def to_python(self, value: Any) -> Any:
        weapons = {}
        for name, given in super().to_python(value).items():
            known = next((weapon for weapon in self.listed if same_name(weapon.name, name)), None)
            piercing = {"piercing": given["piercing"] == "True"} if "piercing" in given else {}
            usual = _figures(known) if known else {"kind": gear.WeaponKind.MELEE.value}
            weapons[name] = {} if known and not given else usual | given | piercing
        return weapons


class WodRulebook(SystemSections):
    derived_scores = (WILLPOWER, SCORES["speed"], SCORES["initiative"], Words("Fuerza de Voluntad", "Will"))

    def lasting_fields(self, campaign: Campaign, what: Any) -> dict[str, forms.Field]:
        agains = [(str(face), AGAINS[face]) for face in (9, 8)]
        return {"again": RowsField(what, Column(_("Extra dice"), "number", groups=[("", agains)]))}

    def creature_numbers(self, campaign: Campaign) -> Mapping[str, Name]:
        return NUMBERS

    def creature_fields(self, campaign: Campaign) -> dict[str, forms.Field]:
        house, worked_out = house_of(campaign.pk), _("If it is empty, it follows from the traits.")
        dice = Column(pgettext_lazy("rulebook", "Dice"), "number", narrow=True)
        return {
            "defense": forms.IntegerField(label=localized(DEFENSE), min_value=0, required=False, help_text=worked_out),
            "boxes": forms.IntegerField(label=localized(HEALTH), min_value=1, required=False, help_text=worked_out),
            "pools": RowsField(
                Column(_("Name"), suggestions=[localized(ATTACK), *(localized(one.name) for one in STANDARD.values())]),
                dice,
                help_text=_("For an extra with no traits to speak of: Attack 5, Stealth 4."),
            ),
            "weapons": Weapons((*house.weapons, *gear.WEAPONS)),
            "armour": forms.CharField(required=False, help_text=models.Sheet._meta.get_field("armour").help_text),
            "traits": RowsField(
                Column(_("Name"), suggestions=house.traits),
                Column(_("Dots"), "number", default=1, narrow=True),
                label=_("Extra traits"),
            ),
        }

    def creature_gear(self, campaign: Campaign) -> Sequence[tuple[Name, Tables]]:
        house = house_of(campaign.pk)
        return [
            *((one.name, {"weapons": {localized(one.name): {}}}) for one in (*house.weapons, *gear.WEAPONS)),
            *((one.name, {"armour": localized(one.name)}) for one in (*house.armours, *gear.ARMOURS)),
        ]

    def cast_of(self, character: Character) -> dict[str, Any]:
        extras, specialties = character.wod_traits.all(), dict[str, list[str]]()
        for specialty in character.wod_specialties.all():
            specialties.setdefault(specialty.skill, []).append(specialty.name)
        lists = {
            "traits": {one.name: one.rating for one in extras if not one.merit},
            "merits": {one.name: one.rating for one in extras if one.merit},
            "specialties": specialties,
            "weapons": {
                one.name: _figures(one.as_written()) if one.kind else {} for one in character.wod_weapons.all()
            },
        }
        return cast_keys(character.wod_sheet, (*NUMBERS, *_COPIED), lists, defense="fixed_defense", boxes="fixed_boxes")


def _figures(weapon: gear.Weapon) -> dict[str, Any]:
    """Less those that a weapon has unless told otherwise."""
    figures: dict[str, Any] = {
        "damage": weapon.damage,
        "kind": weapon.kind.value,
        "wound": WOUND_NAMES[weapon.wound].en,
    }
    figures |= {"again": weapon.again, "piercing": weapon.piercing, "range": weapon.range}
    usual = {"wound": WOUND_NAMES[Wound.LETHAL].en, "again": 10, "piercing": False}
    return {key: value for key, value in figures.items() if value != usual.get(key)}

"""What Hitos adds to the rulebook's forms."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from characters.extras import cast_keys
from characters.hitos.models.gear import house_of, weapon_classes
from characters.hitos.rehearsal import ASPECTS, TRAITS
from characters.models import Character
from rulebook.forms.rows import Column, RowsField
from rulebook.labels import localized
from rulebook.sections import SystemSections, Tables
from rules.book.entries import SCORES
from rules.extras import ATTACK
from rules.hitos import gear
from rules.hitos.traits import COMPOSURE, ENDURANCE
from rules.words import Name, Words

NUMBERS: dict[str, Name] = {
    **{trait.key: trait.name for trait in TRAITS},
    "drama": Words("Drama", "Drama"),
    "rd": Words("RD", "DR", ("Reducción de daño", "Damage reduction", "Armadura", "Armour")),
    "defense": SCORES["defense"],
    "endurance": ENDURANCE.name,
}
# The other columns of a sheet that a creature takes from a character.
_COPIED = ("concept", "quote", *(f"{trait.key}_descriptor" for trait in TRAITS))


class Weapons(RowsField):
    def as_text(self, value: Any) -> str:
        """A file may list the names alone."""
        return super().as_text(dict.fromkeys(value, "") if isinstance(value, list) else value)


class HitosRulebook(SystemSections):
    derived_scores = (COMPOSURE.name, SCORES["initiative"], SCORES["speed"], Words("Resistencia", "Resistance"))

    def creature_numbers(self, campaign: Campaign) -> Mapping[str, Name]:
        return NUMBERS

    def creature_fields(self, campaign: Campaign) -> dict[str, forms.Field]:
        house, worked_out = house_of(campaign.pk), _("If it is empty, it follows from the traits.")
        return {
            **{
                key: forms.IntegerField(
                    label=localized(NUMBERS[key]), min_value=1, required=False, help_text=worked_out
                )
                for key in ("defense", "endurance")
            },
            "pools": RowsField(
                Column(_("Name"), suggestions=[localized(ATTACK), *(localized(trait.name) for trait in TRAITS)]),
                Column(_("Bonus"), "number", narrow=True),
                help_text=_("For an extra with no traits to speak of: Attack 10, Perception 8."),
            ),
            "weapons": Weapons(
                Column(_("Name"), suggestions=[localized(one.name) for one in (*house.weapons, *gear.WEAPONS)]),
                Column(_("Kind of weapon"), groups=[("", weapon_classes())], default=""),
                help_text=_("One that the rules or the campaign list needs only its name."),
            ),
            "armour": RowsField(
                Column(_("Name"), suggestions=[localized(one.name) for one in (*house.protections, *gear.PROTECTIONS)])
            ),
        }

    def creature_gear(self, campaign: Campaign) -> Sequence[tuple[Name, Tables]]:
        house = house_of(campaign.pk)
        return [
            *((one.name, {"weapons": [localized(one.name)]}) for one in (*house.weapons, *gear.WEAPONS)),
            *((one.name, {"armour": [localized(one.name)]}) for one in (*house.protections, *gear.PROTECTIONS)),
        ]

    def cast_of(self, character: Character) -> dict[str, Any]:
        sheet, aspects, worn = character.hitos_sheet, character.hitos_aspects.all(), character.hitos_protections.all()
        more = {
            **{key: [one.text for one in aspects if one.kind == kind] for key, kind in ASPECTS.items()},
            "arcane": {one.name: one.rating for one in character.hitos_arcane.all()},
            "weapons": {one.name: one.kind for one in character.hitos_weapons.all()},
            "armour": [one.name for one in worn if one.rd is None],
            # A protection with a figure of its own becomes part of the creature.
            "rd": sheet.rd + sum(one.rd or 0 for one in worn),
        }
        return cast_keys(sheet, (*NUMBERS, *_COPIED), more, endurance="fixed_endurance")

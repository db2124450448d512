"""Hitos in the admin: the lists of a character's page, those of the house rules, and a page for each cult."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.admin.forms import RowForm
from campaigns.admin.pages import OneRow, Page, Rows
from characters.admin.gear import GearRows
from characters.extras import POOLS_LABEL
from characters.hitos import models
from rules.hitos.traits import CHARACTERISTICS, CULT_ATTRIBUTES, SKILLS


def _with_descriptors(traits: Any) -> list[Any]:
    return [name for trait in traits for name in (trait.key, f"{trait.key}_descriptor")]


class ScoresForm(RowForm):
    class Meta:
        labels = {"pools": POOLS_LABEL}

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        # Lowering the wounds trims the consolidated ones by itself; only a number that was typed is refused.
        typed = "consolidated" in self.changed_data and {"consolidated", "wounds"} <= values.keys()
        if typed and values["consolidated"] > values["wounds"]:
            self.add_error("consolidated", gettext("More points cannot be consolidated than have been lost."))
        return values


class Scores(OneRow):
    model = models.Sheet
    form = ScoresForm
    fieldsets = [
        (_("Resistance"), {"fields": ["wounds", "consolidated", "body_clock", "dead"]}),
        (_("Sanity"), {"fields": ["stress", "mind_clock", "unconscious", "mind_lost"]}),
        (_("Drama and Degeneration"), {"fields": ["drama", "degeneration"]}),
        (_("Characteristics"), {"fields": _with_descriptors(CHARACTERISTICS), "classes": ["pairs"]}),
        (_("Skills"), {"fields": _with_descriptors(SKILLS), "classes": ["pairs"]}),
        (_("Concept and cult"), {"fields": ["concept", "quote", "cult"], "classes": ["wide"]}),
        (_("Defense"), {"fields": ["defense", "rd", "unaware"], "classes": ["closed"]}),
        (_("Extras and monsters"), {"fields": ["pools", "fixed_endurance", "immune"], "classes": ["closed"]}),
    ]


class Aspects(Rows):
    model = models.Aspect
    fields = ["text", "kind"]
    distinct = ("text",)


class Exhausted(Rows):
    model = models.ExhaustedAspect
    distinct = ("text",)
    help = _("Remove one to make it usable again.")


class ArcaneSkills(Rows):
    model = models.ArcaneSkill


class Weapons(Rows):
    model = models.Weapon


class Protections(Rows):
    model = models.Protection


class WaitingHelp(Rows):
    model = models.Help
    fk_name = "character"
    distinct = ()


class Marks(Rows):
    model = models.Mark
    distinct = ()


class HouseWeapons(GearRows):
    model = models.HouseWeapon
    help = _("Tags and sheets can name these as they name the weapons of the rules.")


class HouseProtections(GearRows):
    model = models.HouseProtection


SHEET = [Scores, Aspects, Exhausted, ArcaneSkills, Weapons, Protections, WaitingHelp, Marks]
HOUSE = [HouseWeapons, HouseProtections]


class CultHitos(Rows):
    model = models.CultHito
    distinct = ("text",)


@admin.register(models.Cult)
class CultPage(Page):
    fieldsets = [
        (_("Cult"), {"fields": ["name", "concept", "motivation", "open"], "classes": ["wide"]}),
        (_("Attributes"), {"fields": [trait.key for trait in CULT_ATTRIBUTES]}),
    ]
    inlines = [CultHitos]

    def page_context(self, request: HttpRequest, row: models.Cult) -> dict[str, Any]:
        return {
            "back_label": gettext("Back to the cult"),
            "history_url": reverse("posts:house_history", args=[row.campaign.key]),
        }

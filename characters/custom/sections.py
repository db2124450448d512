"""`[sheet]` and `[check]`, as parts of a rulebook file."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.models import Campaign
from characters.custom.changing import GameChange, tables_of
from characters.custom.storage import game_of, values_of
from characters.models import Character
from rulebook.forms.rows import Column, RowsField
from rulebook.labels import localized
from rulebook.sections import SystemSections, Tables
from rules.custom.editing import Draft
from rules.custom.game import Game, Sort
from rules.custom.reading import read_game
from rules.custom.renaming import translated
from rules.words import Name, spell


def _change(campaign: Campaign, tables: Tables) -> GameChange:
    """A game that comes in two languages is kept in the campaign's or, if it is the first, in its GM's."""
    before = game_of(campaign.pk)
    after = read_game({**tables_of(before), **tables})
    own, brought = before.sheet_table, after.sheet_table
    in_english = bool(own.es) if own.es or own.en else not get_language().startswith("es")
    if brought.en if in_english else brought.es:
        after = Draft(*translated(brought, after.check_table)).read()
    return GameChange(campaign, before, after)


class GameSections(SystemSections):
    keys = ("sheet", "check")
    models = ("custom.game",)
    has_partial_success = True

    def export(self, campaign: Campaign) -> Tables:
        return tables_of(game_of(campaign.pk))

    def game(self, campaign: Campaign) -> Game:
        return game_of(campaign.pk)

    def house_after(self, campaign: Campaign, tables: Tables) -> Game:
        return _change(campaign, tables).after

    def changes(self, campaign: Campaign, tables: Tables) -> Sequence[str]:
        return list(_change(campaign, tables).sentences())

    def write(self, campaign: Campaign, tables: Tables) -> None:
        _change(campaign, tables).save()

    def lasting_fields(self, campaign: Campaign, what: Any) -> dict[str, forms.Field]:
        ways = [(spell(way.name, "es"), localized(way.name)) for way in game_of(campaign.pk).check.ways]
        return {"ways": RowsField(what, Column(_("How it is rolled"), groups=[("", ways)]))} if ways else {}

    def creature_numbers(self, campaign: Campaign) -> Mapping[str, Name]:
        return {one.name: one.words for one in game_of(campaign.pk).fields(Sort.NUMBER, Sort.DERIVED)}

    def cast_of(self, character: Character) -> dict[str, Any]:
        values = values_of(character, game_of(character.campaign_id)).items()
        blank = {Sort.DERIVED: None, Sort.TEXT: ""}
        return {one.name: value for one, value in values if value != blank.get(one.sort, one.default)}

    def links(self, viewer: Viewer) -> Sequence[tuple[StrOrPromise, str]]:
        pages = {"sheet": _("The sheet"), "check": _("The check")} if campaign_access.can_manage(viewer) else {}
        return [(label, reverse(f"game:{page}", args=[viewer.campaign.key])) for page, label in pages.items()]

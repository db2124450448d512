from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from characters.adapter import SystemAdapter
from characters.custom import models, page, storage, wording
from characters.models import Character, Counter
from characters.rehearsal import CastError, checked, named
from characters.roster import Roster
from rules.custom import SYSTEM, system_of
from rules.custom.game import Field, Game, Sort
from rules.custom.sheet import CustomWorld, Sheet, is_down, value_of
from rules.limits import NUMBER
from rules.results import Offer
from rules.system import System


class CustomAdapter(SystemAdapter[Sheet]):
    system = SYSTEM
    refusals, notes, grave = wording.REFUSALS, wording.NOTES, wording.GRAVE
    switches, verb_help, clause_help = wording.SWITCHES, wording.VERBS, wording.CLAUSES
    sheet_template = "characters/custom/sheet.html"
    stylesheet = "css/custom.css"
    sheet_model = models.Sheet
    tables = {"games": models.Game, "sheets": models.Sheet, "numbers": models.Number, "texts": models.Text}

    load = staticmethod(storage.load)
    house = staticmethod(storage.game_of)
    condition = staticmethod(page.condition)
    other_counters = staticmethod(page.other_counters)

    def system_with(self, house: Game) -> System:
        return system_of(house)

    def system_of(self, campaign: Campaign) -> System:
        return system_of(storage.game_of(campaign.pk))

    def counter_name(self, campaign: Campaign, typed: str) -> str:
        return found.name if (found := storage.game_of(campaign.pk).find(typed)) else typed

    def health_counter(self, world: CustomWorld) -> str:
        return world.house.health.name if world.house.health else ""

    def create_sheet(self, character: Character) -> None:
        super().create_sheet(character)
        game = storage.game_of(character.campaign_id)
        storage.set_values(character, game, {one: one.default for one in game.fields(Sort.NUMBER)})

    def store(self, row: models.Sheet, before: Sheet, after: Sheet) -> None:
        """Tags move only counters, which every system has."""

    def after_edit(self, character: Character, before: Sheet) -> Sequence[Offer]:
        # The same edit may have lowered a maximum by its formula, and typed the points left.
        for counter in Counter.of([character.pk]).filter(value__gt=F("maximum")):
            counter.value = counter.maximum
            counter.save()
        storage.set_values(character, before.game, {})
        return ()

    def sheet_context(self, character: Character, world: CustomWorld, roster: Roster) -> dict[str, Any]:
        texts = dict(character.custom_texts.values_list("name", "value"))
        played, defense = world[character.key], world.house.defense
        added = page.score(world, played.id, defense) - value_of(played, defense.name) if defense else 0
        return {
            "custom": page.context(played, texts, added),
            "draws_counters": True,
            "scoreless": world.house.free_form,
        }

    def create_from_cast(self, character: Character, keys: Mapping[str, Any]) -> None:
        game = storage.game_of(character.campaign_id)
        options = [(one.words, one) for one in game.fields(Sort.NUMBER, Sort.DERIVED, Sort.TEXT)]
        values: dict[Field, Any] = {}
        for key, value in keys.items():
            field = found if (found := game.find(key)) and found.sort is not Sort.COUNTER else named(key, options)
            values[field] = checked(key, value, str if field.sort is Sort.TEXT else int)
            most = models.TEXT_LENGTH if field.sort is Sort.TEXT else NUMBER
            if (len(value) if field.sort is Sort.TEXT else abs(value)) > most:
                raise CastError(_("“%(name)s” is too large: the limit is %(most)s.") % {"name": key, "most": most})
        super().create_sheet(character)
        storage.set_values(character, game, values)

    def derived_values(self, world: CustomWorld, id: str) -> Mapping[str, object]:
        scores = world.house.fields(Sort.NUMBER, Sort.DERIVED)
        values = {name: value_of(world[id], one.name) for one in scores for name in one.words.spellings}
        return {**values, "down": is_down(world[id])}


ADAPTER = CustomAdapter()

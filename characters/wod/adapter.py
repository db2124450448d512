from collections.abc import Sequence
from typing import Any

from characters.actions.remove import has_history
from characters.adapter import SystemAdapter
from characters.models import Character, Status
from characters.roster import Roster
from characters.sheets import load_world, store_characters
from characters.wod import models, page, rehearsal, storage
from characters.wod.models.gear import house_of
from characters.wod.wording import help, notes, refusals
from rules import world as engine
from rules.results import Line, Offer, Result
from rules.wod import SYSTEM
from rules.wod.edits import after_edit
from rules.wod.harm import set_health
from rules.wod.health import Health, resized, rested
from rules.wod.replaying import replayed
from rules.wod.sheet import Sheet, WodWorld, has_body


class WodAdapter(SystemAdapter[Sheet]):
    system = SYSTEM
    refusals = refusals.REFUSALS
    notes, grave = notes.NOTES, notes.GRAVE
    switches = help.SWITCHES
    verb_help = help.VERBS
    clause_help = help.CLAUSES
    sheet_template = "characters/wod/sheet.html"
    stylesheet = "css/wod.css"
    sheet_model, injury_model = models.Sheet, models.Injury
    tables = {
        "house-weapons": models.HouseWeapon,
        "house-armours": models.HouseArmour,
        "house-traits": models.HouseTrait,
        "sheets": models.Sheet,
        "weapons": models.Weapon,
        "specialties": models.Specialty,
        "traits": models.ExtraTrait,
        "injuries": models.Injury,
        "derangements": models.Derangement,
        "help": models.WaitingHelp,
        "extended-actions": models.ExtendedAction,
    }

    load = staticmethod(storage.load)
    store = staticmethod(storage.store)
    furnish = staticmethod(storage.furnish)
    other_counters = staticmethod(page.other_counters)
    harm_on = staticmethod(storage.health_of)
    house = staticmethod(house_of)
    condition = staticmethod(page.condition)
    create_from_cast = staticmethod(rehearsal.create_from_cast)
    derived_values = staticmethod(rehearsal.derived_values)

    def after_edit(self, character: Character, before: Sheet) -> Sequence[Offer]:
        written = load_world(character.campaign, [character])
        after = after_edit(written, character.key, before)
        sheet = written[character.key].sheet
        # A character begins play with all her Willpower, however often her attributes change before then.
        was_left_full = sheet.willpower == before.willpower == before.max_willpower < sheet.max_willpower
        if was_left_full and (character.status in (Status.DRAFT, Status.SUBMITTED) or not has_history(character)):
            after = after.change(character.key, willpower=sheet.max_willpower)
        store_characters(character.campaign, written, after)
        if being := after[character.key].being:
            self.furnish(character, being)
        return ()

    def harm_replayed(
        self,
        character: engine.Character[Sheet],
        harm: Health,
        before: models.Sheet,
        after: models.Sheet,
        result: Result | None,
    ) -> Health:
        if after.clock > before.clock:
            return harm if has_body(character, "never_heals") else rested(harm, after.clock - before.clock)
        return replayed(harm, character.sheet.boxes, character.id, self.harm_on(before), self.harm_on(after), result)

    def with_harm(self, world: WodWorld, id: str, harm: Health) -> tuple[WodWorld, list[Line]]:
        return set_health(world, id, resized(harm, world[id].sheet.boxes))

    def sheet_context(self, character: Character, world: WodWorld, roster: Roster) -> dict[str, Any]:
        return {"wod": page.context(character, world, roster)}


ADAPTER = WodAdapter()

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from characters.adapter import SystemAdapter
from characters.hitos import models, page, rehearsal, storage
from characters.hitos.models.gear import house_of
from characters.hitos.wording import feminine, help, notes, refusals
from characters.models import Character
from characters.roster import Roster
from rules import world as engine
from rules.hitos import SYSTEM
from rules.hitos.news import set_track
from rules.hitos.replaying import replayed
from rules.hitos.sheet import HitosWorld, Sheet
from rules.hitos.tracks import Side, Track
from rules.results import Line, Note, Outcome, Result


class HitosAdapter(SystemAdapter[Sheet]):
    system = SYSTEM
    refusals = refusals.REFUSALS
    notes, grave = notes.NOTES, notes.GRAVE
    outcomes = {Outcome.BOTCH: _("Fumble"), Outcome.EXCEPTIONAL: _("Critical")}
    feminine = feminine.FEMININE
    switches = help.SWITCHES
    verb_help = help.VERBS
    clause_help = help.CLAUSES
    sheet_template = "characters/hitos/sheet.html"
    public_template = "characters/hitos/public.html"
    stylesheet = "css/hitos.css"
    sheet_model = models.Sheet
    tables = {
        "house-weapons": models.HouseWeapon,
        "house-protections": models.HouseProtection,
        "cults": models.Cult,
        "cult-hitos": models.CultHito,
        "sheets": models.Sheet,
        "weapons": models.Weapon,
        "protections": models.Protection,
        "aspects": models.Aspect,
        "exhausted-aspects": models.ExhaustedAspect,
        "arcane-skills": models.ArcaneSkill,
        "help": models.Help,
        "marks": models.Mark,
    }

    load = staticmethod(storage.load)
    store = staticmethod(storage.store)
    after_edit = staticmethod(storage.after_edit)
    house = staticmethod(house_of)
    condition = staticmethod(page.condition)
    create_from_cast = staticmethod(rehearsal.create_from_cast)
    derived_values = staticmethod(rehearsal.derived_values)

    def aftermath(self, result: Result, key: str) -> Sequence[Note]:
        changes = (line for line in result.lines if isinstance(line, Note) and line.code == "hitos.track")
        last = {note.params["name"]: note for note in changes if note.about == key}
        return [replace(note, code="hitos.left") for note in last.values()]

    def harm_on(self, row: models.Sheet) -> dict[Side, Track]:
        return {side: replace(row.track(side), clock=0, version=0) for side in Side}

    def harm_replayed(
        self,
        character: engine.Character[Sheet],
        harm: dict[Side, Track],
        before: models.Sheet,
        after: models.Sheet,
        result: Result | None,
    ) -> dict[Side, Track]:
        was, now, size = self.harm_on(before), self.harm_on(after), character.sheet.size
        return {
            side: replayed(harm[side], size(side), character.id, side, was[side], now[side], result) for side in Side
        }

    def with_harm(self, world: HitosWorld, id: str, harm: dict[Side, Track]) -> tuple[HitosWorld, list[Line]]:
        lines: list[Line] = []
        for side, track in harm.items():
            sheet = world[id].sheet
            rest = sheet.track(side).clock if track.lost else 0
            world, notes = set_track(world, id, side, replace(track.edited(track, sheet.size(side)), clock=rest))
            lines += notes
        return world, lines

    def revised_roll(self, event: str, inputs: Mapping[str, Any]) -> int | None:
        origin, _dash, index = str(inputs.get("origin", "")).rpartition("-")
        return int(index) if origin == event and index.isdecimal() else None

    def sheet_context(self, character: Character, world: HitosWorld, roster: Roster) -> dict[str, Any]:
        return {"hitos": page.context(character, world, roster)}

    def links(self, roster: Roster) -> Sequence[tuple[StrOrPromise, str]]:
        return [(_("Cults"), reverse("characters:hitos:cults", args=[roster.viewer.campaign.key]))]


ADAPTER = HitosAdapter()

from collections.abc import Sequence
from math import ceil

from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.rulings import Aftermath, Rulings, ScoreGroup, columns
from characters.wod import models
from characters.wod.admin import HealthBoxes
from characters.wod.models.fields import weapon_in_words
from rules import world as engine
from rules.wod.advancement import STARTING_MORALITY
from rules.wod.healing import wait_for_a_box
from rules.wod.health import minutes_to_heal
from rules.wod.sheet import Sheet, WodWorld
from rules.wod.traits import ATTRIBUTES, HEALTH, MORALITY, SKILLS
from rules.words import Name, Words


def _injury(row: models.Injury) -> str:
    return ", ".join(filter(None, (row.get_wound_display(), weapon_in_words(row.weapon), row.get_zone_display())))


def _dot(row: models.Derangement) -> str:
    return row.history_label({"dot": row.dot})


class WodRulings(Rulings[Sheet]):
    aftermaths = (
        Aftermath(models.Injury, "description", "wod.injury", _("Name the injury…"), _("Severe injury"), _injury),
        Aftermath(models.Derangement, "name", "wod.derangement", _("Name the derangement…"), _("Derangement"), _dot),
    )

    def standing(self, character: engine.Character[Sheet]) -> Sequence[tuple[Name, int]]:
        # Beside every thug, it would only crowd the tracker.
        if character.npc and not character.being and character.sheet.morality == STARTING_MORALITY:
            return []
        return [(character.sheet.name_of(MORALITY), character.sheet.morality)]

    def toughness(self, character: engine.Character[Sheet]) -> Sequence[tuple[Name, int]]:
        return [(HEALTH, character.sheet.boxes)]

    def rest_needed(self, world: WodWorld, id: str) -> int:
        health = world[id].sheet.health
        return 0 if wait_for_a_box(world[id], health) is None else ceil(minutes_to_heal(health))

    def lookout(self, world: WodWorld) -> tuple[Name, int]:
        return Words("Astucia + Compostura", "Wits + Composure"), 1

    def score_groups(self, character: Character) -> Sequence[ScoreGroup]:
        row = models.Sheet.objects.get(character=character)
        now = columns(row, ["health", "state", "willpower", "morality"])
        now["health"].widget = boxes = HealthBoxes()
        boxes.boxes = row.boxes
        return [
            ScoreGroup(_("Health"), now),
            ScoreGroup(_("Attributes"), columns(row, [trait.key for trait in ATTRIBUTES]), folded=True),
            ScoreGroup(_("Skills"), columns(row, [trait.key for trait in SKILLS]), folded=True),
            ScoreGroup(
                _("Extras and monsters"),
                columns(row, ["pools", "armour", "fixed_defense", "fixed_boxes"]),
                folded=not row.pools,
            ),
        ]


RULINGS = WodRulings()

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from characters.hitos import models
from characters.models import Character
from characters.rulings import Aftermath, Rulings, ScoreGroup, columns
from rules import world as engine
from rules.hitos.recovery import period
from rules.hitos.rulebook import DEGENERATION
from rules.hitos.sheet import HitosWorld, Sheet
from rules.hitos.tracks import TRACK_NAMES, Side, capacity
from rules.hitos.traits import CHARACTERISTICS, SKILLS
from rules.words import Name, Words


class HitosRulings(Rulings[Sheet]):
    aftermaths = (
        Aftermath(
            models.Mark,
            "description",
            "hitos.degeneration.level",
            _("Name the mark…"),
            _("Mark of Degeneration"),
            lambda mark: mark.reason,
            only=Q(change__gt=0),
        ),
    )

    def standing(self, character: engine.Character[Sheet]) -> Sequence[tuple[Name, int]]:
        level = character.sheet.degeneration
        return [(DEGENERATION, level)] if level else []

    def toughness(self, character: engine.Character[Sheet]) -> Sequence[tuple[Name, int]]:
        return [(TRACK_NAMES[side], capacity(character.sheet.size(side))) for side in Side]

    def rest_needed(self, world: HitosWorld, id: str) -> int:
        sheet = world[id].sheet
        waits = (
            max(1, period(sheet.stage(side), side, world.option("mind_rest_days")) - track.clock)
            for side in Side
            if (track := sheet.track(side)).lost and not track.ended
        )
        return max(waits, default=0)

    def lookout(self, world: HitosWorld) -> tuple[Name, int]:
        return Words("Intelecto + Percepción", "Intellect + Perception"), 15

    def score_groups(self, character: Character) -> Sequence[ScoreGroup]:
        row = models.Sheet.objects.get(character=character)
        return [
            ScoreGroup(_("Health"), columns(row, ["wounds", "stress", "drama", "degeneration", "dead", "unconscious"])),
            ScoreGroup(_("Characteristics"), columns(row, [trait.key for trait in CHARACTERISTICS]), folded=True),
            ScoreGroup(_("Skills"), columns(row, [trait.key for trait in SKILLS]), folded=True),
            ScoreGroup(
                _("Extras and monsters"),
                columns(row, ["pools", "defense", "rd", "fixed_endurance"]),
                folded=not row.pools,
            ),
        ]


RULINGS = HitosRulings()

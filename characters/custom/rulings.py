from collections.abc import Mapping, Sequence
from typing import Any

from characters.custom import storage
from characters.custom.fields import names_of, save_fields, sheet_fields, title_of
from characters.models import Character
from characters.rulings import Rulings, ScoreGroup
from rules.custom.game import Field, Sort
from rules.custom.points import minutes_to_heal
from rules.custom.sheet import CustomWorld, Sheet, adds, value_of
from rules.words import Name

# What games call the score for noticing things, the likeliest first.
_SENSES = ("Percepción", "Perception", "Descubrir", "Spot", "Alerta", "Alertness", "Notice", "SAB", "WIS")
_PASSIVE_SENSES = ("Percepción pasiva", "Passive perception")


def _first(world: CustomWorld, names: Sequence[str]) -> Field | None:
    return next((found for name in names if (found := world.house.find(name))), None)


class CustomRulings(Rulings[Sheet]):
    def rest_needed(self, world: CustomWorld, id: str) -> int:
        return minutes_to_heal(world, id)

    def lookout(self, world: CustomWorld) -> tuple[Name, None] | None:
        if world.house.free_form:
            return None
        return sense.words if (sense := _first(world, _SENSES)) else "", None

    def own_scores(self, world: CustomWorld, id: str) -> Mapping[str, tuple[Name, int]]:
        found = {}
        if defense := world.house.defense:
            found["defense"] = (defense.words, value_of(world[id], defense.name))
        if sense := _first(world, (*_PASSIVE_SENSES, *_SENSES)):
            found["perception"] = (sense.words, adds(world[id], sense))
        return found

    def score_groups(self, character: Character) -> Sequence[ScoreGroup]:
        """Health is a counter, and the form lists those for every system."""
        game = storage.game_of(character.campaign_id)
        fields = sheet_fields(character, game)
        scores = ((group, names_of(group.fields, Sort.NUMBER, Sort.DERIVED)) for group in game.groups)
        return [
            ScoreGroup(title_of(group), {name: fields[name] for name in names}, folded=True)
            for group, names in scores
            if names
        ]

    def save_scores(self, character: Character, changed: Mapping[str, Any]) -> None:
        save_fields(character, storage.game_of(character.campaign_id), changed)


RULINGS = CustomRulings()

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from characters.custom import storage
from characters.custom.fields import form_field, shown
from characters.models import Character
from characters.rulings import Rulings, ScoreGroup
from rules.custom.game import Field, Sort
from rules.custom.points import minutes_to_heal
from rules.custom.sheet import CustomWorld, Sheet, by_formula
from rules.words import Name

# What games call the score for noticing things, the likeliest first.
_SENSES = ("Percepción", "Perception", "Descubrir", "Spot", "Alerta", "Alertness", "Notice", "SAB", "WIS")


class CustomRulings(Rulings[Sheet]):
    def rest_needed(self, world: CustomWorld, id: str) -> int:
        return minutes_to_heal(world, id)

    def lookout(self, world: CustomWorld) -> tuple[Name, None] | None:
        if world.house.free_form:
            return None
        return next((found.words for name in _SENSES if (found := world.house.find(name))), ""), None

    def score_groups(self, character: Character) -> Sequence[ScoreGroup]:
        """Health is a counter, and the form lists those for every system."""
        game = storage.game_of(character.campaign_id)
        values = storage.values_of(character, game)
        played = storage.bare(storage.load([character], game)[character.pk])

        def field_of(one: Field) -> forms.Field:
            value = values[one]
            field = form_field(one, value if isinstance(value, int) else None)
            field.initial, field.required = value, one.sort is Sort.NUMBER
            if one.sort is Sort.DERIVED:
                field.widget.attrs["placeholder"] = by_formula(played, one)
            return field

        found = []
        for group in game.groups:
            if scores := [one for one in group.fields if one.sort in (Sort.NUMBER, Sort.DERIVED)]:
                fields = {storage.input_name(one.name): field_of(one) for one in scores}
                found.append(ScoreGroup(shown(group.name) or _("Numbers"), fields, folded=True))
        return found

    def save_scores(self, character: Character, changed: Mapping[str, Any]) -> None:
        game = storage.game_of(character.campaign_id)
        by_input = {storage.input_name(one.name): one for one in game.fields(Sort.NUMBER, Sort.DERIVED)}
        storage.set_values(character, game, {by_input[name]: value for name, value in changed.items()})


RULINGS = CustomRulings()

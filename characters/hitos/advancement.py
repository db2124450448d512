"""Hitos sets no prices, so the player proposes a change and what it should cost."""

from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.creation.guide import Advancement, Improvement
from characters.hitos import models
from characters.hitos.models.fields import PHRASE_LENGTH
from characters.models import NAME_LENGTH, Character
from rulebook.labels import localized
from rules.hitos.creation import SKILL_RANGE, is_standard_name
from rules.hitos.traits import CHARACTERISTICS, SKILLS, Family
from rules.text import fold

# An improvement's key is a column of the sheet, HITO, or ARCANE and the skill's name (none if it is new).
HITO, ARCANE = "hito", "arcane:"
HIGHEST = SKILL_RANGE[1]


class HitosAdvancement(Advancement):
    def improvements(self, character: Character) -> Sequence[Improvement]:
        ratings, arcane = models.Sheet.objects.get(character=character).traits, localized(Family.ARCANE.value)
        return [
            *(
                Improvement(
                    trait.key, localized(trait.family.value), localized(trait.name), ratings[trait.key], HIGHEST
                )
                for trait in (*CHARACTERISTICS, *SKILLS)
            ),
            *(Improvement(ARCANE + s.name, arcane, s.name, s.rating, HIGHEST) for s in character.hitos_arcane.all()),
            Improvement(ARCANE, arcane, _("New arcane skill"), 0, HIGHEST, NAME_LENGTH),
            Improvement(HITO, _("Hitos"), _("New hito"), 0, 1, PHRASE_LENGTH),
        ]

    def objection(self, character: Character, improvement: Improvement, name: str) -> str | None:
        is_hito = improvement.key == HITO
        rows = character.hitos_aspects.all() if is_hito else character.hitos_arcane.all()
        if fold(name) in {fold(str(row)) for row in rows} or (not is_hito and is_standard_name(name)):
            return gettext("The sheet already has “%(name)s”.") % {"name": name}
        return None

    def improve(self, character: Character, improvement: Improvement, name: str, rating: int) -> None:
        if improvement.key == HITO:
            character.hitos_aspects.create(kind=models.Aspect.Kind.HITO, text=name)
        elif improvement.key == ARCANE:
            character.hitos_arcane.create(name=name, rating=rating)
        elif improvement.key.startswith(ARCANE):
            skill = character.hitos_arcane.get(name=improvement.key.removeprefix(ARCANE))
            skill.rating = rating
            skill.save()
        else:
            sheet = models.Sheet.objects.get(character=character)
            setattr(sheet, improvement.key, rating)
            sheet.save()


ADVANCEMENT = HitosAdvancement

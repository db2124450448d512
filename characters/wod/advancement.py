"""What experience buys in the World of Darkness."""

from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from characters.creation.guide import Advancement, Improvement
from characters.models import NAME_LENGTH, Character
from characters.wod import models
from characters.wod.models.fields import localized
from rules.text import fold
from rules.wod.advancement import SPECIALTY_PRICE, experience_cost
from rules.wod.traits import ATTRIBUTES, MORALITY, SKILLS, WISDOM, TraitKind, is_standard_name

# An improvement's key is "<kind>:<which>": a TraitKind or SPECIALTY, then a column, a row's name, or nothing if new.
SPECIALTY = "specialty"
HIGHEST = {TraitKind.ATTRIBUTE: 5, TraitKind.SKILL: 5, TraitKind.MORALITY: 10, TraitKind.MERIT: 5, TraitKind.FREE: 10}


class WodAdvancement(Advancement):
    intro = _(
        "Each dot costs its new rating times 5 for an attribute or a power, 3 for a skill or Morality, "
        "and 2 for a merit. A specialty costs 3."
    )

    def improvements(self, character: Character) -> Sequence[Improvement]:
        sheet = models.Sheet.objects.get(character=character)
        extras, morality = _("Merits and powers"), localized(WISDOM if sheet.template == "mage" else MORALITY.name)
        rated: list[tuple[TraitKind, str, StrOrPromise, str, int]] = [
            *((t.kind, t.key, _("Attributes"), localized(t.name), getattr(sheet, t.key)) for t in ATTRIBUTES),
            *((t.kind, t.key, _("Skills"), localized(t.name), getattr(sheet, t.key)) for t in SKILLS),
            (TraitKind.MORALITY, MORALITY.key, morality, morality, sheet.morality),
            *(
                (TraitKind.MERIT if own.merit else TraitKind.FREE, own.name, extras, own.name, own.rating)
                for own in character.wod_traits.all()
            ),
        ]
        specialty = gettext("Specialty in %(skill)s")
        return [
            *(Improvement(f"{kind}:{key}", group, name, now, HIGHEST[kind]) for kind, key, group, name, now in rated),
            Improvement(f"{TraitKind.MERIT}:", extras, _("New merit"), 0, HIGHEST[TraitKind.MERIT], NAME_LENGTH),
            Improvement(f"{TraitKind.FREE}:", extras, _("New power"), 0, HIGHEST[TraitKind.FREE], NAME_LENGTH),
            *(
                Improvement(
                    f"{SPECIALTY}:{t.key}",
                    _("Specialties"),
                    specialty % {"skill": localized(t.name)},
                    0,
                    1,
                    NAME_LENGTH,
                )
                for t in SKILLS
            ),
        ]

    def price(self, improvement: Improvement, rating: int) -> int:
        kind = improvement.key.partition(":")[0]
        return SPECIALTY_PRICE if kind == SPECIALTY else experience_cost(TraitKind(kind), improvement.rating, rating)

    def objection(self, character: Character, improvement: Improvement, name: str) -> str | None:
        kind, which = improvement.key.split(":", 1)
        rows = character.wod_specialties.filter(skill=which) if kind == SPECIALTY else character.wod_traits.all()
        if fold(name) in {fold(row.name) for row in rows} or (kind != SPECIALTY and is_standard_name(name)):
            return gettext("The sheet already has “%(name)s”.") % {"name": name}
        return None

    def improve(self, character: Character, improvement: Improvement, name: str, rating: int) -> None:
        kind, which = improvement.key.split(":", 1)
        if kind == SPECIALTY:
            character.wod_specialties.create(skill=which, name=name)
        elif not which:
            character.wod_traits.create(name=name, rating=rating, merit=kind == TraitKind.MERIT)
        elif kind in (TraitKind.MERIT, TraitKind.FREE):
            trait = character.wod_traits.filter(name=which, merit=kind == TraitKind.MERIT).earliest("pk")
            trait.rating = rating
            trait.save()
        else:
            sheet = models.Sheet.objects.get(character=character)
            setattr(sheet, which, rating)
            sheet.save()


ADVANCEMENT = WodAdvancement()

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
from rules.wod.traits import ATTRIBUTES, MORALITY, SKILLS, WISDOM, Rank, is_standard_name

# An improvement's key is "<kind>:<which>": a rank or SPECIALTY, then a column, a row's name, or nothing if it is new.
SPECIALTY = "specialty"
HIGHEST = {Rank.ATTRIBUTE: 5, Rank.SKILL: 5, Rank.MORALITY: 10, Rank.MERIT: 5, Rank.FREE: 10}


class WodAdvancement(Advancement):
    intro = _(
        "Each dot costs its new rating times 5 for an attribute or a power, 3 for a skill or Morality, "
        "and 2 for a merit. A specialty costs 3."
    )

    def improvements(self, character: Character) -> Sequence[Improvement]:
        sheet = models.Sheet.objects.get(character=character)
        extras, morality = _("Merits and powers"), localized(WISDOM if sheet.template == "mage" else MORALITY.name)
        rated: list[tuple[Rank, str, StrOrPromise, str, int]] = [
            *((t.rank, t.key, _("Attributes"), localized(t.name), getattr(sheet, t.key)) for t in ATTRIBUTES),
            *((t.rank, t.key, _("Skills"), localized(t.name), getattr(sheet, t.key)) for t in SKILLS),
            (Rank.MORALITY, MORALITY.key, morality, morality, sheet.morality),
            *(
                (Rank.MERIT if own.merit else Rank.FREE, own.name, extras, own.name, own.rating)
                for own in character.wod_traits.all()
            ),
        ]
        specialty = gettext("Specialty in %(skill)s")
        return [
            *(Improvement(f"{rank}:{key}", group, name, now, HIGHEST[rank]) for rank, key, group, name, now in rated),
            Improvement(f"{Rank.MERIT}:", extras, _("New merit"), 0, HIGHEST[Rank.MERIT], NAME_LENGTH),
            Improvement(f"{Rank.FREE}:", extras, _("New power"), 0, HIGHEST[Rank.FREE], NAME_LENGTH),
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
        return SPECIALTY_PRICE if kind == SPECIALTY else experience_cost(Rank(kind), improvement.rating, rating)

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
            character.wod_traits.create(name=name, rating=rating, merit=kind == Rank.MERIT)
        elif kind in (Rank.MERIT, Rank.FREE):
            trait = character.wod_traits.filter(name=which, merit=kind == Rank.MERIT).earliest("pk")
            trait.rating = rating
            trait.save()
        else:
            sheet = models.Sheet.objects.get(character=character)
            setattr(sheet, which, rating)
            sheet.save()


ADVANCEMENT = WodAdvancement()

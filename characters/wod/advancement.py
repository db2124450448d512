"""What experience buys in the World of Darkness."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from characters.creation.guide import Advancement, Improvement
from characters.models import NAME_LENGTH, Character
from characters.shared_rows import being_of
from characters.wod import models
from characters.wod.page import in_sheet_order
from characters.wod.storage import store_trait
from rulebook.labels import localized
from rules.book import Being
from rules.book.beings import called
from rules.text import fold
from rules.wod.advancement import SPECIALTY_PRICE, experience_cost
from rules.wod.beings import rating_in, with_starting_dots
from rules.wod.traits import ATTRIBUTES, MORALITY, SKILLS, WISDOM, TraitKind, is_standard_name
from rules.words import Name, same_name, spell

# An improvement's key is "<kind>:<which>": a TraitKind, SPECIALTY or BEING, then a column, a name, or nothing.
SPECIALTY, BEING = "specialty", "being"
HIGHEST = {TraitKind.ATTRIBUTE: 5, TraitKind.SKILL: 5, TraitKind.MORALITY: 10, TraitKind.MERIT: 5, TraitKind.FREE: 10}


@dataclass(frozen=True, kw_only=True)
class BeingsTrait(Improvement):
    trait: Name
    cost: int


def _of_being(being: Being, ratings: Mapping[str, int]) -> Iterator[Improvement]:
    ratings = with_starting_dots(being, ratings)
    for one in being.own_traits:
        group = called(one.rules.group, being.own_groups)
        yield BeingsTrait(
            f"{BEING}:{spell(one.name, 'es')}",
            f"{localized((group or being).name)} (× {one.rules.cost})",
            localized(one.name),
            rating_in(ratings, one.name),
            one.rules.most,
            trait=one.name,
            cost=one.rules.cost,
        )


class WodAdvancement(Advancement):
    intro = _(
        "Each dot costs its new rating times 5 for an attribute, 3 for a skill or Morality, and 2 for a merit. "
        "A specialty costs 3. The list gives the price of each power."
    )

    def improvements(self, character: Character) -> Sequence[Improvement]:
        sheet = models.Sheet.objects.get(character=character)
        being, ratings = being_of(character), {own.name: own.rating for own in character.wod_traits.all()}
        usual = WISDOM if sheet.template == "mage" else MORALITY.name
        extras, morality = _("Merits and powers"), localized((being and being.morality) or usual)
        skills = in_sheet_order(SKILLS)
        rated: list[tuple[TraitKind, str, StrOrPromise, str, int]] = [
            *((t.kind, t.key, _("Attributes"), localized(t.name), getattr(sheet, t.key)) for t in ATTRIBUTES),
            *((t.kind, t.key, _("Skills"), localized(t.name), getattr(sheet, t.key)) for t in skills),
            (TraitKind.MORALITY, MORALITY.key, morality, morality, sheet.morality),
            *(
                (TraitKind.MERIT if own.merit else TraitKind.FREE, own.name, extras, own.name, own.rating)
                for own in character.wod_traits.all()
                if not (being and being.trait(own.name))
            ),
        ]
        specialty = gettext("Specialty in %(skill)s")
        return [
            *(_of_being(being, ratings) if being else ()),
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
                for t in skills
            ),
        ]

    def price(self, improvement: Improvement, rating: int) -> int:
        if isinstance(improvement, BeingsTrait):
            return improvement.cost * sum(range(improvement.rating + 1, rating + 1))
        kind = improvement.key.partition(":")[0]
        return SPECIALTY_PRICE if kind == SPECIALTY else experience_cost(TraitKind(kind), improvement.rating, rating)

    def objection(self, character: Character, improvement: Improvement, name: str) -> str | None:
        kind, which = improvement.key.split(":", 1)
        rows = character.wod_specialties.filter(skill=which) if kind == SPECIALTY else character.wod_traits.all()
        if fold(name) in {fold(row.name) for row in rows} or (kind != SPECIALTY and is_standard_name(name)):
            return gettext("The sheet already has “%(name)s”.") % {"name": name}
        if (
            kind != SPECIALTY
            and (being := being_of(character))
            and any(same_name(name, own) for own in being.own_names)
        ):
            return gettext("“%(name)s” belongs to its kind of being. Look for it in the list.") % {"name": name}
        return None

    def improve(self, character: Character, improvement: Improvement, name: str, rating: int) -> None:
        kind, which = improvement.key.split(":", 1)
        if isinstance(improvement, BeingsTrait):
            store_trait(character, improvement.trait, rating)
        elif kind == SPECIALTY:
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


ADVANCEMENT = WodAdvancement

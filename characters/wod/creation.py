"""The steps that make a World of Darkness character."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.models import Campaign
from characters import gear_step
from characters.creation import guide
from characters.creation.guide import Answers, Budget, Guide, Problem, Section, Step, repeated, rows_of
from characters.forms.fields import Line, dots
from characters.models import Character
from characters.storage import store_list
from characters.wod import models
from characters.wod.being_step import BeingStep
from characters.wod.models.fields import Choices, skills, vices, virtues
from characters.wod.models.gear import house_of
from characters.wod.models.sheet import TEMPLATES
from characters.wod.page import in_sheet_order, weapon_summary
from core.text import capfirst
from rulebook.labels import localized
from rulebook.loading import book_of
from rules.wod import sheet as engine
from rules.wod.advancement import MERIT_DOTS, SPECIALTIES, STARTING_MORALITY, creation_cost
from rules.wod.creation import LOWEST, TRAITS, shares, traits_of
from rules.wod.gear import ARMOURS, WEAPONS
from rules.wod.traits import CATEGORIES, DEFENSE, HEALTH, MORALITY, WILLPOWER, WISDOM, TraitKind, is_standard_name
from rules.words import spell

HIGHEST = 5
RATED = {trait.key: LOWEST[kind] for kind, traits in TRAITS.items() for trait in traits}
COLUMNS = ("concept", "template", "virtue", "vice", *RATED)
STEP_OF = {TraitKind.ATTRIBUTE: "attributes", TraitKind.SKILL: "skills"}


def _choice(label: StrOrPromise, choices: Choices) -> forms.Field:
    return forms.ChoiceField(label=label, choices=[("", "—"), *choices], required=False)


def _concept(beings: BeingStep, answers: Answers) -> list[Section]:
    being = forms.TypedChoiceField(label=_("Kind of being"), choices=TEMPLATES, empty_value="mortal", required=False)
    rows: list[dict[str, forms.Field]] = [
        {"concept": Line(_("Concept"), 200, help_text=_("A few words, such as “night-shift nurse”."))},
        {"virtue": _choice(_("Virtue"), virtues()), "vice": _choice(_("Vice"), vices())},
        {"being": beings.question()} if beings.offered else {"template": being},
    ]
    return [Section("", rows)]


def _ratings(kind: TraitKind, answers: Answers) -> list[Section]:
    return [
        Section(
            localized(category),
            [
                {trait.key: dots(localized(trait.name), LOWEST[kind], HIGHEST, answers.get(trait.key))}
                for trait in in_sheet_order(traits_of(kind, category))
            ],
        )
        for category in CATEGORIES
    ]


def _advantages(answers: Answers) -> list[Section]:
    specialties = [
        {row: Line(_("Specialty")), f"{row}_skill": _choice(_("Skill"), sorted(skills(), key=lambda pair: pair[1]))}
        for row in rows_of(answers, "specialty", SPECIALTIES)
    ]
    merits = [
        {row: Line(_("Merit")), f"{row}_rating": dots(_("Dots"), 0, HIGHEST)}
        for row in rows_of(answers, "merit", MERIT_DOTS)
    ]
    return [
        Section(_("Specialties"), specialties, _("A narrow field within a skill, such as “knives” in Weaponry.")),
        Section(
            _("Merits"),
            merits,
            _("Name each and give it dots, which add to a roll that names it. The GM applies any other effect."),
        ),
    ]


def _specialties(answers: Answers) -> list[dict[str, Any]]:
    return guide.as_rows(answers, "specialty", "skill")


def _merits(answers: Answers) -> list[dict[str, Any]]:
    return guide.as_rows(answers, "merit", "rating")


def _scores(answers: Answers) -> engine.Sheet:
    return engine.Sheet({key: answers[key] for key in RATED})


_SCORES = (
    Step(
        "attributes",
        _("Attributes"),
        _("Add 5 dots to one group, 4 to another and 3 to the last, as you like. A fifth dot costs two."),
        partial(_ratings, TraitKind.ATTRIBUTE),
    ),
    Step(
        "skills",
        _("Skills"),
        _("Put 11 dots in one group, 7 in another and 4 in the last, as you like. A fifth dot costs two."),
        partial(_ratings, TraitKind.SKILL),
    ),
    Step(
        "merits",
        _("Specialties and merits"),
        _("Three specialties, and 7 dots of merits. A fifth dot costs two."),
        _advantages,
    ),
)


class WodGuide(Guide):
    def __init__(self, campaign: Campaign) -> None:
        house, book = house_of(campaign.pk), book_of(campaign)
        self.book, self.beings = book, BeingStep(book)
        weapons = ((one.name, weapon_summary(one)) for one in (*house.weapons, *WEAPONS))
        self.weapons = gear_step.Picked("weapons", _("Weapons"), weapons)
        ratings = ((one.name, f"{one.standard}/{one.ballistic}") for one in (*house.armours, *ARMOURS))
        self.armours = gear_step.Picked("armour", _("Armour"), ratings)
        said = _("Who they are, at their best and at their worst.")
        self.steps = (
            Step("concept", _("Concept"), said, partial(_concept, self.beings)),
            *_SCORES,
            *self.beings.steps(),
            gear_step.step(book, self.weapons.section, self._armour),
        )

    def _armour(self, answers: Answers) -> Section:
        choices = [
            (spell(name, "es"), f"{capfirst(localized(name))} {rating}") for name, rating in self.armours.options
        ]
        return Section("", [{"armour": _choice(self.armours.title, choices)}])

    def blank(self) -> Answers:
        return {"concept": "", "template": "mortal", "virtue": "", "vice": "", **RATED}

    def read(self, character: Character) -> Answers:
        sheet = models.Sheet.objects.get(character=character)
        return {
            **{column: getattr(sheet, column) for column in COLUMNS},
            **guide.as_answers(character.wod_specialties.all(), "specialty", "skill"),
            **guide.as_answers(character.wod_traits.filter(merit=True), "merit", "rating"),
            "armour": self.armours.value_of(sheet.armour),
            **self.beings.read(character),
            **self.weapons.read(character.wod_weapons.all()),
            **gear_step.read_things(character),
        }

    def write(self, character: Character, answers: Answers) -> None:
        sheet = models.Sheet.objects.get(character=character)
        for column in COLUMNS:
            setattr(sheet, column, answers[column])
        sheet.willpower = _scores(answers).max_willpower
        # One that the guide does not list, such as a bare rating, is the GM's.
        worn = self.armours.value_of(sheet.armour)
        if answers.get("armour", worn) != worn:
            sheet.armour = answers["armour"]
        sheet.save()
        store_list(character.wod_specialties, _specialties(answers))
        store_list(character.wod_traits, _merits(answers), merit=True)
        self.beings.write(character, answers)
        self.weapons.write(character, character.wod_weapons, answers)
        gear_step.write_things(character, self.book, answers)

    def budgets(self, answers: Answers) -> Sequence[Budget]:
        merit_dots = creation_cost(TraitKind.MERIT, (merit["rating"] for merit in _merits(answers)))
        return [
            *(
                Budget(step, localized(category), spent, allowed)
                for kind, step in STEP_OF.items()
                for category, (spent, allowed) in shares(kind, answers).items()
            ),
            Budget("merits", _("Specialties"), len(_specialties(answers)), SPECIALTIES),
            Budget("merits", _("Merits"), merit_dots, MERIT_DOTS),
            *self.beings.budgets(answers),
        ]

    def problems(self, answers: Answers) -> Iterator[Problem]:
        if not answers["virtue"] or not answers["vice"]:
            yield Problem("concept", _("A Virtue and a Vice are needed."))
        for own in _specialties(answers):
            if not own["skill"]:
                yield Problem("merits", _("Choose the skill that “%(name)s” belongs to.") % own, blocking=True)
        names = dict(skills())
        yield from repeated(
            "merits", (f"{s['name']} ({names[s['skill']]})" for s in _specialties(answers) if s["skill"])
        )
        yield from guide.problems_of_traits("merits", answers, "merit", is_standard_name)
        yield from self.beings.problems(answers, [merit["name"] for merit in _merits(answers)])
        yield from gear_step.problems_of_things(self.book, answers)

    def derived(self, answers: Answers) -> Sequence[tuple[StrOrPromise, int]]:
        sheet, being = _scores(answers), self.beings.being(answers)
        morality = WISDOM if answers["template"] == "mage" else MORALITY.name
        return [
            (localized(HEALTH), sheet.boxes),
            (localized(WILLPOWER), sheet.max_willpower),
            (localized(DEFENSE), sheet.defense),
            (_("Initiative"), sheet.initiative),
            (_("Speed"), sheet.speed),
            (localized((being and being.morality) or morality), STARTING_MORALITY),
            *self.beings.derived(answers),
        ]


GUIDE = WodGuide

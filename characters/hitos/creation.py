"""The steps that make a Hitos character."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from campaigns.models import Campaign
from characters import gear_step
from characters.creation import guide
from characters.creation.guide import Answers, Budget, Guide, Problem, Section, Step, filled, repeated, rows_of
from characters.forms.fields import Line, dots
from characters.hitos import models
from characters.hitos.models.fields import PHRASE_LENGTH
from characters.hitos.models.gear import house_of
from characters.models import Character
from characters.storage import store_list
from core.text import capfirst
from rulebook.labels import localized
from rulebook.loading import book_of
from rules.hitos import creation as budget
from rules.hitos import sheet as engine
from rules.hitos.creation import is_standard_name
from rules.hitos.degeneration import starting_degeneration
from rules.hitos.gear import BARE, PROTECTIONS, VERMIN, WEAPONS, Bonus
from rules.hitos.tracks import TRACK_NAMES, Side, capacity
from rules.hitos.traits import CHARACTERISTICS, SKILLS, Trait

ARCANE_ROWS = 3
RATED = {
    **{trait.key: budget.CHARACTERISTIC_RANGE[0] for trait in CHARACTERISTICS},
    **{trait.key: budget.SKILL_RANGE[0] for trait in SKILLS},
}
PHRASES = ("concept", "quote", *(f"{key}_descriptor" for key in RATED))
LISTS = (models.Aspect.Kind.HITO.value, models.Aspect.Kind.COMPLICATION.value)


def _phrase(label: StrOrPromise, help_text: StrOrPromise = "") -> forms.Field:
    return Line(label, PHRASE_LENGTH, help_text=help_text)


def _rated(traits: Sequence[Trait], limits: tuple[int, int], answers: Answers) -> list[dict[str, forms.Field]]:
    return [
        {
            trait.key: dots(localized(trait.name), *limits, answers[trait.key]),
            f"{trait.key}_descriptor": _phrase(_("Descriptor")),
        }
        for trait in traits
    ]


def _concept(answers: Answers) -> list[Section]:
    rows = [
        {"concept": _phrase(_("Concept"), _("A few words, such as “night-shift nurse”."))},
        {"quote": _phrase(pgettext_lazy("aspect", "Quote"), _("Something that they would say."))},
    ]
    return [Section("", rows)]


def _characteristics(answers: Answers) -> list[Section]:
    return [Section("", _rated(CHARACTERISTICS, budget.CHARACTERISTIC_RANGE, answers))]


def _past(answers: Answers) -> list[Section]:
    hitos = [{row: _phrase(_("Hito"))} for row in rows_of(answers, "hito", budget.HITOS)]
    troubles = [{row: _phrase(_("Complication"))} for row in rows_of(answers, "complication", budget.COMPLICATIONS)]
    return [
        Section(_("Hitos"), hitos, _("Moments that made them who they are, each in one phrase.")),
        Section(_("Complications"), troubles, _("What keeps getting them into trouble.")),
    ]


def _skills(answers: Answers) -> list[Section]:
    arcane = [
        {
            row: Line(_("Arcane skill")),
            f"{row}_descriptor": _phrase(_("Descriptor")),
            f"{row}_rating": dots(_("Points"), *budget.SKILL_RANGE, answers.get(f"{row}_rating", 0)),
        }
        for row in rows_of(answers, "arcane", ARCANE_ROWS)
    ]
    warning = _("Optional. Every 5 points in these and in Occultism start you with 1 of Degeneration.")
    return [Section("", _rated(SKILLS, budget.SKILL_RANGE, answers)), Section(_("Arcane skills"), arcane, warning)]


def _arcane(answers: Answers) -> list[dict[str, Any]]:
    return guide.as_rows(answers, "arcane", "rating", "descriptor")


def _scores(answers: Answers) -> engine.Sheet:
    return engine.Sheet({key: answers[key] for key in RATED}, {s["name"]: s["rating"] for s in _arcane(answers)})


_SCORES = (
    Step("concept", _("Concept"), _("Both phrases are aspects: you can call on them in play."), _concept),
    Step(
        "characteristics",
        _("Characteristics"),
        _("Share out 20 points. A descriptor, such as “built like a door”, is optional and is an aspect too."),
        _characteristics,
    ),
    Step("hitos", _("Hitos"), _("Four hitos and one complication."), _past),
    Step("skills", _("Skills"), _("Share out 40 points, arcane skills included."), _skills),
)


class HitosGuide(Guide):
    def __init__(self, campaign: Campaign) -> None:
        house, book = house_of(campaign.pk), book_of(campaign)
        self.book = book
        carried = (one for one in (*house.weapons, *WEAPONS) if one.kind not in (VERMIN, BARE))
        self.weapons = gear_step.Picked(
            "weapons", _("Weapons"), ((one.name, localized(one.kind.name)) for one in carried)
        )
        reduction = capfirst(_("damage reduction"))
        worn = ((one.name, f"{reduction} {one.rd}") for one in (*house.protections, *PROTECTIONS))
        self.protections = gear_step.Picked("protections", capfirst(_("protections")), worn)
        self.steps = (*_SCORES, gear_step.step(book, self.weapons.section, self.protections.section))

    def blank(self) -> Answers:
        return {**RATED, **dict.fromkeys(PHRASES, "")}

    def read(self, character: Character) -> Answers:
        sheet = models.Sheet.objects.get(character=character)
        answers = {column: getattr(sheet, column) for column in (*RATED, *PHRASES)}
        for kind in LISTS:
            answers |= {f"{kind}_{n}": row.text for n, row in enumerate(character.hitos_aspects.filter(kind=kind))}
        return {
            **answers,
            **guide.as_answers(character.hitos_arcane.all(), "arcane", "rating", "descriptor"),
            **self.weapons.read(character.hitos_weapons.all()),
            **self.protections.read(character.hitos_protections.all()),
            **gear_step.read_things(character),
        }

    def write(self, character: Character, answers: Answers) -> None:
        sheet = models.Sheet.objects.get(character=character)
        for column in (*RATED, *PHRASES):
            setattr(sheet, column, answers[column])
        sheet.degeneration = starting_degeneration(_scores(answers))
        sheet.save()
        for kind in LISTS:
            store_list(character.hitos_aspects, [{"text": answers[row]} for row in filled(answers, kind)], kind=kind)
        store_list(character.hitos_arcane, _arcane(answers))
        self.weapons.write(character, character.hitos_weapons, answers)
        self.protections.write(character, character.hitos_protections, answers)
        gear_step.write_things(character, self.book, answers)

    def budgets(self, answers: Answers) -> Sequence[Budget]:
        characteristics = sum(answers[trait.key] for trait in CHARACTERISTICS)
        skills = sum(answers[trait.key] for trait in SKILLS) + sum(skill["rating"] for skill in _arcane(answers))
        return [
            Budget("characteristics", _("Points"), characteristics, budget.CHARACTERISTIC_POINTS),
            Budget("hitos", _("Hitos"), len(filled(answers, "hito")), budget.HITOS),
            Budget("hitos", _("Complications"), len(filled(answers, "complication")), budget.COMPLICATIONS),
            Budget("skills", _("Points"), skills, budget.SKILL_POINTS),
        ]

    def problems(self, answers: Answers) -> Iterator[Problem]:
        if not answers["concept"] or not answers["quote"]:
            yield Problem("concept", _("A concept and a quote are needed."))
        yield from guide.problems_of_traits("skills", answers, "arcane", is_standard_name)
        yield from repeated("hitos", (answers[row] for kind in LISTS for row in filled(answers, kind)))
        yield from gear_step.problems_of_things(self.book, answers)

    def derived(self, answers: Answers) -> Sequence[tuple[StrOrPromise, int]]:
        sheet = _scores(answers)
        return [
            *((localized(engine.TEST_OF[side].name), sheet.size(side)) for side in Side),
            *((localized(TRACK_NAMES[side]), capacity(sheet.size(side))) for side in Side),
            (_("Initiative"), sheet.initiative),
            (_("Defense"), sheet.base_defense),
            (_("Melee bonus"), sheet.damage_bonus(Bonus.MELEE)),
            (_("Ranged bonus"), sheet.damage_bonus(Bonus.RANGED)),
            (_("Drama"), sheet.drama),
            (_("Degeneration"), starting_degeneration(sheet)),
        ]


GUIDE = HitosGuide

"""The guide's step for a being's own traits and powers. Each being keeps its own answers."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from campaigns.text_lists import join_names
from characters.belongings.actions import grant
from characters.creation.guide import Answers, Budget, Problem, Section, Step
from characters.forms.fields import described, dots, ticks
from characters.models import Character
from characters.shared_rows import being_of, store_being, store_counters
from characters.wod.storage import furnish, store_trait
from rulebook.labels import localized
from rules.book import Being, Book, Power
from rules.book.beings import Listed, OwnTrait
from rules.tags.pieces import split, unquote
from rules.text import fold
from rules.wod.beings import MORTAL, counter_for, rating_in
from rules.words import same_name, spell

STEP = "being"


def _field(being: Being, trait: Listed[OwnTrait]) -> str:
    return f"dots_{being.key}_{fold(spell(trait.name, 'es')).encode().hex()}"


def _picks_field(being: Being) -> str:
    return f"picks_{being.key}"


def _ratings(being: Being, answers: Answers) -> dict[str, int]:
    return {spell(one.name, "es"): answers.get(_field(being, one), one.rules.starts) for one in being.own_traits}


class BeingStep:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.offered = {being.key: being for being in book.all(Being) if not being.secret}

    def being(self, answers: Answers) -> Being | None:
        return self.offered.get(answers.get(STEP, ""))

    def question(self) -> forms.Field:
        beings = sorted(self.offered.values(), key=lambda one: fold(localized(one.name)))
        choices = [
            ("", localized(MORTAL)),
            *((one.key, described(localized(one.name), localized(one.text))) for one in beings),
        ]
        return forms.ChoiceField(label=_("Kind of being"), choices=choices, widget=forms.RadioSelect, required=False)

    def steps(self) -> list[Step]:
        intro = _("What their kind of being gives them.")
        return [Step(STEP, _("Powers"), intro, self._sections)] if self.offered else []

    def _sections(self, answers: Answers) -> list[Section]:
        if not (being := self.being(answers)):
            return [
                Section(
                    localized(MORTAL),
                    [],
                    _("A mortal has nothing to choose here. The kind of being is chosen in the first step."),
                )
            ]
        sections = []
        for group in being.own_groups:
            rows = [
                {_field(being, one): self._dots(being, one, group.rules.highest, answers)}
                for one in sorted(being.traits_in(group.name), key=lambda one: fold(localized(one.name)))
            ]
            said = _("Share out %(dots)s dots.") % {"dots": group.rules.dots}
            sections += [Section(localized(group.name), rows, said)] if group.rules.dots else []
        if being.picks and (choices := self._choices(being)):
            options = [(one.key, self._title(being, one), localized(one.text)) for one in choices]
            label = _("Choose %(count)s") % {"count": being.picks}
            sections.append(Section(_("Powers to choose from"), [{_picks_field(being): ticks(label, options)}]))
        innate = [localized(one.name) for name in being.powers if (one := self._known(name))]
        said = _("Every one has: %(names)s.") % {"names": join_names(innate)} if innate else ""
        return [*sections, Section(localized(being.name), [], f"{localized(being.text)} {said}")]

    def _dots(self, being: Being, trait: Listed[OwnTrait], highest: int, answers: Answers) -> forms.Field:
        """Its label names the powers that its dots bring, or describes one that bears its name."""
        label = localized(trait.name)
        brought = (
            localized(power.text if localized(power.name) == label else power.name)
            for power in self.book.all(Power)
            if not power.secret and any(same_name(need, trait.name) for need in power.needs)
        )
        others = ", ".join(filter(None, brought))
        now = answers.get(_field(being, trait), trait.rules.starts)
        field = dots(
            described(label, others), trait.rules.starts, max(trait.rules.starts, min(highest, trait.rules.most)), now
        )
        field.initial = now
        return field

    def _known(self, name: str) -> Power | None:
        power = self.book.named(Power, name)
        return power if power and not power.secret else None

    def _choices(self, being: Being) -> list[Power]:
        return [power for name in being.choices if (power := self._known(name))]

    def _arcanum(self, being: Being, power: Power) -> Listed[OwnTrait] | None:
        return being.trait(unquote(split(power.spell)[0])) if power.spell.strip() else None

    def _title(self, being: Being, power: Power) -> str:
        arcanum = self._arcanum(being, power)
        return f"{localized(power.name)} ({localized(arcanum.name)})" if arcanum else localized(power.name)

    def _can_use(self, being: Being, power: Power, answers: Answers) -> bool:
        arcanum = self._arcanum(being, power)
        return not arcanum or rating_in(_ratings(being, answers), arcanum.name) > 0

    def _picked(self, being: Being, answers: Answers) -> list[Power]:
        return [power for power in self._choices(being) if power.key in answers.get(_picks_field(being), ())]

    def budgets(self, answers: Answers) -> Iterator[Budget]:
        if not (being := self.being(answers)):
            return
        ratings = _ratings(being, answers)
        for group in being.own_groups:
            spent = sum(rating_in(ratings, one.name) - one.rules.starts for one in being.traits_in(group.name))
            if group.rules.dots:
                yield Budget(STEP, localized(group.name), spent, group.rules.dots)
        if being.picks and (choices := self._choices(being)):
            # Dots put in few traits may leave fewer to choose from. Before any is put, the whole allowance shows.
            within_reach = sum(self._can_use(being, power, answers) for power in choices) or len(choices)
            yield Budget(STEP, _("Powers"), len(self._picked(being, answers)), min(being.picks, within_reach))

    def problems(self, answers: Answers, merits: Sequence[str]) -> Iterator[Problem]:
        if not (being := self.being(answers)):
            return
        for name in merits:
            if any(same_name(name, own) for own in being.own_names):
                said = _("“%(name)s” belongs to its kind of being, so it cannot be a merit.")
                yield Problem("merits", said % {"name": name}, blocking=True)
        for power in self._picked(being, answers):
            if not self._can_use(being, power, answers) and (arcanum := self._arcanum(being, power)):
                said = _("%(name)s needs a dot of %(trait)s.")
                yield Problem(STEP, said % {"name": localized(power.name), "trait": localized(arcanum.name)})
        ratings = _ratings(being, answers)
        for group in being.own_groups:
            for one in being.traits_in(group.name):
                if rating_in(ratings, one.name) > (most := max(group.rules.highest, one.rules.starts)):
                    said = _("%(name)s starts at %(most)s at most.")
                    yield Problem(STEP, said % {"name": localized(one.name), "most": most})

    def derived(self, answers: Answers) -> Iterator[tuple[StrOrPromise, int]]:
        if being := self.being(answers):
            ratings = _ratings(being, answers)
            loose = (one for one in being.own_traits if not one.rules.group and one.rules.starts)
            yield from ((localized(one.name), rating_in(ratings, one.name)) for one in loose)
            yield from ((localized(one.name), counter_for(being, one, ratings).maximum) for one in being.fuels)

    def read(self, character: Character) -> Answers:
        if not self.offered:
            return {}
        if not (being := being_of(character)) or being.secret:
            return {STEP: ""}
        ratings = {row.name: row.rating for row in character.wod_traits.all()}
        listed = {row.entry for row in character.powers.all()}
        answers: dict[str, Any] = {STEP: being.key}
        answers[_picks_field(being)] = [power.key for power in self._choices(being) if power.key in listed]
        return answers | {_field(being, one): rating_in(ratings, one.name) for one in being.own_traits}

    def write(self, character: Character, answers: Answers) -> None:
        was, being = being_of(character), self.being(answers)
        # A secret being is the GM's doing, and the guide does not ask about it.
        if STEP not in answers or (was and was.secret):
            return
        if was and was != being:
            self._strip(character, was)
        store_being(character, being)
        if not being:
            return
        ratings = _ratings(being, answers)
        for one in being.own_traits:
            if rating := rating_in(ratings, one.name):
                store_trait(character, one.name, rating)
        self._drop_traits(character, [one for one in being.own_traits if not rating_in(ratings, one.name)])
        furnish(character, being)
        store_counters(character, (counter_for(being, fuel, ratings) for fuel in being.fuels))
        picked = self._picked(being, answers)
        character.powers.filter(entry__in=[one.key for one in self._choices(being) if one not in picked]).delete()
        for power in picked:
            grant(character, power)

    def _strip(self, character: Character, being: Being) -> None:
        """A draft that was sent back, and is now another being, keeps nothing of the first."""
        self._drop_traits(character, being.own_traits)
        character.powers.filter(entry__in=[one.key for one in self._choices(being)]).delete()
        for row in character.counters.all():
            if any(same_name(row.name, fuel.name) for fuel in being.fuels):
                row.delete()

    def _drop_traits(self, character: Character, traits: Sequence[Listed[OwnTrait]]) -> None:
        for row in character.wod_traits.filter(merit=False):
            if any(same_name(row.name, one.name) for one in traits):
                row.delete()

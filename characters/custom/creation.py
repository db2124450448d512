"""The steps that make a character: one for each group of the game's sheet that has something to fill in."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from characters.belongings.actions import grant
from characters.creation.guide import Answers, Budget, Guide, Problem, Section, Step
from characters.custom import page, storage
from characters.custom.fields import form_field, listed, title_of
from characters.forms.fields import dots, ticks
from characters.models import Character
from rulebook.labels import localized
from rulebook.loading import book_of
from rules.belongings import Thing
from rules.book.entries import Book, Entry, Item, Power
from rules.custom import system_of
from rules.custom.game import Field, Group, Sort
from rules.custom.sheet import Sheet, new_counters
from rules.world import World


def _asked(group: Group) -> list[Field]:
    return [one for one in listed(group) if one.sort in (Sort.NUMBER, Sort.TEXT) and not group.table.fixed]


def _answer(answers: Answers, field: Field) -> int | str | None:
    """A draft may be older than the field's name, or than the field."""
    names = (storage.input_name(name) for name in (field.name, *field.words.spellings))
    answer = next((answers[name] for name in names if name in answers), None)
    return answer if isinstance(answer, str if field.sort is Sort.TEXT else int) else None


def _number(answers: Answers, field: Field) -> int:
    return answer if isinstance(answer := _answer(answers, field), int) else field.default


def _question(field: Field, answers: Answers) -> forms.Field:
    now, least, most = _number(answers, field), field.options.least or 0, field.options.most
    if field.sort is Sort.TEXT:
        question = form_field(field)
    elif field.options.drawn != "number" and most is not None and 0 <= least <= now <= most <= page.MOST_MARKS:
        question = dots(localized(field.words), least, most, now)
    else:
        question = form_field(field, now)
    question.initial = _answer(answers, field) if field.sort is Sort.TEXT else now
    return question


def _ticks(label: str, entries: Sequence[Entry]) -> forms.Field:
    return ticks(label, [(one.key, localized(one.name), localized(one.text)) for one in entries])


def _held(character: Character) -> dict[str, Iterable[Any]]:
    return {"items": character.things.all(), "powers": character.powers.all()}


def _sections(group: Group, answers: Answers) -> list[Section]:
    return [Section("", [{storage.input_name(one.name): _question(one, answers)} for one in _asked(group)])]


class CustomGuide(Guide):
    def __init__(self, campaign: Campaign) -> None:
        game, book = storage.game_of(campaign.pk), book_of(campaign)
        # A secret power that the sheet's numbers would give must not show in the figures.
        self.game, self.book = game, Book(tuple(one for one in book.entries if not one.secret))
        # By the name of their question, the entries that a new character may pick.
        self.picks: dict[str, list[Entry]] = {
            "items": [one for one in book.all(Item) if not one.secret],
            "powers": [one for one in book.all(Power) if not (one.secret or one.needs)],
        }
        self.groups = {f"part-{place}": group for place, group in enumerate(game.groups, 1) if _asked(group)}
        self.steps = [
            Step(key, title_of(one), localized(one.help), partial(_sections, one)) for key, one in self.groups.items()
        ]
        if any(self.picks.values()):
            said = _("Tick what the character starts with. The game master has the last word.")
            self.steps.append(Step("belongings", _("Gear and powers"), said, self._belongings))

    def _belongings(self, answers: Answers) -> list[Section]:
        labels = {"items": _("Items"), "powers": _("Powers")}
        return [Section("", [{key: _ticks(labels[key], entries)}]) for key, entries in self.picks.items() if entries]

    def _ticked(self, answers: Answers, key: str) -> list[Entry]:
        return [entry for entry in self.picks[key] if entry.key in answers.get(key, ())]

    def blank(self) -> Answers:
        return {storage.input_name(one.name): one.default for one in self.game.fields(Sort.NUMBER)}

    def read(self, character: Character) -> Answers:
        values = storage.values_of(character, self.game).items()
        held = {key: sorted({row.entry for row in rows if row.entry}) for key, rows in _held(character).items()}
        return {storage.input_name(one.name): value for one, value in values if one.sort is not Sort.DERIVED} | held

    def write(self, character: Character, answers: Answers) -> None:
        asked = [one for group in self.groups.values() for one in _asked(group)]
        values = {one: _answer(answers, one) or "" if one.sort is Sort.TEXT else _number(answers, one) for one in asked}
        storage.set_values(character, self.game, values)
        for key, rows in _held(character).items():
            held, ticked = {row.entry: row for row in rows}, answers.get(key, ())
            for entry in self.picks[key]:
                if entry.key in ticked and entry.key not in held:
                    grant(character, entry)
                elif entry.key in held and entry.key not in ticked:
                    held[entry.key].delete()

    def _numbers(self, answers: Answers) -> Iterator[tuple[str, Group, dict[Field, int]]]:
        for key, group in self.groups.items():
            yield key, group, {one: _number(answers, one) for one in _asked(group) if one.sort is Sort.NUMBER}

    def budgets(self, answers: Answers) -> Sequence[Budget]:
        return [
            Budget(key, _("Points"), sum(value - one.default for one, value in numbers.items()), group.table.points)
            for key, group, numbers in self._numbers(answers)
            if group.table.points is not None
        ]

    def problems(self, answers: Answers) -> Iterator[Problem]:
        for key, group, numbers in self._numbers(answers):
            for one, value in numbers.items():
                if (most := group.table.highest) is not None and value > max(most, one.default):
                    said = _("%(name)s starts at %(most)s at most.")
                    yield Problem(key, said % {"name": localized(one.words), "most": most})

    def derived(self, answers: Answers) -> Sequence[tuple[str, int]]:
        game = self.game
        played = storage.bare(Sheet(game, {one.name: _number(answers, one) for one in game.fields(Sort.NUMBER)}))
        things = tuple(Thing(one.name, entry=one.key) for one in self._ticked(answers, "items"))
        powers = tuple(one.key for one in self._ticked(answers, "powers"))
        played = replace(played, id="new", counters=new_counters(played), things=things, powers=powers)
        world = World(system_of(game), {played.id: played}, (played.id,), house=game, book=self.book)
        shown = (one for group in game.groups if group.table.style != "hidden" for one in group.fields)
        wanted = (one for one in shown if one.sort is Sort.DERIVED or played.counter(one.name))
        return [(localized(one.words), page.score(world, played.id, one)) for one in wanted if not one.options.fills]


GUIDE = CustomGuide

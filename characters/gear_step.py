"""The guide's step for what a character starts out carrying, in the systems that list their own weapons."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from characters.creation.guide import Answers, Problem, Section, Step, as_answers, filled, repeated, rows_of
from characters.forms.fields import Line, Suggesting, ticks
from characters.models import Character, Thing
from characters.shared_rows import name_on_sheets, stored_name
from core.text import capfirst
from rulebook.labels import localized
from rules import limits
from rules.book import Book, Item
from rules.text import fold
from rules.words import Name, same_name, spell

STEP, THING, SPARE_ROWS = "gear", "thing", 4
TITLE = gettext_lazy("Weapons and things")


def _everyday_things() -> list[str]:
    return _("Phone, Torch, Lighter, First-aid kit, Rope, Lockpicks, Notebook, Camera, Car, Cash").split(", ")


class Picked:
    """Weapons or protections that the rules or the campaign list, and that a sheet holds by name alone."""

    def __init__(self, key: str, title: Any, options: Iterable[tuple[Name, str]]) -> None:
        """Each option is a name, and what it does in a few words. Of two with one name, the first counts."""
        self.key, self.title, self.options = key, title, list[tuple[Name, str]]()
        for name, about in options:
            if not any(same_name(name, other) for other, _about in self.options):
                self.options.append((name, about))

    def value_of(self, typed: str) -> str:
        return next((spell(name, "es") for name, _about in self.options if same_name(name, typed)), "")

    def section(self, answers: Answers) -> Section:
        choices = [(spell(name, "es"), capfirst(localized(name)), about) for name, about in self.options]
        return Section("", [{self.key: ticks(self.title, choices)}])

    def read(self, rows: Iterable[Any]) -> Answers:
        return {self.key: sorted({value for row in rows if (value := self.value_of(row.name))})}

    def write(self, character: Character, related: Any, answers: Answers) -> None:
        """Whatever else the GM has put on the sheet stays."""
        if self.key not in answers:
            return
        held = {self.value_of(row.name): row for row in related.all()}
        for name, _about in self.options:
            value = spell(name, "es")
            if value in answers[self.key] and value not in held:
                related.create(name=name_on_sheets(name, character))
            elif value in held and value not in answers[self.key]:
                held[value].delete()


def step(book: Book, *sections: Any) -> Step:
    """Each of `sections` makes one from the answers so far."""
    intro = _("What they start out with, if anything. The game master has the last word.")
    return Step(STEP, TITLE, intro, lambda answers: [*(one(answers) for one in sections), _things(book, answers)])


def _things(book: Book, answers: Answers) -> Section:
    listed = sorted((localized(item.name) for item in book.all(Item) if not item.secret), key=fold)
    suggestions, used = list(dict.fromkeys([*listed, *_everyday_things()])), filled(answers, THING)
    # There are always some rows to spare after the last one in use.
    count = min(limits.THINGS, (int(used[-1].rpartition("_")[2]) + 1 if used else 0) + SPARE_ROWS)
    rows: list[dict[str, forms.Field]] = [
        {
            row: Line(_("Thing"), widget=Suggesting(suggestions, "things", draws_list=not place)),
            f"{row}_amount": forms.IntegerField(
                label=_("Amount"), required=False, min_value=1, max_value=limits.NUMBER
            ),
        }
        for place, row in enumerate(rows_of(answers, THING, count))
    ]
    return Section(
        _("Things"),
        rows,
        _("Type anything, or pick a suggestion, such as %(names)s.") % {"names": ", ".join(suggestions[:4])},
    )


def read_things(character: Character) -> Answers:
    return as_answers(character.things.filter(gear=""), THING, "amount")


def write_things(character: Character, book: Book, answers: Answers) -> None:
    """One that the rulebook lists is linked to it: the GM approves it with the rest of the sheet."""
    if f"{THING}_0" not in answers:
        return
    held = {fold(row.name): row for row in character.things.filter(gear="")}
    for field in filled(answers, THING):
        item = _item(book, answers[field])
        name = stored_name(item.name) if item else answers[field]
        row = held.pop(fold(answers[field]), None) or held.pop(fold(name), None)
        row = row or Thing(character=character, name=name, entry=item.key if item else "")
        row.amount = answers.get(f"{field}_amount") or 1
        row.save()
    for row in held.values():
        row.delete()


def problems_of_things(book: Book, answers: Answers) -> Iterator[Problem]:
    names: Sequence[str] = [answers[row] for row in filled(answers, THING)]
    for name in names:
        if not fold(name) or set(name) & set("[]"):
            yield Problem(
                STEP,
                _("No tag could name “%(name)s”. Use words, with no square brackets.") % {"name": name},
                blocking=True,
            )
    yield from repeated(STEP, (localized(item.name) if (item := _item(book, name)) else name for name in names))


def _item(book: Book, name: str) -> Item | None:
    item = book.named(Item, name)
    return item if item and not item.secret else None

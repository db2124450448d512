"""The form of a being."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from rulebook import labels
from rulebook.forms.base import Section, TagsField, in_my_language, spelt
from rulebook.forms.kinds import LASTING, LastingForm
from rulebook.forms.rows import Column, RowsField
from rulebook.labels import localized
from rules import limits
from rules.book import Condition, Power
from rules.book.beings import OTHER_NAMES
from rules.text import fold
from rules.words import Name, Words, same_name

PIECES = ("groups", "traits", "counters")
# The columns that hold a number for each dot, and those that name another piece.
AMOUNTS, REFERENCES = ("most", "per_round"), ("group", "trait")

Pieces = dict[str, dict[str, Any]]


NAME = Column(_("Name"), captioned=True)


def _cell(label: Any, key: str) -> Column:
    return Column(label, default="", key=key, wide=key in AMOUNTS, captioned=True)


def _number(label: Any, key: str) -> Column:
    return Column(label, "number", default="", key=key, narrow=True, captioned=True)


class Counters(RowsField):
    def to_python(self, value: Any) -> Any:
        counters = super().to_python(value)
        for name, columns in counters.items():
            for key in columns.keys() & AMOUNTS:
                numbers = re.split(r"[\s,;·/]+", columns[key].strip(" ,;."))
                if not all(re.fullmatch("[0-9]{1,7}", number) for number in numbers):
                    said = _("“%(row)s” needs whole numbers with spaces between them, where it has “%(typed)s”.")
                    raise ValidationError(said % {"row": name, "typed": columns[key]})
                columns[key] = list(map(int, numbers))
        return counters


class BeingForm(LastingForm):
    sections = (
        Section("", ("name", "text", "morality", "secret")),
        Section(_("Traits and fuel"), (*PIECES, "spells")),
        Section(labels.KINDS["powers"].many, ("powers", "choices", "picks")),
        Section(_("Body and days"), ("body", "felled", "each_day")),
        Section(_("Always on"), LASTING, folded=True),
    )

    morality = forms.CharField(required=False, max_length=limits.ENTRY_NAME, help_text=_("Such as Humanity."))
    groups = RowsField(
        NAME,
        _number(_("Dots"), "dots"),
        _number(_("In one"), "highest"),
        help_text=_("Such as Gifts: the dots that a new character shares out in it, and the most in one trait."),
    )
    traits = RowsField(
        NAME,
        _cell(_("Group"), "group"),
        _number(_("Starts at"), "starts"),
        _number(_("Up to"), "most"),
        _number(_("Cost ×"), "cost"),
        spare=3,
        help_text=_(
            "Each has a group or none, the dots that it starts at and goes up to, and what its new rating is"
            " multiplied by in experience. Left empty, they are 0, 5 and 5."
        ),
    )
    counters = Counters(
        NAME,
        _cell(_("Goes by the trait"), "trait"),
        _cell(_("Most held"), "most"),
        _cell(_("Spent in a round"), "per_round"),
        help_text=_(
            "Its fuel: the most that it holds, and that it spends in a round of a fight. If it goes by a trait, write"
            " a number for each dot, such as 10 11 12."
        ),
    )
    spells = forms.CharField(
        required=False,
        max_length=limits.ENTRY_NAME,
        help_text=_("One of its groups, if it casts spells as a mage does. Its first counter then serves as Mana."),
    )
    picks = forms.IntegerField(required=False, min_value=0, max_value=limits.ROWS_A_FIELD)
    body = forms.MultipleChoiceField(choices=labels.BODY, required=False, widget=forms.CheckboxSelectMultiple)
    each_day = TagsField(help_text=_("What happens to it each time that 24 hours have passed."))

    def add_fields(self) -> None:
        super().add_fields()
        book = self.choices.book
        power = Column(_("Name"), suggestions=sorted(localized(one.name) for one in book.all(Power)))
        self.fields["powers"] = RowsField(
            power, help_text=_("Those that every one has. A power that comes with a trait says so in its own form.")
        )
        self.fields["choices"] = RowsField(power, help_text=_("A new character picks among these in the guide."))
        conditions = sorted(localized(one.name) for one in book.all(Condition))
        self.fields["felled"] = forms.ChoiceField(
            choices=[("", "—"), *zip(conditions, conditions, strict=True)],
            required=False,
            help_text=_("The condition that it takes when its health is all lethal wounds."),
        )

    def shown_value(self, name: str) -> Any:
        value, book = super().shown_value(name), self.choices.book
        match name:
            case "morality":
                return in_my_language(value)
            case "groups" | "traits" | "counters":
                return {localized(_name_of(key, one)): self._cells(one) for key, one in value.items()}
            case "spells":
                return self._reference(value)
            case "powers" | "choices":
                return [localized(found.name) if (found := book.named(Power, one)) else one for one in value]
            case "felled":
                return spelt(value, [one.name for one in book.all(Condition)])
        return value

    def put(self, values: dict[str, Any], name: str, value: Any) -> None:
        if name in PIECES:
            value = dict(self._with_other_names(self.stored.get(name, {}), value))
        if name == "morality" and value and not self.is_new and (old := self.stored.get(name)):
            # Powers roll it by name.
            names = [old] if isinstance(old, str) else [*old.get("also", ()), old["es"], old["en"]]
            also = [one for one in dict.fromkeys(names) if not same_name(one, value)]
            value = {"es": value, "en": value, "also": also[-OTHER_NAMES:]}
        super().put(values, name, value)

    def _with_other_names(self, stored: Pieces, typed: Pieces) -> Iterator[tuple[str, dict[str, Any]]]:
        """A row keeps both its languages until it is renamed. Then it answers to its old names, which sheets hold."""
        shown = {localized(_name_of(key, one)): key for key, one in stored.items()}
        renamed = {} if self.is_new else _renamed(list(shown), list(typed))
        in_use = {fold(name) for field in PIECES for name in self.cleaned_data.get(field, ())}
        for name, columns in typed.items():
            key = shown.get(renamed.get(name, name), name)
            old = stored.get(key, {}) if name in shown or name in renamed else {}
            en, also = old.get("en", ""), old.get("also", ())
            if name in renamed:
                key, en, also = name, "", (*also, key, en)
            also = [one for one in also if one and fold(one) not in in_use][-OTHER_NAMES:]
            yield key, {field: names for field, names in (("en", en), ("also", also)) if names} | columns

    def _cells(self, piece: dict[str, Any]) -> dict[str, Any]:
        cells = {key: " ".join(map(str, one)) if isinstance(one, list) else one for key, one in piece.items()}
        return cells | {key: self._reference(piece[key]) for key in REFERENCES if key in piece}

    def _reference(self, typed: str) -> str:
        names = (_name_of(*pair) for field in PIECES for pair in self.stored.get(field, {}).items())
        return localized(next((name for name in names if same_name(name, typed)), typed))


def _name_of(key: str, piece: dict[str, Any]) -> Name:
    return Words(key, piece.get("en") or key, tuple(piece.get("also", ())))


def _renamed(before: list[str], after: list[str]) -> dict[str, str]:
    """Each new name that stands where one that is gone stood, and that one."""
    changes = SequenceMatcher(a=before, b=after).get_opcodes()
    pairs = (pair for _kind, i, j, k, m in changes for pair in zip(after[k:m], before[i:j], strict=False))
    return {new: old for new, old in pairs if new not in before and old not in after}

"""What the form of every kind of entry has."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.forms import ProseField
from campaigns.models import Campaign
from core.edit_forms import EditForm
from core.text import capfirst
from rulebook import labels
from rulebook.glossary import Glossary
from rulebook.labels import localized
from rules import limits
from rules.book import Book
from rules.words import Name, Words, same_name


@dataclass(frozen=True)
class Choices:
    """What a campaign offers its GM to pick from."""

    campaign: Campaign
    book: Book
    glossary: Glossary
    traits: Sequence[Name]
    # What a cost can be paid with, and the sheets' counters alone.
    reserves: Sequence[Name]
    counters: Sequence[str]
    harms: Sequence[Name]
    # What a spell's field may hold, as an example. Empty if nobody casts spells here.
    spell: str = ""


@dataclass(frozen=True)
class Section:
    title: StrOrPromise
    fields: Sequence[str]
    # It starts closed, unless one of its fields is in use.
    folded: bool = False


class TagsField(ProseField):
    """The roll builder adds to it. With `writes="roll"`, it holds one roll, which the builder replaces."""

    def __init__(self, writes: str = "tags", **options: Any) -> None:
        self.writes = writes
        super().__init__(required=False, widget=forms.Textarea({"rows": 1, "spellcheck": "false"}), **options)


class EntryForm(EditForm):
    """`values` is an entry's table as in a file, its name included. Fields that are left alone stay as they are."""

    sections: ClassVar[Sequence[Section]]

    name = forms.CharField(max_length=limits.ENTRY_NAME)
    text = ProseField(required=False, max_length=limits.ENTRY_TEXT, widget=forms.Textarea({"rows": 3}))
    secret = forms.BooleanField(required=False, help_text=_("Only the players who have it know that it exists."))

    def __init__(self, data: Any, values: Mapping[str, Any], choices: Choices, *, is_new: bool = False) -> None:
        super().__init__(data, label_suffix="")
        self.stored, self.choices, self.is_new = dict(values), choices, is_new
        # What the GM typed is shown as typed. What came in both languages is shown in theirs.
        self.glossary = choices.glossary if isinstance(values.get("name"), dict) else Glossary()
        self.add_fields()
        for name, field in self.fields.items():
            field.label = field.label or labels.field_label(name)
            if not isinstance(field, forms.BooleanField | forms.MultipleChoiceField):
                field.widget.attrs["class"] = "form-select" if isinstance(field, forms.ChoiceField) else "form-control"
        self.initial = {name: self.shown_value(name) for name in self.fields if self.has_value(name)}

    def add_fields(self) -> None:
        """Add the fields that depend on the campaign."""

    def has_value(self, name: str) -> bool:
        return name in self.stored

    def shown_value(self, name: str) -> Any:
        value, field = self.stored[name], self.fields[name]
        if isinstance(field, TagsField):
            return self.glossary.tag(value) if field.writes == "roll" else self.glossary.script(value)
        if name == "spell":
            return self.glossary.tag(value)
        if name == "immune":
            return [spelt(harm, self.choices.harms) for harm in value]
        return in_my_language(value) if name in ("name", "text") else value

    def values(self) -> dict[str, Any]:
        values = dict(self.stored)
        for field in self.visible_fields():
            if field.name in self.changed_data:
                self.put(values, field.name, self.cleaned_data[field.name])
        return values

    def put(self, values: dict[str, Any], name: str, value: Any) -> None:
        if value or type(value) is int:
            values[name] = value
        else:
            values.pop(name, None)

    def add_immunities(self) -> None:
        stored = self.stored.get("immune", ())
        harms = dict.fromkeys(
            [*map(localized, self.choices.harms), *(spelt(one, self.choices.harms) for one in stored)]
        )
        if harms:
            options = [(harm, capfirst(harm)) for harm in harms]
            widget = forms.CheckboxSelectMultiple
            self.fields["immune"] = forms.MultipleChoiceField(choices=options, required=False, widget=widget)

    def add_mistake(self, field: str, cause: str, in_full: str) -> None:
        """`field` may be a row of one of the form's fields, or none of them. `in_full` also says where it is."""
        self.add_error(None, in_full)
        if (name := field.partition(".")[0]) in self.fields:
            self.add_error(name, cause)

    def layout(self) -> Iterator[tuple[Section, list[forms.BoundField], bool]]:
        """Each section with its fields, and whether any of them is in use."""
        for section in self.sections:
            if fields := [self[name] for name in self.fields_in(section) if name in self.fields]:
                yield section, fields, any(field.value() or field.errors for field in fields)

    def fields_in(self, section: Section) -> Sequence[str]:
        return section.fields


def in_my_language(value: Any) -> Any:
    return localized(Words(value["es"], value["en"])) if isinstance(value, dict) else value


def spelt(typed: str, names: Sequence[Name]) -> str:
    """As the form's options spell it."""
    return localized(next((name for name in names if same_name(typed, name)), typed))

"""The short form of a creature. What it leaves out has the value of a new sheet."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rulebook.forms.base import EntryForm, Section, spelt
from rulebook.forms.kinds import HOW_MUCH
from rulebook.forms.rows import Column, RowsField
from rulebook.labels import localized
from rulebook.mentions import LISTS
from rulebook.sections import sections_of
from rules.book import Being
from rules.tags.names import matching
from rules.words import Name

_SHEET = Section(_("Its sheet"), ("being", "numbers", "immune"))


class CreatureForm(EntryForm):
    sections = (
        Section("", ("name", "text", "secret")),
        _SHEET,
        Section(_("Powers, items and conditions"), ("powers", "items", "conditions", "counters"), folded=True),
    )

    def add_fields(self) -> None:
        self.system, campaign = sections_of(self.choices.campaign), self.choices.campaign
        self.own_fields = self.system.creature_fields(campaign)
        self.numbers: dict[str, Name] = dict(self.system.creature_numbers(campaign))
        self.as_written = self.stored
        self.stored = {self._key(key, value): value for key, value in self.stored.items()}
        self.fields |= self.own_fields
        self.fields["secret"].help_text = _("Players read only its name and description, and not even those if secret.")
        traits = [(key, localized(name)) for key, name in self.numbers.items() if key not in self.own_fields]
        self.fields["numbers"] = RowsField(
            Column(_("Trait"), groups=[("", traits)]),
            Column(HOW_MUCH, "number", narrow=True),
            help_text=_("Only those that matter. The rest are as on a new sheet."),
        )
        self.add_immunities()
        if beings := [localized(one.name) for one in self.choices.book.all(Being)]:
            self.fields["being"] = forms.ChoiceField(
                choices=[("", "—"), *zip(beings, beings, strict=True)], required=False
            )
        names = {key: [localized(one.name) for one in self.choices.book.all(kind)] for key, kind in LISTS.items()}
        amount = Column(HOW_MUCH, "number", default=1, narrow=True)
        self.fields["powers"] = RowsField(Column(_("Name"), suggestions=names["powers"]))
        self.fields["items"] = RowsField(Column(_("Name"), suggestions=names["items"]), amount)
        self.fields["conditions"] = RowsField(Column(_("Name"), suggestions=names["conditions"]))
        self.fields["counters"] = RowsField(Column(_("Name"), suggestions=self.choices.counters), amount)

    def fields_in(self, section: Section) -> Sequence[str]:
        if section is not _SHEET:
            return section.fields
        # All that an extra needs comes first, and then its traits, before its gear.
        first = list(takewhile(lambda name: name != "weapons", self.own_fields))
        return list(dict.fromkeys([*first, "numbers", *self.own_fields, *section.fields]))

    def has_value(self, name: str) -> bool:
        return name == "numbers" or super().has_value(name)

    def shown_value(self, name: str) -> Any:
        if name == "numbers":
            return self._traits
        value = super().shown_value(name)
        if name == "counters":
            return {counter: points[-1] if isinstance(points, list) else points for counter, points in value.items()}
        if name == "being":
            return spelt(value, [one.name for one in self.choices.book.all(Being)])
        if name == "items":
            return {self.glossary.name(item): amount for item, amount in value.items()}
        return list(map(self.glossary.name, value)) if name in LISTS else value

    def values(self) -> dict[str, Any]:
        untouched = not any(field.name in self.changed_data for field in self.visible_fields())
        return self.as_written if untouched else super().values()

    def put(self, values: dict[str, Any], name: str, value: Any) -> None:
        if name != "numbers":
            return super().put(values, name, value)
        for key in self._traits:
            del values[key]
        return values.update(value)

    def add_mistake(self, field: str, cause: str, in_full: str) -> None:
        super().add_mistake("numbers" if field in self.numbers and field not in self.fields else field, cause, in_full)

    @cached_property
    def _traits(self) -> dict[str, int]:
        return {key: value for key, value in self.stored.items() if type(value) is int and key not in self.fields}

    def _key(self, typed: str, value: Any) -> str:
        """A file may name a trait in any way that a tag does."""
        if type(value) is not int or typed in self.numbers:
            return typed
        found = matching(typed.replace("_", " "), [(name, key) for key, name in self.numbers.items()])
        return found[0][1] if len(found) == 1 else typed

"""The forms of conditions, powers, items and tables."""

from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rulebook import labels
from rulebook.forms.base import EntryForm, Section, TagsField, in_my_language, spelt
from rulebook.forms.rows import Column, RowsField
from rulebook.labels import localized
from rulebook.sections import sections_of
from rules import limits
from rules.book.scripts import span_of
from rules.refusals import Refused

WHAT, HOW_MUCH = pgettext_lazy("a modifier", "What"), _("How much")
LASTING = ("modifiers", "again", "ways", "immune")
OUTCOMES = ("success", "partial", "failure")
# The scores that are rolled, and so can roll again.
ROLLED = ("rolls", "attacks", "attacked")


class LastingForm(EntryForm):
    def add_fields(self) -> None:
        self.fields["modifiers"] = RowsField(
            self.what(*labels.SCORES),
            Column(HOW_MUCH, "formula", narrow=True),
            help_text=_("A number, such as -2, or a formula of the bearer's traits."),
        )
        self.add_immunities()
        self.fields |= sections_of(self.choices.campaign).lasting_fields(self.choices.campaign, self.what(*ROLLED))

    def what(self, *scores: str) -> Column:
        traits = [(name, name) for name in map(localized, self.choices.traits)]
        general = [(key, labels.SCORES[key]) for key in scores]
        return Column(WHAT, groups=[(_("In general"), general), (_("Rolls with a trait"), traits)])

    def shown_value(self, name: str) -> Any:
        value = super().shown_value(name)
        if name not in LASTING or not isinstance(value, dict):
            return value
        return {key if key in labels.SCORES else spelt(key, self.choices.traits): one for key, one in value.items()}


class ConditionForm(LastingForm):
    sections = (
        Section("", ("name", "text")),
        Section(_("While it lasts"), (*LASTING, "forbids", "each_round")),
        Section(_("Who knows of it"), ("players", "secret", "secret_from_bearer")),
    )

    forbids = forms.MultipleChoiceField(choices=labels.FORBIDDABLE, required=False, widget=forms.CheckboxSelectMultiple)
    each_round = TagsField(help_text=_("What happens to its bearer at the end of every round."))
    players = forms.BooleanField(required=False, help_text=_("They may set it on their own characters, and end it."))
    secret_from_bearer = forms.BooleanField(required=False, help_text=_("For a slow poison, or a curse."))


class UsableForm(LastingForm):
    roll = TagsField("roll", help_text=_("With no roll, it always succeeds."))
    success = TagsField()
    failure = TagsField()
    exceptional = TagsField(help_text=_("If it is empty, it counts as a success."))
    botch = TagsField(help_text=_("If it is empty, it counts as a failure."))
    reflexive = forms.BooleanField(required=False, help_text=_("In a fight, its user can still act that round."))
    targets = forms.IntegerField(required=False, min_value=1, max_value=limits.TARGETS, help_text=_("One, if empty."))
    range = forms.IntegerField(required=False, min_value=0, help_text=_("It counts only on a map."))
    subdued = forms.BooleanField(required=False)

    def add_fields(self) -> None:
        super().add_fields()
        reserves = [localized(name) for name in self.choices.reserves]
        self.fields["cost"] = RowsField(
            Column(WHAT, suggestions=reserves),
            Column(HOW_MUCH, "number", default=1, narrow=True),
            help_text=_("It is paid even if the roll fails."),
        )
        if self.choices.spell or "spell" in self.stored:
            said = _("To cast it as a spell, leave the roll empty and write it here, such as “%(example)s”.")
            help_text = said % {"example": self.choices.spell}
            self.fields["spell"] = forms.CharField(required=False, max_length=limits.TAG_LENGTH, help_text=help_text)
        if sections_of(self.choices.campaign).has_partial_success:
            self.fields["partial"] = TagsField(help_text=_("If it is empty, it counts as a success."))

    def shown_value(self, name: str) -> Any:
        value = super().shown_value(name)
        return {self.glossary.name(key): one for key, one in value.items()} if name in ("cost", "needs") else value


_RARE_OUTCOMES = Section(_("The best and the worst rolls"), ("exceptional", "botch"), folded=True)
_REACH = Section(_("Action, targets and range"), ("reflexive", "targets", "range", "subdued"), folded=True)


class PowerForm(UsableForm):
    sections = (
        Section("", ("name", "text")),
        Section(_("When it is used"), ("cost", "roll", "spell", *OUTCOMES)),
        _RARE_OUTCOMES,
        _REACH,
        Section(_("Always on"), LASTING, folded=True),
        Section(_("Who has it"), ("needs", "secret"), folded=True),
    )

    def add_fields(self) -> None:
        super().add_fields()
        self.fields["needs"] = RowsField(
            Column(_("Trait or merit"), suggestions=[localized(name) for name in self.choices.traits]),
            Column(_("At least"), "number", default=1, narrow=True),
            help_text=_("Whoever has these ratings has the power. Without any, you give it on each sheet."),
        )


class ItemForm(UsableForm):
    sections = (
        Section("", ("name", "text", "secret")),
        Section(_("While it is carried"), (*LASTING, "suit")),
        Section(_("When it is used"), ("consumed", "cost", "roll", "spell", *OUTCOMES)),
        _RARE_OUTCOMES,
        _REACH,
    )

    consumed = forms.BooleanField(required=False)
    suit = forms.BooleanField(required=False)


class TableRows(RowsField):
    def cells(self, value: Any) -> list[list[str]]:
        """A row with no total gets the one after the row before."""
        rows, last = super().cells(value), 0
        for row in rows:
            row[0] = row[0] or str(last + 1)
            with suppress(Refused):  # saving tells what is wrong with it
                last = span_of(row[0])[-1]
        return rows


class TableForm(EntryForm):
    sections = (Section("", ("name", "text", "dice", "rows", "players", "secret")),)

    dice = forms.CharField(required=False, help_text=_("Such as 2d6. If it is empty, one die that fits the rows."))
    rows = TableRows(
        Column(pgettext_lazy("of dice", "Total"), narrow=True),
        Column(_("What happens"), takes_tags=True),
        spare=4,
        most=limits.ROWS_A_TABLE,
        help_text=_("A total is one number or several, such as 1-3. One left empty follows the row before it."),
    )
    players = forms.BooleanField(required=False, help_text=_("They can then read its rows, and roll on it."))

    def shown_value(self, name: str) -> Any:
        value = super().shown_value(name)
        return {span: self._shown_row(row) for span, row in value.items()} if name == "rows" else value

    def clean_rows(self) -> Any:
        if not self.cleaned_data["rows"]:
            raise ValidationError(_("A table needs at least one row."))
        return self.cleaned_data["rows"]

    def values(self) -> dict[str, Any]:
        values = super().values()
        if "dice" not in values:
            with suppress(Refused):
                values["dice"] = f"1d{max(span_of(span)[-1] for span in values['rows'])}"
        return values

    def put(self, values: dict[str, Any], name: str, value: Any) -> None:
        if name == "rows":
            # A row that is left alone keeps both its languages.
            kept = {self._shown_row(row): row for row in self.stored.get("rows", {}).values()}
            value = {span: kept.get(row, row) for span, row in value.items()}
        super().put(values, name, value)

    def _shown_row(self, row: Any) -> str:
        return self.glossary.script(in_my_language(row))

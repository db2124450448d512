from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.models import BaseInlineFormSet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.ledger.models import MAX_REASON
from rules.text import composed, fold

REASON = "edit_reason"


class RowForm(forms.ModelForm[Any]):
    """Any form of an admin page. It shows its conflicts beside their fields."""

    def clean(self) -> dict[str, Any]:
        super().clean()
        if isinstance(name := self.cleaned_data.get("name"), str) and "name" in self.changed_data:
            self.cleaned_data["name"] = composed(name)
            if not fold(name) and self.fields["name"].required:
                self.add_error("name", self.fields["name"].error_messages["required"])
        conflicting = getattr(self.data, "conflicting", {})
        for name in self.fields:
            if said := conflicting.get(self[name].html_name):
                self.add_error(name, said)
        return self.cleaned_data


class PageForm(RowForm):
    edit_reason = forms.CharField(label=_("Reason (optional)"), max_length=MAX_REASON, required=False)

    def clean(self) -> dict[str, Any]:
        super().clean()
        if getattr(self.data, "conflicts", None):
            raise ValidationError(gettext("The game moved on while you were editing."), code="conflict")
        return self.cleaned_data


class DistinctRows(BaseInlineFormSet):  # type: ignore[type-arg]
    """Tags find a row by its name, whatever the case and accents, so no two may fold alike."""

    distinct: tuple[str, ...] = ()
    # Whether other rows refer to these by name, so that no two may share a name even while being saved.
    named_elsewhere = False

    def clean(self) -> None:
        kept = [form for form in self.forms if form.is_valid() and form.cleaned_data and form not in self.deleted_rows]
        seen: dict[tuple[str, ...], Any] = {}
        # The rows that stay as they were come first, so that the error lands on the one being typed.
        for form in sorted(kept if self.distinct else (), key=self._is_renamed):
            key = self._key(form.cleaned_data)
            if key in seen and self._is_renamed(form):
                said = gettext("“%(name)s” is already on the list. Capitals and accents make no difference.")
                form.add_error(self.distinct[-1], said % {"name": seen[key]})
            elif (self.model._meta.constraints or self.named_elsewhere) and self._takes_a_name_in_use(form):
                form.add_error(
                    self.distinct[-1], gettext("Another row is giving up this name. Save that change first.")
                )
            seen.setdefault(key, form.cleaned_data.get(self.distinct[-1]))

    @property
    def deleted_rows(self) -> list[Any]:
        return [form for form in self.forms if getattr(form, "cleaned_data", {}).get("DELETE")]

    def _key(self, values: dict[str, Any]) -> tuple[str, ...]:
        return tuple(fold(str(values.get(name) or "")) for name in self.distinct)

    def _is_renamed(self, form: Any) -> bool:
        return form.instance.pk is None or self._key(form.initial) != self._key(form.cleaned_data)

    def _takes_a_name_in_use(self, form: Any) -> bool:
        """Whether the row takes a later row's old name. Rows are saved in order, so the database would refuse it."""
        later = self.forms[self.forms.index(form) + 1 : self.initial_form_count()]
        return self._is_renamed(form) and any(self._key(row.initial) == self._key(form.cleaned_data) for row in later)

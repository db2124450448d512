"""Forms that edit something stored, which may have changed since their page was drawn.

The page carries a digest of each value that it showed. A field that comes back as it was shown takes the value stored
now. A field that both sides changed is a conflict: the form comes back with both values and new digests, so that
saving again is a decision. The admin does the same for its lists of rows, in `campaigns.admin.rebasing`.
"""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from html import unescape
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.utils.html import conditional_escape, format_html, strip_tags
from django.utils.translation import gettext as _

SHOWN = "shown"

Value = str | list[str]
# A digest for each field. A multiple choice is kept whole, so that two people's choices can be merged.
Digests = dict[str, Value]


class EditForm(forms.Form):
    """Pass the stored values as `initial`, and render the hidden field. `cleaned_data` is then safe to save whole."""

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    # Fields whose meaning depends on each other: changing one while someone else changes another is a conflict.
    together: Sequence[Sequence[str]] = ()
    # Set on a form that makes something new, where there is nothing stored to compare with.
    is_new = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # On a page that autosaves, the digests of the values saved since the page was drawn.
        self.autosaved: Digests = {}
        self._edited: dict[str, Value] = {}

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == SHOWN:
            return json.dumps(_digests(self._stored()))
        return super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        conflicts = self._merge() if SHOWN in self.data and not self.is_new else {}
        super().full_clean()
        if self.is_bound:
            self.cleaned_data.pop(SHOWN, None)
        if conflicts:
            said = _("This changed while you were editing it. Compare the two: saving again keeps what the form says.")
            self.add_error(None, ValidationError(said, code="conflict"))
        for name, value in conflicts.items():
            theirs = in_words(self.fields[name], value)
            self.add_error(name, format_html('{} <span class="theirs">{}</span>', _("Meanwhile, it became:"), theirs))
            for other in self._tied_to(name):
                self.cleaned_data.pop(other, None)

    @property
    def has_conflicts(self) -> bool:
        return self.has_error(NON_FIELD_ERRORS, "conflict")

    def mark_saved(self) -> Digests:
        """For a form whose valid fields have been saved and which stays open. Returns the digests of what it sent."""
        saved = _digests({name: value for name, value in self._edited.items() if name in self.cleaned_data})
        if SHOWN in self.data:
            self.data[SHOWN] = json.dumps(_read(self.data[SHOWN]) | saved)  # type: ignore[index]
        return saved

    def _merge(self) -> dict[str, Value]:
        """Put the stored values in the fields that this user left alone. Returns those in conflict."""
        shown, stored = _read(self.data[SHOWN]) | self.autosaved, self._stored()
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        data[SHOWN] = json.dumps(_digests(stored))
        theirs, conflicts = {}, {}
        for name, now in stored.items():
            mine, then = self._sent(name), shown.get(name)
            # A field that is not among the digests was added to the form after the page was drawn.
            edited = name in data if then is None else _digest(mine) != then
            if edited:
                self._edited[name] = mine
            if mine == now or (edited and _digest(now) == then):
                continue
            theirs[name] = now
            if not edited:
                data.setlist(name, now if isinstance(now, list) else [now])
            elif isinstance(then, list) and isinstance(mine, list):
                data.setlist(name, sorted({*now, *mine} - (set(then) - set(now)) - (set(then) - set(mine))))
            else:
                conflicts[name] = now
        unsaved = {name for name, mine in self._edited.items() if mine != stored[name]}
        return conflicts | {name: now for name, now in theirs.items() if unsaved & self._tied_to(name)}

    def _tied_to(self, name: str) -> set[str]:
        return {other for group in self.together if name in group for other in group} - {name}

    def _stored(self) -> dict[str, Value]:
        return {
            field.name: _comparable(field.field, _as_shown(field.field, field.initial))
            for field in self.visible_fields()
            if not isinstance(field.field, forms.FileField)
        }

    def _sent(self, name: str) -> Value:
        return _comparable(self.fields[name], self[name].data)


class _TextBoundField(forms.BoundField):
    field: "TypedAsText"

    def value(self) -> Any:
        return self.field.as_text(super().value())


class TypedAsText(forms.Field):
    """A field whose stored value, such as a list, is shown and typed as one text."""

    bound_field_class = _TextBoundField

    def as_text(self, value: Any) -> Any:
        """`value` is a stored one, or what was typed."""
        raise NotImplementedError


def _as_shown(field: forms.Field, value: Any) -> Any:
    """What the field's widget would be given for this stored value."""
    form = forms.Form(initial={"value": value})
    form.fields["value"] = field
    return form["value"].value()


def _comparable(field: forms.Field, value: Any) -> Value:
    """Normalise a value, so that what is typed compares equal to what saving it would store."""
    if isinstance(field, forms.MultipleChoiceField):
        return sorted(map(str, value or ()))
    with suppress(ValidationError):
        value = _as_shown(field, field.clean(value))
    return plain(field, value)


def _digest(value: Value) -> Value:
    return value if isinstance(value, list) else digest(value)


def _digests(values: dict[str, Value]) -> Digests:
    return {name: _digest(value) for name, value in values.items()}


def _read(text: str) -> Digests:
    """Parse the hidden field. If it is unreadable, every field that differs counts as a conflict."""
    try:
        return {name: [*map(str, one)] if isinstance(one, list) else one for name, one in json.loads(text).items()}
    except (ValueError, AttributeError, RecursionError):
        return {}


def plain(field: forms.Field, value: Any) -> Value:
    """Normalise a value, so that a stored one compares equal to what a browser sends back untouched."""
    if isinstance(field.widget, forms.CheckboxInput):
        return str(bool(value))
    if isinstance(value, list | tuple):
        return [str(item) for item in value]
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def digest(value: Value) -> str:
    return hashlib.blake2s(repr(value).encode(), digest_size=5).hexdigest()


def label_text(label: Any) -> str:
    """A label may be HTML, with small print under its first line."""
    return unescape(strip_tags(conditional_escape(label).partition("<br")[0]))


def in_words(field: forms.Field, value: Value) -> str:
    if isinstance(field.widget, forms.CheckboxInput):
        return _("yes") if value == "True" else _("no")
    labels = {str(key): label_text(label) for key, label in getattr(field, "choices", ())}
    words = ", ".join(labels.get(item, item) for item in (value if isinstance(value, list) else [value]))
    return words or _("empty")

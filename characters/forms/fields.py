import re
from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from campaigns.forms import ProseField
from campaigns.models import Campaign
from characters.adapter import adapter_for
from characters.models import NAME_LENGTH, TEXT_LENGTH, Character
from core.edit_forms import TypedAsText
from core.text import truncated
from rules.text import fold

MAX_LANGUAGES = 30


class Dots(forms.RadioSelect):
    """Drawn by characters/guide/row.html."""


def dots(label: StrOrPromise, lowest: int, highest: int, now: int | None = None) -> forms.Field:
    """`now` is the current rating. It stays a choice even if the GM has set it beyond the limits."""
    now = lowest if now is None else now
    ratings = range(min(lowest, now), max(highest, now) + 1)
    choices = [(rating, str(rating)) for rating in ratings]
    empty: Any = lowest
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=empty, required=False, widget=Dots
    )


def described(title: StrOrPromise, text: StrOrPromise) -> SafeString:
    """A label with a line of small print."""
    if not text:
        return format_html("{}", title)
    return format_html('{}<br><small class="muted">{}</small>', title, truncated(text, 120))


def ticks(label: StrOrPromise, options: Iterable[tuple[str, Any, Any]]) -> forms.Field:
    """Each option is a value, a title and its small print."""
    choices = [(value, described(title, text)) for value, title, text in options]
    return forms.MultipleChoiceField(label=label, choices=choices, widget=forms.CheckboxSelectMultiple, required=False)


class Suggesting(forms.TextInput):
    """Any text, with some to choose from. Of several fields that share a list, one draws it."""

    def __init__(self, names: Iterable[str], list_id: str, *, draws_list: bool = True) -> None:
        super().__init__({"list": list_id, "autocomplete": "off", "class": "form-control"})
        self.names, self.draws_list = list(names), draws_list

    def render(self, *args: Any, **kwargs: Any) -> SafeString:
        if not self.draws_list:
            return super().render(*args, **kwargs)
        options = format_html_join("", '<option value="{}"></option>', ((name,) for name in self.names))
        return format_html(
            '{}<datalist id="{}">{}</datalist>', super().render(*args, **kwargs), self.attrs["list"], options
        )


def gender(campaign: Campaign) -> dict[str, Any]:
    """The `feminine` field, or no field if the system's Spanish does not depend on gender."""
    return forms.modelform_factory(Character, fields=["feminine"]).base_fields if adapter_for(campaign).feminine else {}


class Line(forms.CharField):
    def __init__(self, label: StrOrPromise, max_length: int = NAME_LENGTH, **options: Any) -> None:
        super().__init__(label=label, max_length=max_length, **{"required": False, **options})

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class Text(ProseField):
    def __init__(self, label: StrOrPromise, max_length: int = TEXT_LENGTH, rows: int = 5, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(label=label, max_length=max_length, widget=widget, **{"required": False, **options})
        # With maxlength, the browser would cut a pasted text short without a word.
        self.widget.attrs.pop("maxlength", None)


class Languages(TypedAsText, forms.CharField):
    """Typed with commas, cleaned to a list."""

    def as_text(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        names: dict[str, str] = {}
        for piece in re.split("[,;]", super().clean(value)):
            if name := " ".join(piece.split()).rstrip("."):
                names.setdefault(fold(name), name)
        if len(names) > MAX_LANGUAGES or any(len(name) > NAME_LENGTH for name in names.values()):
            message = _("Up to %(most)s languages of %(length)s characters each, with commas between them.")
            raise ValidationError(message % {"most": MAX_LANGUAGES, "length": NAME_LENGTH})
        return list(names.values())

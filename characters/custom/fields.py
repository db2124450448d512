"""The form field for each field of a sheet, in the creation guide and in the admin."""

from django import forms
from django.utils.translation import get_language

from characters.custom.models import TEXT_LENGTH
from characters.forms.fields import Text
from rules.custom.game import Field, Sort
from rules.limits import NUMBER
from rules.words import Name, spell


def shown(name: Name) -> str:
    return spell(name, get_language())


def form_field(field: Field, now: int | None = None) -> forms.Field:
    """`now` is the sheet's value. It stays valid even if the bounds have since left it outside."""
    if field.sort is Sort.TEXT:
        return Text(shown(field.words), TEXT_LENGTH, rows=1)
    least = -NUMBER if field.options.least is None else field.options.least
    most = NUMBER if field.options.most is None else field.options.most
    if now is not None:
        least, most = min(least, now), max(most, now)
    return forms.IntegerField(label=shown(field.words), min_value=least, max_value=most, required=False)

"""The form field for each field of a sheet, in the creation guide, the admin and the tracker."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from characters.custom import storage
from characters.custom.models import TEXT_LENGTH
from characters.forms.fields import Text
from characters.models import Character
from rulebook.labels import localized
from rules.custom.game import Field, Game, Group, Sort
from rules.custom.kinds import is_alphabetical
from rules.custom.sheet import by_formula
from rules.limits import NUMBER
from rules.text import fold


def title_of(group: Group) -> str:
    return localized(group.name) or (_("Details") if group.fields[0].sort is Sort.TEXT else _("Numbers"))


def listed(group: Group) -> Sequence[Field]:
    return sorted(group.fields, key=lambda one: fold(localized(one.words))) if is_alphabetical(group) else group.fields


def form_field(field: Field, now: int | None = None) -> forms.Field:
    """`now` is the sheet's value. It stays valid even if the bounds have since left it outside."""
    if field.sort is Sort.TEXT:
        return Text(localized(field.words), TEXT_LENGTH, rows=1)
    least = -NUMBER if field.options.least is None else field.options.least
    most = NUMBER if field.options.most is None else field.options.most
    if now is not None:
        least, most = min(least, now), max(most, now)
    return forms.IntegerField(label=localized(field.words), min_value=least, max_value=most, required=False)


def sheet_fields(character: Character, game: Game) -> dict[str, forms.Field]:
    """By input name, holding the sheet's values."""
    numbers, fields = storage.numbers_of(character, game), {}
    for one, value in storage.values_of(character, game).items():
        fields[storage.input_name(one.name)] = field = form_field(one, value if isinstance(value, int) else None)
        field.initial, field.required = value, one.sort is Sort.NUMBER
        if one.sort is Sort.DERIVED:
            field.widget.attrs["placeholder"] = by_formula(numbers, one)
    return fields


def names_of(fields: Iterable[Field], *sorts: Sort) -> list[str]:
    return [storage.input_name(one.name) for one in fields if one.sort in sorts]


def save_fields(character: Character, game: Game, changed: Mapping[str, Any]) -> None:
    named = ((one, storage.input_name(one.name)) for one in game.fields())
    storage.set_values(character, game, {one: changed[name] for one, name in named if name in changed})

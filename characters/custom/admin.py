"""A game of one's own in the admin: a character's page has the game's groups and fields."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns.admin.forms import RowForm
from campaigns.admin.pages import OneRow
from characters.custom import models, storage
from characters.custom.fields import form_field, shown
from rules.custom.game import Field, Sort
from rules.custom.sheet import by_formula


class Scores(OneRow):
    model = models.Sheet

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        game, found = storage.game_of(obj.campaign_id), list[Any]()
        for group in game.groups:
            if typed := [one for one in group.fields if one.sort in (Sort.NUMBER, Sort.TEXT)]:
                title = shown(group.name) or (_("Details") if typed[0].sort is Sort.TEXT else _("Numbers"))
                found.append((title, {"fields": [storage.input_name(one.name) for one in typed]}))
        if derived := [storage.input_name(one.name) for one in game.fields(Sort.DERIVED)]:
            said = _("Each follows its formula, unless you type a number in its place.")
            found.append((_("Derived values"), {"fields": derived, "description": said, "classes": ["closed"]}))
        return found

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        game = storage.game_of(obj.campaign_id)
        values, character = storage.values_of(obj, game), storage.bare(storage.load([obj], game)[obj.pk])
        by_input: dict[str, Field] = {storage.input_name(one.name): one for one in values}
        fields = {}
        for name, one in by_input.items():
            value = values[one]
            fields[name] = field = form_field(one, value if isinstance(value, int) else None)
            field.initial, field.required = value, one.sort is Sort.NUMBER
            if one.sort is Sort.DERIVED:
                field.widget.attrs["placeholder"] = by_formula(character, one)

        def save(form: RowForm, commit: bool = True) -> Any:
            changed = {by_input[name]: form.cleaned_data[name] for name in form.changed_data if name in by_input}
            storage.set_values(obj, game, changed)
            return form.instance

        return super().get_formset(request, obj, form=type("ScoresForm", (RowForm,), fields | {"save": save}), **kwargs)


SHEET = [Scores]
HOUSE: list[Any] = []

"""A game of one's own in the admin: a character's page has the game's groups and fields."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns.admin.forms import RowForm
from campaigns.admin.pages import OneRow
from characters.custom import models, storage
from characters.custom.fields import names_of, save_fields, sheet_fields, title_of
from rules.custom.game import Sort


class Scores(OneRow):
    model = models.Sheet

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        game = storage.game_of(obj.campaign_id)
        typed = ((group, names_of(group.fields, Sort.NUMBER, Sort.TEXT)) for group in game.groups)
        found: list[Any] = [(title_of(group), {"fields": names}) for group, names in typed if names]
        if derived := names_of(game.fields(), Sort.DERIVED):
            said = _("Each follows its formula, unless you type a number in its place.")
            found.append((_("Derived values"), {"fields": derived, "description": said, "classes": ["closed"]}))
        return found

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        game = storage.game_of(obj.campaign_id)

        def save(form: RowForm, commit: bool = True) -> Any:
            save_fields(obj, game, {name: form.cleaned_data[name] for name in form.changed_data})
            return form.instance

        form = type("ScoresForm", (RowForm,), sheet_fields(obj, game) | {"save": save})
        return super().get_formset(request, obj, form=form, **kwargs)


SHEET = [Scores]
HOUSE: list[Any] = []

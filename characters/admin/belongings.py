"""A sheet's conditions, powers and things. A name that the GM types here links to the rulebook's entry of that name."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaigns.admin.forms import RowForm
from campaigns.admin.pages import Rows, viewer_of
from characters.belongings.access import KIND_OF
from characters.models import BorneCondition, Character, ListedPower, Thing
from rulebook.loading import book_of
from rules.book.entries import Book, Power
from rules.words import spell


class _LinkedForm(RowForm):
    book: Book

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kind = KIND_OF[type(self.instance)]
        if entry := self.book.get(self.kind, self.instance.entry):
            self.initial["name"] = spell(entry.name, get_language())

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "name" not in self.changed_data:
            return name
        entry = self.book.named(self.kind, name)
        if self.kind is Power and not entry:
            raise ValidationError(gettext("The rulebook has no power called “%(name)s”.") % {"name": name})
        self.instance.entry = entry.key if entry else ""
        return spell(entry.name, get_language()) if entry else name


class _LinkedRows(Rows):
    form = _LinkedForm

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset = super().get_formset(request, obj, **kwargs)
        formset.form.book = book_of(viewer_of(request).campaign)
        return formset


class Conditions(_LinkedRows):
    model = BorneCondition
    help = _("With neither rounds nor minutes, it lasts until you end it.")


class Powers(_LinkedRows):
    model = ListedPower
    help = _("By their names in the rulebook. Those that a trait gives need not be listed.")


class Things(_LinkedRows):
    model = Thing
    help = _("One that is named like an item of the rulebook works as that item.")


def lists_in_use(request: HttpRequest, character: Character) -> list[type[Rows]]:
    """With no rulebook, only the lists that have rows are shown. A page is saved with the lists that it had."""
    lists = {"conditions": Conditions, "powers": Powers, "things": Things}
    if request.method == "POST":
        return [rows for prefix, rows in lists.items() if f"{prefix}-TOTAL_FORMS" in request.POST]
    in_use = character.campaign.uses_rulebook
    return [rows for prefix, rows in lists.items() if in_use or getattr(character, prefix).exists()]

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.forms.fields import Line, Suggesting
from characters.models.belongings import SECRECIES, THING_NOTE_LENGTH
from characters.naming import require_sayable
from core.edit_forms import EditForm
from rulebook.labels import localized
from rules import limits
from rules.belongings import Borne, Secrecy
from rules.book.entries import Being, Book, Condition, Entry, Power
from rules.tags.kinds import DAY, HOUR, YEAR
from rules.text import fold

ROUNDS = "rounds"
_UNITS = {ROUNDS: _("rounds"), "1": _("minutes"), str(HOUR): _("hours"), str(DAY): _("days")}


def _name_field(entries: Iterable[Entry], help_text: Any) -> forms.Field:
    field = Line(_("Name"), help_text=help_text)
    field.required, field.widget = (
        True,
        Suggesting(sorted((localized(one.name) for one in entries), key=fold), "entry-names"),
    )
    return field


class ConditionForm(forms.Form):
    length = forms.IntegerField(
        label=_("How long"), required=False, min_value=1, help_text=_("Leave it empty if it lasts until you end it.")
    )
    unit = forms.ChoiceField(label=_("Counted in"), choices=_UNITS, initial=ROUNDS)
    modifier = forms.IntegerField(
        label=_("Modifier"),
        required=False,
        min_value=-limits.NUMBER,
        max_value=limits.NUMBER,
        help_text=_("Added to rolls, for a condition that is not in the rulebook."),
    )
    secrecy = forms.ChoiceField(label=_("Who knows of it"), choices=SECRECIES)

    def __init__(self, data: Any, book: Book) -> None:
        super().__init__(data)
        self.book = book
        name = _name_field(book.all(Condition), _("One of the rulebook's, or any other that you make up."))
        self.fields = {"name": name, **self.fields}

    def clean_name(self) -> str:
        return require_sayable(self.cleaned_data["name"])

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("modifier") and self.book.named(Condition, data.get("name", "")):
            self.add_error("modifier", gettext("That condition takes its modifiers from the rulebook."))
        if unit := data.get("unit"):
            most = limits.ROUNDS if unit == ROUNDS else limits.YEARS_A_TAG * YEAR // int(unit)
            if (data.get("length") or 0) > most:
                self.add_error("length", gettext("It can be %(most)s at most.") % {"most": most})

    @property
    def borne(self) -> Borne:
        data = self.cleaned_data
        entry, length = self.book.named(Condition, data["name"]), data["length"]
        rounds, minutes = (length, None) if data["unit"] == ROUNDS else (None, length and length * int(data["unit"]))
        name, key = (entry.name, entry.key) if entry else (data["name"], "")
        return Borne(name, key, rounds, minutes, data["modifier"] or 0, secrecy=Secrecy(data["secrecy"]))


class PowerForm(forms.Form):
    power = forms.ChoiceField(label=_("Power"))

    def __init__(self, data: Any, book: Book) -> None:
        super().__init__(data)
        powers = sorted(((one.key, localized(one.name)) for one in book.all(Power)), key=lambda pair: fold(pair[1]))
        self.fields["power"].choices = [("", "—"), *powers]  # type: ignore[attr-defined]


class BeingForm(EditForm):
    being = forms.ChoiceField(label=_("Kind of being"), widget=forms.RadioSelect, required=False)

    def __init__(self, data: Any, book: Book, now: Being | None) -> None:
        super().__init__(data, initial={"being": now.key if now else ""})
        beings = sorted(((one.key, localized(one.name)) for one in book.all(Being)), key=lambda pair: fold(pair[1]))
        self.fields["being"].choices = [("", _("Mortal")), *beings]  # type: ignore[attr-defined]


class ThingForm(EditForm):
    amount = forms.IntegerField(label=_("Amount"), initial=1, min_value=0, max_value=limits.NUMBER)
    note = Line(_("Note"), THING_NOTE_LENGTH)

    def __init__(self, data: Any, row: Any, items: Iterable[Entry], *, counts: bool) -> None:
        """With no row it adds a thing. Unless the user `counts`, only the note can be changed."""
        super().__init__(data, initial={"amount": row.amount, "note": row.note} if row else None)
        self.is_new = row is None
        amount = self.fields["amount"]
        if self.is_new:
            self.fields = {"name": _name_field(items, ""), **self.fields}
        elif counts:
            amount.help_text = _("0 takes it off the list.")
        else:
            del self.fields["amount"]

    def clean_name(self) -> str:
        return require_sayable(self.cleaned_data["name"])

    def clean_amount(self) -> int:
        if self.is_new and not self.cleaned_data["amount"]:
            raise ValidationError(gettext("Add at least one."))
        return int(self.cleaned_data["amount"])

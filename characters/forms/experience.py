from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.creation.guide import Improvement, advancement_for
from characters.forms.fields import Line, Text
from characters.models import NOTE_LENGTH, WISH_LENGTH, Character

MAX_COST = 10_000


class SpendingForm(forms.Form):
    what = forms.ChoiceField(label=_("What to improve"))
    name = Line(_("Its name"), WISH_LENGTH, help_text=_("Only for something new."))
    rating = forms.IntegerField(label=_("New rating"), required=False, help_text=_("Leave it empty to go up by one."))
    cost = forms.IntegerField(label=_("Experience that you offer"), min_value=0, max_value=MAX_COST)
    reason = Text(_("How it was learnt"), NOTE_LENGTH, rows=2, help_text=_("Optional: a word for the game master."))

    def __init__(self, *args: Any, character: Character) -> None:
        super().__init__(*args)
        advancement = advancement_for(character.campaign)
        groups: dict[str, list[tuple[str, str]]] = {}
        prices = []
        for improvement in advancement.improvements(character):
            if improvement.rating < improvement.highest:
                prices.append(advancement.price(improvement, improvement.rating + 1))
                choice = (improvement.key, _offer(improvement, prices[-1]))
                groups.setdefault(str(improvement.group), []).append(choice)
        self.fields["what"].choices = [("", "—"), *groups.items()]  # type: ignore[attr-defined]
        if None not in prices:
            del self.fields["cost"]


def _offer(improvement: Improvement, price: int | None) -> str:
    text = str(improvement.label)
    if not improvement.name_length:
        text += f" {improvement.rating} → {improvement.rating + 1}"
    return text if price is None else f"{text} · " + gettext("%(cost)s XP") % {"cost": price}

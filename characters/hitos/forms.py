from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.ids import ALPHABET, KEY_LENGTH, new_key
from characters.hitos.models import Cult
from characters.hitos.models.fields import PHRASE_LENGTH
from core.edit_forms import EditForm
from rules.hitos.creation import CULT_ATTRIBUTE_RANGE, CULT_HITOS
from rules.hitos.traits import CULT_ATTRIBUTES
from rules.text import composed

ATTRIBUTES = tuple(trait.key for trait in CULT_ATTRIBUTES)
STEPS = (
    (_("Name"), _("What do its members call it?"), ("name", "open")),
    (_("Concept"), _("Its members will use this phrase as an aspect."), ("concept",)),
    (_("Motivation"), _("This is an aspect too, for better and for worse."), ("motivation",)),
    (_("Attributes"), _("Each from 1 to 10. A member may roll one in place of a characteristic."), ATTRIBUTES),
    (_("Hitos"), _("One to four moments that made it what it is."), ("hitos",)),
)


class CultForm(forms.ModelForm[Cult]):
    hitos = forms.CharField(
        label=_("Hitos"),
        help_text=_("One to a line."),
        widget=forms.Textarea({"rows": 5}),
        max_length=4000,
        required=False,
    )

    class Meta:
        model = Cult
        fields = ("name", "concept", "motivation", *ATTRIBUTES, "hitos", "open")

    def clean_hitos(self) -> list[str]:
        hitos = list(filter(None, map(composed, self.cleaned_data["hitos"].splitlines())))
        if any(len(hito) > PHRASE_LENGTH for hito in hitos):
            raise forms.ValidationError(
                gettext("A hito may have %(most)s characters at most.") % {"most": PHRASE_LENGTH}
            )
        return hitos

    @property
    def columns(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name not in ("hitos", "key")}


class ChangeCultForm(EditForm, CultForm):
    """The GM's form, which has no budget of points."""


class FoundingForm(CultForm):
    """All five steps. A page shows one of them and carries the rest along, hidden."""

    key = forms.RegexField(rf"^[{ALPHABET}]{{{KEY_LENGTH}}}\Z", initial=new_key, widget=forms.HiddenInput)

    def __init__(self, *args: Any, budget: int, gm: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.budget = budget
        if not gm:
            del self.fields["open"]
        for name in ("concept", "motivation", "hitos"):
            self.fields[name].required = True
        least, most = CULT_ATTRIBUTE_RANGE
        for name in ATTRIBUTES:
            plain = self.fields[name]
            self.fields[name] = forms.IntegerField(
                label=plain.label, help_text=plain.help_text, min_value=least, max_value=most
            )
            self.initial[name] = budget // len(ATTRIBUTES)

    @property
    def spent(self) -> int:
        typed = (str(self[name].value()).strip() for name in ATTRIBUTES)
        return sum(int(text) for text in typed if text.isdecimal() and len(text) < 6)

    def clean_hitos(self) -> list[str]:
        hitos, (least, most) = super().clean_hitos(), CULT_HITOS
        if not least <= len(hitos) <= most:
            raise forms.ValidationError(gettext("Write one to four hitos, one to a line."))
        return hitos

    def clean(self) -> dict[str, Any]:
        if all(name in self.cleaned_data for name in ATTRIBUTES) and self.spent != self.budget:
            message = gettext("The attributes add up to %(spent)s, and must add up to %(budget)s.")
            self.add_error(ATTRIBUTES[-1], message % {"spent": self.spent, "budget": self.budget})
        return self.cleaned_data

    def first_wrong_step(self) -> int | None:
        return next((at for at, (*_, names) in enumerate(STEPS) if any(name in self.errors for name in names)), None)

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ids import new_key
from chronicle.pages.holders import Clue, givers
from posts.actions.handouts import possible_receivers
from posts.forms.composer import KEY


class GiveForm(forms.Form):
    giver = forms.ChoiceField(label=_("Who passes it on"))
    to = forms.MultipleChoiceField(
        label=_("Who gets it"), widget=forms.CheckboxSelectMultiple, error_messages={"required": _("Tick who gets it.")}
    )
    key = forms.RegexField(KEY, widget=forms.HiddenInput, initial=new_key)

    def __init__(self, data: Any, viewer: Viewer, clue: Clue) -> None:
        super().__init__(data)
        mine = {} if viewer.is_gm else givers(viewer, clue)
        # Once it is sent, a double click finds that they have it, which is no mistake.
        others = {key: name for key, name in possible_receivers(viewer).items() if data or key not in clue.holders}
        self.is_possible = campaign_access.can_write(viewer) and not clue.public and others and (mine or viewer.is_gm)
        self.fields["to"].choices = others.items()  # type: ignore[attr-defined]
        self.fields["giver"].choices = mine.items()  # type: ignore[attr-defined]
        if len(mine) == 1:
            self.fields["giver"].widget, self.initial["giver"] = forms.HiddenInput(), next(iter(mine))
        elif not mine:
            del self.fields["giver"]

"""The GM's short forms about a character as a whole."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from campaigns.ids import KEY_LENGTH, new_key
from characters.actions.copy import MOST_COPIES
from characters.actions.manage import possible_players
from characters.forms.fields import gender
from characters.models import NAME_LENGTH, Character
from core.edit_forms import EditForm

NPC, PARTY = "npc", "party"


class PlayerForm(forms.Form):
    player = forms.ChoiceField(label=_("Who plays it"), widget=forms.RadioSelect, initial=NPC)

    def __init__(self, *args: Any, viewer: Viewer, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.members = {member.key: member for member in possible_players(viewer)}
        self.fields["player"].choices = [  # type: ignore[attr-defined]
            (NPC, gettext("The GM, as a non-player character")),
            (PARTY, gettext("The GM, as one of the party with no player")),
            *((key, member.name) for key, member in self.members.items()),
        ]

    @staticmethod
    def choice_of(character: Character) -> str:
        return NPC if character.npc else character.player.key if character.player else PARTY

    @property
    def owner(self) -> dict[str, Any]:
        choice = self.cleaned_data["player"]
        return {"npc": choice == NPC, "player": self.members.get(choice)}


class HandOverForm(EditForm, PlayerForm):
    """Who plays a character that already exists."""


class NewCharacterForm(PlayerForm):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, widget=forms.TextInput({"autofocus": True}))

    def __init__(self, *args: Any, viewer: Viewer, **kwargs: Any) -> None:
        super().__init__(*args, viewer=viewer, **kwargs)
        self.fields |= gender(viewer.campaign)
        self.order_fields(["name", "feminine"])


class CopiesForm(forms.Form):
    how_many = forms.IntegerField(
        label=_("How many copies"), min_value=1, max_value=MOST_COPIES, initial=5, help_text=_("Up to 30 at a time.")
    )
    key = forms.SlugField(max_length=KEY_LENGTH, widget=forms.HiddenInput, initial=new_key)

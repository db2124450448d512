from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import pictures
from characters.forms.fields import Text, gender
from characters.models import Character


class TextsForm(forms.Form):
    """What a player writes freely. Each text carries what it said when opened, so that only real changes are saved."""

    portrait = pictures.PortraitField(label=_("Portrait"), required=False)
    no_portrait = forms.BooleanField(label=_("Remove the portrait"), required=False)
    description = Text(_("Description"), help_text=_("What anyone can see. Everyone who knows the character reads it."))
    background = Text(_("Background"), help_text=_("Only for those who may read the sheet."))
    gear = Text(_("Gear"), rows=3, help_text=_("What the character carries. The game master adds weapons and armour."))
    notes = Text(_("Your notes"), help_text=_("For you and the game master. A later player will not get them."))
    gm_notes = Text(_("Game master's notes"), help_text=_("Players and spectators never see these."))

    def __init__(self, *args: Any, character: Character, texts: dict[str, str], **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial = {**texts, "feminine": character.feminine}
        self.fields = gender(character.campaign) | self.fields
        self.order_fields(self.field_order)
        self.fields["portrait"].help_text = pictures.limits()
        if not character.portrait:
            del self.fields["no_portrait"]
        for name, field in list(self.fields.items()):
            if isinstance(field, Text) and name not in texts:
                del self.fields[name]
            field.show_hidden_initial = isinstance(field, Text) or name == "feminine"

    @property
    def changes(self) -> dict[str, Any]:
        """Also of a form with errors: its valid part."""
        changes = {name: self.cleaned_data[name] for name in self.changed_data if name in self.cleaned_data}
        if changes.pop("no_portrait", False):
            changes.setdefault("portrait", "")
        return changes

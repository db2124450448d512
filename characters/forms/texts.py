from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.adapter import adapter_for
from characters.forms.fields import Text, gender
from characters.forms.portrait import PortraitForm, PortraitFormMixin
from characters.models import Character
from core.edit_forms import EditForm


class TextsForm(EditForm):
    """What a player writes freely."""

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
        if "check" in adapter_for(character.campaign).system_of(character.campaign).unlisted:
            self.fields["gear"] = Text(_("The sheet"), rows=10, help_text=_("Traits, gear, whatever your game needs."))
        for name, field in list(self.fields.items()):
            if isinstance(field, Text) and name not in texts:
                del self.fields[name]

    @property
    def changes(self) -> dict[str, Any]:
        """It works on a form with errors too, and returns the valid fields."""
        texts = [name for name in self.data if isinstance(self.fields.get(name), Text)] + ["feminine"]
        return {
            name: self.cleaned_data[name] for name in texts if name in self.changed_data and name in self.cleaned_data
        }


class DescribeForm(PortraitFormMixin, PortraitForm, TextsForm):
    field_order = ["feminine", "portrait", "no_portrait"]

    def __init__(self, *args: Any, character: Character, **options: Any) -> None:
        super().__init__(*args, character=character, **options)
        if not character.portrait:
            del self.fields["no_portrait"]

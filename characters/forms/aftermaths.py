from typing import Any

from django import forms

from characters.models import Character
from characters.rulings import unnamed_of


class NamingForm(forms.Form):
    """A field for each injury, derangement or mark that the rules have left unnamed."""

    def __init__(self, character: Character, data: Any = None) -> None:
        super().__init__(data)
        for name, kind, row in unnamed_of(character):
            most = row._meta.get_field(kind.column).max_length
            self.fields[name] = forms.CharField(
                label=kind.label, help_text=kind.facts(row), max_length=most, required=False
            )

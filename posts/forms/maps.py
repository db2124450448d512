from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns import pictures
from core.edit_forms import EditForm
from posts.actions.maps import Placing, Sketch
from posts.models import Layout, Map
from posts.models.maps import LARGEST_SQUARE, LAYOUT_COLUMNS, MAP_PICTURE_SIDE, SMALLEST_SQUARE, is_lineup
from rules import limits
from rules.grid import METRE, Square


class MapPictureField(pictures.PictureField):
    side = MAP_PICTURE_SIDE


class NewMapForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100, help_text=_("Only you see it."))
    picture = MapPictureField(label=_("Picture"), required=False)
    columns = forms.IntegerField(label=_("Columns"), initial=30, min_value=1, max_value=limits.MAP_SIDE)
    rows = forms.IntegerField(label=_("Rows"), initial=20, min_value=1, max_value=limits.MAP_SIDE)
    metres = forms.DecimalField(
        label=_("Metres a square"),
        initial=1,
        decimal_places=2,
        min_value=Decimal(SMALLEST_SQUARE) / METRE,
        max_value=LARGEST_SQUARE // METRE,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["picture"].help_text = gettext("Leave it out for a blank grid.") + " " + pictures.limits()


class MapNameForm(EditForm, forms.ModelForm[Map]):
    class Meta:
        model = Map
        fields = ["name"]


class SketchForm(forms.ModelForm[Layout]):
    """What the editor's script sends."""

    base: "forms.ModelChoiceField[Layout]" = forms.ModelChoiceField(None, to_field_name="key")
    # As in Map.lineup, with null for those who are taken off.
    tokens = forms.JSONField(required=False)

    class Meta:
        model = Layout
        fields = LAYOUT_COLUMNS

    def __init__(self, *args: Any, map: Map, characters: set[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["base"].queryset = map.layouts.all()  # type: ignore[attr-defined]
        self.characters = characters

    def sketch(self) -> Sketch:
        """Raises ValidationError."""
        unreadable = ValidationError(gettext("The map could not be read. Nothing was saved."))
        if not self.is_valid() or not self.instance.is_whole:
            raise unreadable
        sent = self.cleaned_data["tokens"] or {}
        if not isinstance(sent, dict) or not is_lineup({key: one for key, one in sent.items() if one is not None}):
            raise unreadable
        # A character may have been deleted since the editor was opened.
        tokens = {key: _placing(one) for key, one in sent.items() if key in self.characters}
        if any(one.square not in self.instance.grid for one in tokens.values() if one):
            raise unreadable
        return Sketch(self.cleaned_data["base"], self.instance, tokens)


def _placing(entry: dict[str, Any] | None) -> Placing | None:
    square = Square.named(entry["square"]) if entry else None
    return Placing(square, entry.get("hidden", False)) if entry and square else None

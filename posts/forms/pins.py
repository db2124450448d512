from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns import pictures
from core.edit_forms import EditForm
from posts.forms.public_text import validate_public_text
from posts.models.pins import MAX_NOTE, Pin


class PinForm(EditForm):
    note = forms.CharField(
        label=_("How things stand"),
        help_text=_("A few lines: where they are, what they see, what is urgent. Leave it empty to take it down."),
        max_length=MAX_NOTE,
        required=False,
        validators=[validate_public_text],
        widget=forms.Textarea({"rows": 4}),
    )
    picture = pictures.PictureField(label=_("A picture of the place"), required=False)
    no_picture = forms.BooleanField(label=_("Remove the picture"), required=False)

    def __init__(self, pin: Pin | None, *sent: Any) -> None:
        super().__init__(*sent, initial={"note": pin.note if pin else ""})
        self.fields["picture"].help_text = pictures.limits()
        if not (pin and pin.picture):
            del self.fields["no_picture"]

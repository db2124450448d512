"""Choosing a portrait. A browser sends a chosen file only once, so a form that comes back must bring it along."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns import pictures

CHOSEN = "chosen_portrait"


class PortraitFormMixin(forms.Form):
    """A redrawn portrait is small, so it comes back in a hidden field, and no file waits on the server."""

    chosen_portrait = forms.CharField(widget=forms.HiddenInput, required=False)
    # The name of the form's PortraitField.
    portrait_field = "portrait"

    def full_clean(self) -> None:
        name = self.portrait_field
        if self.data.get(CHOSEN) and name not in self.files:
            self.files = {name: as_upload(self.data[CHOSEN])}  # type: ignore[assignment]
        super().full_clean()
        if not self.is_bound:
            return
        self.cleaned_data.pop(CHOSEN, None)
        portrait = self.cleaned_data.get(name)
        encoded = b64encode(b"".join(portrait.chunks())).decode() if portrait else ""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data[CHOSEN] = encoded  # type: ignore[index]
        if portrait:
            self[name].help_text = format_html(
                '<img class="chosen-portrait" src="data:image/webp;base64,{}" alt=""> {}',
                encoded,
                gettext("You chose this one. It will be saved with the rest."),
            )


def as_upload(chosen: str) -> SimpleUploadedFile:
    return SimpleUploadedFile("portrait.webp", _decoded(chosen))


def _decoded(text: str) -> bytes:
    try:
        return b64decode(text)
    except ValueError:
        return b""


class PortraitForm(forms.Form):
    portrait = pictures.PortraitField(label=_("Portrait"), required=False)
    no_portrait = forms.BooleanField(label=_("Remove the portrait"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["portrait"].help_text = pictures.limits()

    @property
    def portrait_change(self) -> dict[str, Any]:
        if portrait := self.cleaned_data.get("portrait"):
            return {"portrait": portrait}
        return {"portrait": ""} if self.cleaned_data.get("no_portrait") else {}

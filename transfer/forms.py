from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.functional import lazy
from django.utils.translation import gettext as _


def _up_to(megabytes: int) -> str:
    return _("Up to %(limit)s MB.") % {"limit": megabytes}


def _too_large(megabytes: int, has_command: bool) -> str:
    if not has_command:
        return _("That file has more than %(limit)s MB.") % {"limit": megabytes}
    said = _("That file has more than %(limit)s MB. The site's owner can import a larger one from the command line.")
    return said % {"limit": megabytes}


class LimitedFileField(forms.FileField):
    def __init__(self, *, megabytes: int, accept: str, has_command: bool = True, **options: Any) -> None:
        self.most, self.too_large = megabytes * 2**20, lazy(_too_large, str)(megabytes, has_command)
        # The page's script refuses it before it is sent.
        attributes = {"accept": accept, "data-most": self.most, "data-too-large": self.too_large}
        super().__init__(widget=forms.FileInput(attributes), help_text=lazy(_up_to, str)(megabytes), **options)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value.size > self.most:
            raise ValidationError(str(self.too_large))

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.models import NAME_LENGTH
from core.text import capfirst
from transfer.forms import LimitedFileField
from transfer.past_posts.reading import columns, uploads
from transfer.past_posts.reading.sheets import TITLE_LENGTH


class ManyFilesField(LimitedFileField):
    """Cleans to a list."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.widget.allow_multiple_selected = self.widget.attrs["multiple"] = True  # type: ignore[attr-defined]

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        files = [clean_one(one, initial) for one in data or ()]
        if sum(file.size for file in files) > self.most:
            raise ValidationError(str(self.too_large))
        return files


class UploadForm(forms.Form):
    sheet = ManyFilesField(
        label=_("Files, or a zip of them"),
        megabytes=uploads.MAX_UPLOAD_MEGABYTES,
        accept=",".join((".zip", *uploads.TEXTS, *uploads.PICTURES)),
        required=False,
    )
    pasted = forms.CharField(
        label=_("Or paste a thread"),
        help_text=_("Select the thread on the forum's page, with each post's name and date, and copy it."),
        widget=forms.Textarea({"rows": 6, "data-pasted-thread": True}),
        required=False,
    )
    scene = forms.CharField(label=_("The scene for what you paste"), max_length=TITLE_LENGTH, required=False)

    def clean(self) -> None:
        given = [name for name in ("sheet", "pasted") if self.cleaned_data.get(name)]
        if len(given) != 1 and not self.errors:
            raise ValidationError(gettext("Either choose files or paste a thread."))


class LayoutForm(forms.Form):
    """Asks what each column of one file holds."""

    def __init__(self, data: Any, layout: dict[str, Any], given: dict[str, str]) -> None:
        super().__init__(data, initial=given)
        self.titles = {f"column-{at}": column["title"] for at, column in enumerate(layout["columns"])}
        choices = [("", "—"), *((role, capfirst(label)) for role, label in columns.ROLES.items())]
        for name, column in zip(self.titles, layout["columns"], strict=True):
            self.fields[name] = forms.ChoiceField(
                label=column["title"],
                choices=choices,
                initial=column["role"],
                widget=forms.Select({"class": "form-select"}),
            )
            self.fields[name].samples = column["samples"]  # type: ignore[attr-defined]
        self.fields["scene"] = forms.CharField(
            label=gettext("The scene, if no column has it"), max_length=TITLE_LENGTH, required=not self.titles
        )
        if self.titles:
            self.fields["character"] = forms.CharField(
                label=gettext("Who wrote them all, if no column says"), max_length=NAME_LENGTH, required=False
            )

    @property
    def roles(self) -> dict[str, str]:
        return {title: self.cleaned_data[name] for name, title in self.titles.items()}

    def clean(self) -> None:
        if self.errors or not self.titles:
            return
        chosen = list(self.roles.values())
        for role in (*columns.REQUIRED, "time"):
            if chosen.count(role) > 1:
                self.add_error(None, gettext("Only one column can hold “%(role)s”.") % {"role": columns.ROLES[role]})
            elif role != "time" and role not in chosen and not self.cleaned_data.get(role):
                self.add_error(None, gettext("Say where to find “%(role)s”.") % {"role": columns.ROLES[role]})

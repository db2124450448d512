from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from characters.models import NAME_LENGTH
from characters.models.characters import TEXT_LENGTH
from characters.naming import require_free_name
from core.edit_forms import EditForm
from rules.text import fold

CHARACTERS_AT_ONCE = 20


class NoteForm(EditForm):
    text = forms.CharField(
        label=_("Notes"), max_length=TEXT_LENGTH, required=False, widget=forms.Textarea({"rows": 12})
    )


class ExtrasForm(forms.Form):
    lines = forms.CharField(
        label=_("One on each line"),
        help_text=_("A name and, if you like, a colon and your notes. Players meet each when it appears in a post."),
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_lines(self) -> dict[str, str]:
        """The notes, by name."""
        lines = [line.strip().lstrip("-*• ") for line in self.cleaned_data["lines"].splitlines() if line.strip()]
        if len(lines) > CHARACTERS_AT_ONCE:
            raise forms.ValidationError(gettext("Add up to %(limit)s at a time.") % {"limit": CHARACTERS_AT_ONCE})
        found: dict[str, str] = {}
        for line in lines:
            name, _colon, notes = (part.strip() for part in line.partition(":"))
            try:
                forms.CharField(max_length=NAME_LENGTH).clean(name)
                NoteForm.base_fields["text"].clean(notes)
                if fold(name) in map(fold, found):
                    raise forms.ValidationError(gettext("It is on two lines."))
                found[require_free_name(self.campaign, name)] = notes
            except forms.ValidationError as error:
                raise forms.ValidationError(f"{line[:NAME_LENGTH]}: {error.messages[0]}") from None
        return found

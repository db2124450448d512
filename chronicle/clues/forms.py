from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.audiences import GM_ALONE
from campaigns.ids import new_key
from chronicle.models import MAX_TITLE, Page
from chronicle.pages.actions import PageInput
from chronicle.pages.attachments import PdfField
from posts.forms.composer import KEY, TextField


class NewClueForm(forms.Form):
    """The short way to a page that only the GM reads until it is given. One with a PDF is a handout."""

    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    text = TextField()
    pdf = PdfField()
    key = forms.RegexField(KEY, widget=forms.HiddenInput, initial=new_key)

    def __init__(self, data: Any, files: Any) -> None:
        super().__init__(data, files, auto_id="clue_%s")
        self.fields["text"].widget, self.fields["text"].label = forms.Textarea({"rows": 3}), gettext("Text")

    def wanted(self) -> PageInput:
        data = self.cleaned_data
        kind = Page.Kind.HANDOUT if data["pdf"] else Page.Kind.CLUE
        return PageInput(data["title"], data["text"], kind, GM_ALONE, pdf=data["pdf"])

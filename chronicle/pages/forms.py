import json
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from campaigns.audiences import GM_ALONE, Readers
from campaigns.ids import KEY_LENGTH
from campaigns.pictures import PictureField
from characters.roster import Roster
from chronicle.models import MAX_TITLE, Page
from chronicle.pages.actions import PageInput
from chronicle.pages.attachments import PdfField
from chronicle.pages.names import Names, as_names, names_in_use, text_using
from core.edit_forms import EditForm
from posts.forms.composer import TextField
from rules.tags.pieces import quote_if_needed


class PageForm(EditForm):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    kind = forms.ChoiceField(label=_("Section"), choices=Page.Kind.choices)
    text = TextField()
    # The view handles this upload itself, so that the picture is stored even if other fields have errors.
    picture = PictureField(
        label=_("Add a picture"),
        help_text=_("It goes at the end of the text. Preview first to move it elsewhere."),
        required=False,
    )
    pdf = PdfField()
    drop_pdf = forms.BooleanField(label=_("Remove its PDF"), required=False)
    who = forms.ChoiceField(
        label=_("Who reads it"),
        widget=forms.RadioSelect,
        choices=[
            ("all", _("Everyone who reads the campaign")),
            ("some", _("Only those ticked below: nobody else knows that it exists")),
            ("gm", _("Only the GM, and whoever is given it")),
        ],
    )
    characters = forms.MultipleChoiceField(label=_("Characters"), widget=forms.CheckboxSelectMultiple, required=False)
    key = forms.RegexField(rf"^[a-z0-9]{{{KEY_LENGTH}}}\Z", widget=forms.HiddenInput)
    # What each name meant when the editor was opened.
    names = forms.CharField(widget=forms.HiddenInput, required=False)

    # Words written for some readers must not reach others unawares.
    together = [("text", "who", "characters")]

    def __init__(self, data: Any, viewer: Viewer, page: Page, files: Any = None) -> None:
        readers = page.audience.characters if page.audience else None
        self.names_used = names_in_use(viewer, _read_names(data.get("names", "")) if data else {})
        initial = {"title": page.title, "kind": page.kind, "key": page.key, "names": json.dumps(self.names_used)}
        initial["text"] = text_using(page, self.names_used) if page.pk else ""
        who = "all" if readers is None else "some" if readers else "gm"
        super().__init__(data, files, initial=initial | {"who": who, "characters": readers or []})
        self.is_new = page.pk is None
        if not page.pdf:
            del self.fields["drop_pdf"]
        text = self.fields["text"]
        text.widget, text.label = forms.Textarea(attrs={"rows": 16}), gettext("Text")
        text.help_text = gettext(
            "Written like a post, with private passages too: [private=Ana]…[/private]. Tags are shown, not rolled."
        )
        self.fields["characters"].choices = [  # type: ignore[attr-defined]
            (person.key, person.name)
            for person in Roster.of(viewer).people.values()
            if (person.approved and not person.npc) or person.key in (readers or ())
        ]

    @property
    def addressees(self) -> list[tuple[str, str]]:
        """Each name, and how a private passage writes it."""
        offered = dict(self.fields["characters"].choices)  # type: ignore[attr-defined]
        written = {key: name for name, key in self.names_used.items() if key in offered}
        return [(name, quote_if_needed(written[key])) for key, name in offered.items() if key in written]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("who") == "some" and not data.get("characters"):
            self.add_error("characters", gettext("Tick who reads it, or choose “Only the GM”."))
        # Ticking names and forgetting the choice above them must not publish a secret.
        if data.get("who") == "all" and data.get("characters"):
            self.add_error("who", gettext("Some characters are ticked. Untick them, or choose “Only those ticked”."))

    def wanted(self) -> PageInput:
        data = self.cleaned_data
        readers = {"all": None, "some": Readers(frozenset(data["characters"])), "gm": GM_ALONE}[data["who"]]
        return PageInput(
            data["title"],
            data["text"],
            data["kind"],
            readers,
            self.names_used,
            data["pdf"],
            data.get("drop_pdf", False),
        )


def _read_names(text: str) -> Names:
    try:
        return as_names(json.loads(text))
    except (ValueError, RecursionError):
        return {}

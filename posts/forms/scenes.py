from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from characters.models import Status
from characters.roster import Roster
from core.edit_forms import EditForm
from posts.actions.scenes import Casting
from posts.models import Chapter, Scene


class SceneForm(EditForm, forms.ModelForm[Scene]):
    in_chapter: "forms.ModelChoiceField[Chapter]" = forms.ModelChoiceField(
        None, label=_("Chapter"), empty_label=_("No chapter"), to_field_name="key", required=False
    )
    who = forms.ChoiceField(
        label=_("Who is in it"),
        widget=forms.RadioSelect,
        initial="party",
        choices=[
            ("party", _("Every player character, and those who join later")),
            ("some", _("Those ticked below; the rest of the table reads along")),
            ("private", _("Only those ticked below: nobody else knows that it exists")),
        ],
    )
    characters = forms.MultipleChoiceField(label=_("Cast"), widget=forms.CheckboxSelectMultiple, required=False)
    from_the_start = forms.BooleanField(
        label=_("Its whole cast reads it from the start"),
        help_text=_("Otherwise, someone added to a private scene reads only what is posted from then on."),
        required=False,
    )
    flashback = forms.BooleanField(
        label=_("It is a flashback"),
        help_text=_("Anyone may act in it, even the dead. Checks ignore today's wounds, and no sheet changes."),
        required=False,
    )

    together = [("who", "characters")]

    class Meta:
        model = Scene
        fields = ["title", "summary"]
        widgets = {"summary": forms.Textarea(attrs={"rows": 2})}

    def __init__(self, *args: Any, viewer: Viewer, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.is_new = self.instance.pk is None
        people = [person for person in Roster.of(viewer).people.values() if person.status == Status.ACTIVE]
        self.fields["characters"].choices = [  # type: ignore[attr-defined]
            (person.key, gettext("%(name)s (NPC)") % {"name": person.name} if person.npc else person.name)
            for person in sorted(people, key=lambda person: person.npc)
        ]
        if not people:
            del self.fields["characters"]
        if self.instance.private:
            self.fields["who"].help_text = _("If it stops being private, everyone reads all that was written in it.")
        else:
            del self.fields["from_the_start"]
        if chapters := viewer.campaign.chapters.all():
            # A new scene follows the last open one. After a private one, it could give a chapter away.
            model = self.instance if self.instance.pk else viewer.campaign.scenes.filter(audience=None).last()
            self.fields["in_chapter"].queryset = chapters  # type: ignore[attr-defined]
            self.initial["in_chapter"] = model.chapter if model else None
        else:
            del self.fields["in_chapter"]

    def casting(self) -> Casting:
        data = self.cleaned_data
        whole_party, private = data["who"] == "party", data["who"] == "private"
        from_the_start = data.get("from_the_start", False)
        return Casting(data.get("characters", ()), whole_party, private, from_the_start, data["flashback"])

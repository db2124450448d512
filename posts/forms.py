from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from characters.models import Status
from characters.roster import Roster
from posts.actions.scenes import Casting
from posts.models import Scene


class SceneForm(forms.ModelForm[Scene]):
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

    class Meta:
        model = Scene
        fields = ["title", "summary"]
        widgets = {"summary": forms.Textarea(attrs={"rows": 2})}

    def __init__(self, *args: Any, viewer: Viewer, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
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

    def casting(self) -> Casting:
        data = self.cleaned_data
        whole_party, private = data["who"] == "party", data["who"] == "private"
        from_the_start = data.get("from_the_start", False)
        return Casting(data.get("characters", ()), whole_party, private, from_the_start, data["flashback"])

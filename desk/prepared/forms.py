from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from campaigns.pictures import PictureField
from characters.models import Status
from characters.roster import Roster
from core.edit_forms import EditForm
from desk.models import MAX_NAME, PlannedScene, PreparedPost
from posts.forms.composer import KEY, TextField
from posts.forms.scenes import SceneForm
from posts.models import Scene, Voice

# The choice of scene that the form's own fields describe.
NEW = "new"
PLANNED_FIELDS = ("title", "chapter", "summary", "who", "characters", "flashback")


class PreparedForm(EditForm):
    name = forms.CharField(
        label=_("Name of the draft"), help_text=_("Only GMs see it."), max_length=MAX_NAME, required=False
    )
    where = forms.ChoiceField(label=_("Scene"))

    title = forms.CharField(label=_("Title"), max_length=MAX_NAME, required=False)
    chapter = forms.CharField(
        label=_("Chapter"), help_text=_("A new title starts a chapter."), max_length=MAX_NAME, required=False
    )
    summary = SceneForm.base_fields["summary"]
    who = SceneForm.base_fields["who"]
    characters = SceneForm.base_fields["characters"]
    flashback = SceneForm.base_fields["flashback"]

    # This id and the text's are those that the roll builder looks for.
    voice = forms.ChoiceField(label=_("Write as"), widget=forms.Select({"id": "voice"}))
    map = forms.ChoiceField(
        label=_("Map"), help_text=_("It is laid out with the post, with the tokens placed on it."), required=False
    )
    text = TextField()
    # The view handles this upload itself, so that the picture is stored even if other fields have errors.
    picture = PictureField(label=_("Add a picture"), help_text=_("It goes at the end of the text."), required=False)
    private = forms.BooleanField(label=_("Only the GM and those ticked"), required=False)
    to = forms.MultipleChoiceField(label=_("Addressees"), widget=forms.CheckboxSelectMultiple, required=False)
    publish_at = forms.DateTimeField(
        label=_("Publish it at"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        required=False,
    )
    key = forms.RegexField(KEY, widget=forms.HiddenInput)
    # The marks of the doubts that the page showed.
    doubts = forms.CharField(widget=forms.HiddenInput, required=False)

    # Words written for some readers must not reach others unawares.
    together = [("text", "private", "to", "where", "who", "characters")]

    def __init__(self, data: Any, viewer: Viewer, prepared: PreparedPost) -> None:
        campaign, own = viewer.campaign, prepared.planned
        self.prepared, self.is_new = prepared, prepared.pk is None
        planned = own or PlannedScene(chapter=str(campaign.chapters.last() or ""))
        initial = {name: getattr(planned, name) for name in PLANNED_FIELDS}
        initial |= {name: getattr(prepared, name) for name in ("name", "voice", "text", "publish_at", "key")}
        initial |= {"where": prepared.scene.key if prepared.scene else NEW, "map": prepared.map and prepared.map.key}
        super().__init__(data, initial=initial | {"private": prepared.to is not None, "to": prepared.to or []})

        self.planned = {one.key: one for one in campaign.planned_scenes.all() if one != own}
        self.scenes = {one.key: one for one in campaign.scenes.reverse()}
        self.maps = {one.key: one for one in campaign.maps.all() if not one.retired or one == prepared.map}
        self._offer_choices(viewer)
        text = self.fields["text"]
        text.widget, text.label = forms.Textarea({"rows": 12, "id": "text"}), gettext("Text")
        text.help_text = gettext("Its tags are rolled when it is published, and not before.")
        self.fields["publish_at"].help_text = gettext("In your time zone, %(zone)s. Left empty, it waits for you.") % {
            "zone": timezone.get_current_timezone_name()
        }

    def _offer_choices(self, viewer: Viewer) -> None:
        prepared, scenes = self.prepared, self.scenes.items()
        # Someone who has retired since stays on the form, so that saving it changes no readers unasked.
        named = {prepared.voice, *(prepared.to or ()), *(prepared.planned.characters if prepared.planned else ())}
        people = [one for one in Roster.of(viewer).people.values() if one.status == Status.ACTIVE or one.key in named]
        party = [(one.key, one.name) for one in people if not one.npc]
        npcs = [(one.key, one.name) for one in people if one.npc]
        own = (NEW, str(prepared.planned or gettext("A new scene")))
        groups = {
            gettext("Not open yet"): [own, *((key, str(one)) for key, one in self.planned.items())],
            gettext("Open scenes"): [(key, str(one)) for key, one in scenes if not one.closed],
            gettext("Closed scenes, which it reopens"): [(key, str(one)) for key, one in scenes if one.closed],
        }
        voices = [(Voice.NARRATOR, gettext("Narrator")), *npcs, *party]
        choices: dict[str, Any] = {
            "where": [group for group in groups.items() if group[1]],
            "characters": [*party, *((key, gettext("%(name)s (NPC)") % {"name": name}) for key, name in npcs)],
            "voice": [*voices, (Voice.ONESELF, gettext("Myself (%(name)s)") % {"name": viewer.user})],
            "map": [("", gettext("No map")), *((key, one.name) for key, one in self.maps.items())],
            "to": [*party, *(npc for npc in npcs if npc[0] in (prepared.to or ()))],
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]

    def clean_publish_at(self) -> datetime | None:
        when: datetime | None = self.cleaned_data["publish_at"]
        if when and when != self.prepared.publish_at and when <= timezone.now() and "publish" not in self.data:
            raise forms.ValidationError(gettext("That time has passed. Choose a later one, or publish it now."))
        return when

    def clean(self) -> None:
        if self.cleaned_data.get("where") == NEW and self.cleaned_data.get("title") == "":
            self.add_error("title", gettext("Give the new scene a title."))

    def wanted(self) -> PreparedPost:
        """The prepared post with these changes, not yet saved."""
        data, prepared = self.cleaned_data, self.prepared
        for name in ("name", "voice", "text", "publish_at"):
            setattr(prepared, name, data[name])
        # Ticking anyone makes it private, so a forgotten box never publishes a secret.
        prepared.to = sorted(data["to"]) if data["to"] or data["private"] else None
        prepared.map = self.maps.get(data["map"])
        scene: Scene | None = self.scenes.get(data["where"])
        if data["where"] == NEW:
            planned = prepared.planned or PlannedScene()
            for name in PLANNED_FIELDS:
                setattr(planned, name, data[name])
        prepared.scene, prepared.planned = scene, planned if data["where"] == NEW else self.planned.get(data["where"])
        return prepared

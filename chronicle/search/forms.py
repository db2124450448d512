from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from chronicle import access
from chronicle.filters import DayField
from chronicle.reading.book import voice_choices, voice_filter
from posts.forms.pace import midnight


class Filters(forms.Form):
    """With no viewer the search spans the user's campaigns, so it has no filter by character or scene."""

    character = forms.ChoiceField(label=_("Character"), required=False)
    scene = forms.ChoiceField(label=_("Scene"), required=False)
    since = DayField(label=_("From this day"))
    until = DayField(label=_("To this day"))

    def __init__(self, data: Any, viewer: Viewer | None) -> None:
        super().__init__(data)
        self.viewer = viewer
        if viewer is None:
            del self.fields["character"], self.fields["scene"]
            return
        scenes = [(scene.key, str(scene)) for scene in access.scenes(viewer)]
        self.fields["character"].choices = voice_choices(viewer)  # type: ignore[attr-defined]
        self.fields["scene"].choices = [("", gettext("Every scene")), *scenes]  # type: ignore[attr-defined]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", gettext("The last day comes before the first."))

    def conditions(self) -> dict[str, object]:
        data = self.cleaned_data
        only: dict[str, object] = {}
        if self.viewer:
            only |= voice_filter(self.viewer, data["character"])
            if data["scene"]:
                only["scene"] = next(scene for scene in access.scenes(self.viewer) if scene.key == data["scene"])
        if data["since"]:
            only["created_at__gte"] = midnight(data["since"])
        if data["until"]:
            only["created_at__lt"] = midnight(data["until"] + timedelta(days=1))
        return only

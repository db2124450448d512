from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.access import Viewer
from chronicle import access
from chronicle.filters import DayField
from chronicle.models import MAX_BOOKMARK_NOTE, MAX_TITLE
from core.edit_forms import EditForm
from posts.models import Chapter, Scene

MAX_RECAP = 20_000


class JumpForm(forms.Form):
    page = forms.IntegerField(label=_("Page"), required=False, min_value=1)
    day = DayField(label=_("Day"))


class BookmarkForm(EditForm):
    note = forms.CharField(
        label=_("Note"), help_text=_("Optional. Nobody else sees it."), required=False, max_length=MAX_BOOKMARK_NOTE
    )


class ChapterForm(EditForm):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    scenes = forms.MultipleChoiceField(
        label=_("Scenes"),
        help_text=_("They are put together in the list. Whoever reads none of them does not know of the chapter."),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    text = forms.CharField(
        label=_("Recap"),
        help_text=_("Optional: the story so far. It opens the chapter, for everyone who reads any of its scenes."),
        widget=forms.Textarea(attrs={"rows": 6}),
        required=False,
        max_length=MAX_RECAP,
    )

    def __init__(self, data: Any, viewer: Viewer, chapter: Chapter) -> None:
        self.story = access.story(viewer)
        mine = [scene.key for scene in self.story if scene.chapter == chapter]
        super().__init__(data, initial={"title": chapter.title, "text": chapter.recap, "scenes": mine})
        elsewhere = gettext("%(scene)s (now in “%(chapter)s”)")
        self.fields["scenes"].choices = [  # type: ignore[attr-defined]
            (
                scene.key,
                scene.title
                if scene.chapter in (None, chapter)
                else elsewhere % {"scene": scene, "chapter": scene.chapter},
            )
            for scene in self.story
        ]

    def ticked(self) -> list[Scene]:
        return [scene for scene in self.story if scene.key in self.cleaned_data["scenes"]]

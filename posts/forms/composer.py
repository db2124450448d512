"""The form in which a post is written, and how its mistakes are shown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.ids import KEY_LENGTH, new_key
from characters.roster import Roster
from posts import access
from posts.models import Scene, Voice
from posts.wording import Wording
from posts.writing.asides import may_be_text
from posts.writing.draft import Writing
from posts.writing.respelling import meant
from posts.writing.resuming import addressable
from rules.refusals import Refusal

# Characters of the text shown on each side of a mistake.
CONTEXT = 40
KEY = re.compile(rf"^[a-z0-9]{{{KEY_LENGTH}}}\Z")


class TextField(forms.CharField):
    """Accepts any text. `publish` validates it, and can say where each mistake is."""

    def __init__(self) -> None:
        super().__init__(required=False, strip=False)
        self.validators = []

    def to_python(self, value: Any) -> str:
        # One character for each line break, as in the browser, so that a mistake's position is the same on both sides.
        return (value or "").replace("\r\n", "\n").replace("\0", "")


class PostForm(forms.Form):
    text = TextField()
    voice = forms.SlugField(max_length=KEY_LENGTH)
    key = forms.RegexField(KEY)
    revision = forms.RegexField(KEY, required=False)
    follows = forms.CharField(required=False)
    base = forms.CharField(required=False)
    previewed = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    private = forms.BooleanField(required=False)
    to = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    next = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    round = forms.IntegerField(required=False)
    seen = forms.SlugField(required=False)
    confirmed = forms.BooleanField(required=False)

    def writing(self) -> Writing:
        """Ticking anyone makes it private, so a forgotten box never publishes a secret."""
        self.is_valid()
        data = self.cleaned_data
        to = frozenset(data.get("to") or ())
        return Writing(
            data["text"],
            data.get("voice", ""),
            frozenset(filter(KEY.match, to)) if to or data.get("private") else None,
            data.get("key") or new_key(),
            data.get("round"),
            data.get("seen") if "seen" in self.data else None,
            data.get("confirmed", False),
            data.get("revision") or new_key(),
            tuple(data.get("follows", "").split()) if "follows" in self.data else None,
            next=frozenset(filter(KEY.match, data.get("next") or ())),
            base=data.get("base", ""),
            previewed=frozenset(data.get("previewed") or ()),
        )


def voice_choices(viewer: Viewer, scene: Scene) -> list[tuple[str, str]]:
    roster = Roster.of(viewer)
    names = {Voice.NARRATOR.value: _("Narrator"), Voice.ONESELF.value: _("Myself (%(name)s)") % {"name": viewer.user}}
    return [(voice, names.get(voice) or roster.people[voice].name) for voice in access.voices(viewer, scene)]


def addressee_choices(viewer: Viewer, scene: Scene) -> list[tuple[str, str]]:
    return [(key, Roster.of(viewer).people[key].name) for key in addressable(viewer, scene)]


@dataclass(frozen=True)
class Mistake:
    message: str
    span: tuple[int, int] | None = None
    before: str = ""
    place: str = ""
    after: str = ""
    # A backslash before its bracket would make it plain text.
    may_be_text: bool = False
    # The name that a typo stands for.
    meant: str = ""


def mistakes_in(text: str, refusals: Sequence[Refusal], wording: Wording) -> list[Mistake]:
    return [_mistake(text, refusal, wording) for refusal in refusals]


def _mistake(text: str, refusal: Refusal, wording: Wording) -> Mistake:
    if not refusal.span:
        return Mistake(wording.refusal(refusal))
    start, end = refusal.span
    place = text[start:end]
    before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    return Mistake(
        wording.refusal(refusal),
        refusal.span,
        ("…" if start > CONTEXT else "") + before,
        place if len(place) <= 4 * CONTEXT else f"{place[: 4 * CONTEXT]}…",
        after + ("…" if len(text) > end + CONTEXT else ""),
        may_be_text=may_be_text(text, refusal),
        meant=meant(text, refusal),
    )

"""What the composer's template needs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpRequest

from campaigns.access import Viewer
from characters.roster import Roster
from posts import composer
from posts.models import Fight, Post, Scene
from posts.wording import Wording
from posts.writing.draft import Writing
from rules.refusals import Refusal

HELD = "held_text"


def current_round(scene: Scene) -> int:
    return Fight.objects.filter(scene=scene).values_list("round", flat=True).first() or 0


def hold(request: HttpRequest, scene_key: str, writing: Writing) -> None:
    """Keep a text for the next time that this visitor opens the scene, even if they must sign in first."""
    to = None if writing.to is None else sorted(writing.to)
    request.session[HELD] = {**request.session.get(HELD, {}), scene_key: [writing.text, writing.voice, to]}


def _held(request: HttpRequest, scene: Scene) -> Writing | None:
    held = request.session.get(HELD, {})
    if scene.key not in held:
        return None
    text, voice, to = held.pop(scene.key)
    request.session.modified = True
    return Writing(text, voice, None if to is None else frozenset(to))


def composer_context(
    request: HttpRequest,
    viewer: Viewer,
    scene: Scene,
    last: Post | None,
    writing: Writing | None = None,
    mistakes: Sequence[Refusal] = (),
    doubts: Sequence[Refusal] = (),
) -> dict[str, Any]:
    voices = composer.voice_choices(viewer, scene)
    writing = writing or _held(request, scene) or Writing("", voices[0][0])
    wording = Wording(Roster.of(viewer))
    return {
        "writing": replace(writing, round=current_round(scene), seen=last.key if last else ""),
        "voices": voices,
        "addressees": composer.addressee_choices(viewer, scene),
        "mistakes": composer.mistakes_in(writing.text, mistakes, wording),
        "doubts": composer.mistakes_in(writing.text, doubts, wording),
    }

"""The GM's private notes. A character's are the same as those on its sheet."""

from dataclasses import dataclass

from django.http import Http404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from characters.actions.texts import write_texts
from characters.models import Character, Status
from desk.models import PlannedScene, SceneNote
from posts.models import Scene

Subject = Scene | PlannedScene | Character


@dataclass(frozen=True)
class Note:
    subject: Subject
    text: str


def notes(viewer: Viewer) -> list[Note]:
    """One for everything that can have notes, empty or not: the latest scenes first, then the characters."""
    campaign_access.require_gm(viewer)
    campaign = viewer.campaign
    of_scenes = dict(SceneNote.objects.filter(scene__campaign=campaign).values_list("scene", "text"))
    characters = campaign.characters.filter(status__in=(Status.ACTIVE, Status.RETIRED)).order_by("npc", "name")
    return [
        *(Note(planned, planned.notes) for planned in campaign.planned_scenes.all()),
        *(Note(scene, of_scenes.get(scene.pk, "")) for scene in campaign.scenes.reverse()),
        *(Note(one, one.gm_notes) for one in characters.defer("description", "background", "gear")),
    ]


def note_or_404(viewer: Viewer, key: str) -> Note:
    if found := next((one for one in notes(viewer) if one.subject.key == key), None):
        return found
    raise Http404


def write_note(viewer: Viewer, subject: Subject, text: str) -> None:
    campaign_access.require_gm(viewer)
    if isinstance(subject, Character):
        write_texts(viewer, subject, gm_notes=text)
    elif isinstance(subject, PlannedScene):
        PlannedScene.objects.filter(pk=subject.pk).update(notes=text)
    elif text:
        SceneNote.objects.update_or_create(scene=subject, defaults={"text": text})
    else:
        SceneNote.objects.filter(scene=subject).delete()

from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.http import Http404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from characters import access
from characters.models import Character, PlayerNotes


@transaction.atomic
def write_texts(viewer: Viewer, character: Character, **changes: Any) -> None:
    """Change the portrait, the gender and the free texts, which are not game state and have no history."""
    member = campaign_access.require_member(viewer)
    allowed = {"portrait", "feminine", *access.texts(viewer, character)}
    if not access.can_describe(viewer, character) or changes.keys() - allowed:
        raise Http404
    if "notes" in changes:
        PlayerNotes.objects.update_or_create(character=character, by=member, defaults={"text": changes.pop("notes")})
    if "portrait" in changes:
        forget_portrait(character)
    for name, value in changes.items():
        setattr(character, name, value)
    character.save()
    viewer.memo.clear()


def forget_portrait(character: Character) -> None:
    """Delete its file once the change has committed, unless a copy of the character uses it too."""
    name = character.portrait.name

    def delete() -> None:
        if name and not Character.objects.filter(portrait=name).exists():
            default_storage.delete(name)

    transaction.on_commit(delete)

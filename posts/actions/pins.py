from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from campaigns.access import Viewer
from campaigns.actions import lock_as_gm
from posts.models import Pin, Scene


@transaction.atomic
def pin(viewer: Viewer, scene: Scene, note: str, picture: "File[Any] | None" = None, no_picture: bool = False) -> None:
    """`picture` has been redrawn already. Without one the old picture stays, unless `no_picture` is set."""
    lock_as_gm(viewer)
    pinned = Pin.objects.get_or_create(scene=scene)[0]
    if picture or no_picture:
        if old := pinned.picture.name:
            transaction.on_commit(lambda: default_storage.delete(old))
        pinned.picture = picture or ""
    pinned.note = note
    if note or pinned.picture:
        pinned.save()
    else:
        pinned.delete()

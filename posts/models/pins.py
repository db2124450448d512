from pathlib import PurePosixPath
from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from posts.models.scenes import Scene

MAX_NOTE = 1000


class Pin(models.Model):
    """The GM's note and picture of how things stand, for everyone who reads the scene."""

    scene = models.OneToOneField(Scene, models.CASCADE, primary_key=True, related_name="+")
    note = models.TextField(max_length=MAX_NOTE, blank=True)
    picture = models.FileField(upload_to="pictures", blank=True)

    def __str__(self) -> str:
        return self.note

    @property
    def stem(self) -> str:
        """It ends the picture's address, so that a new picture is never taken from a browser's cache."""
        return PurePosixPath(self.picture.name or "").stem


@receiver(post_delete, sender=Pin)
def _delete_file(instance: Pin, **kwargs: Any) -> None:
    transaction.on_commit(lambda: instance.picture.delete(save=False))

"""Where a GM's file waits between its upload and their yes. Each has one at a time."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone

from campaigns.models import Member

FOLDER = "moving-in"
KEPT_FOR = timedelta(days=1)


def keep(gm: Member, upload: "File[Any]") -> None:
    sweep()
    forget(gm)
    default_storage.save(f"{FOLDER}/{gm.key}", upload)


def kept(gm: Member) -> bytes | None:
    try:
        with default_storage.open(f"{FOLDER}/{gm.key}") as file:
            return bytes(file.read())
    except FileNotFoundError:
        return None


def forget(gm: Member) -> None:
    default_storage.delete(f"{FOLDER}/{gm.key}")


def sweep() -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(FOLDER)[1]:
            if default_storage.get_modified_time(f"{FOLDER}/{name}") < timezone.now() - KEPT_FOR:
                default_storage.delete(f"{FOLDER}/{name}")

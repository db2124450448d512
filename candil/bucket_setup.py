"""Starting a site that keeps its files in a bucket."""

from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.management import CommandError

from campaigns.ids import new_key
from core import files
from jobs.models import files_folder

COPIED = "copied-to-bucket"


def check() -> None:
    """So that a wrong address or key is found by whoever starts the site, and not by a player."""
    bucket, folder = files.shared(), files_folder() / new_key()
    try:
        bucket.save(folder / "check", ContentFile(b"Candil"))
        bucket.open(folder / "check").close()
        for file in list(bucket.under(folder)):
            bucket.delete(file.path)
    except OSError as error:
        raise CommandError(f"cannot keep files in the bucket. Check CANDIL_STORAGE_URL: {error}") from error


def copy_data_folder() -> int:
    """Copy the files from before the site had a bucket, and return how many. They also stay where they are.

    It is done once, or pictures that are deleted later would come back.
    """
    if (done := settings.DATA_DIR / COPIED).exists():
        return 0
    bucket, count = files.shared(), 0
    try:
        for folder in (Path(settings.MEDIA_ROOT), files_folder()):
            local = list(files.Disk().under(folder))
            there = {file.path: file.size for file in bucket.under(folder)} if local else {}
            for file in (one for one in local if there.get(one.path) != one.size):
                with file.path.open("rb") as content:
                    bucket.save(file.path, File(content))
                count += 1
    except OSError as error:
        raise CommandError(f"cannot copy the site's files to the bucket: {error}. Start again to go on.") from error
    done.touch()
    return count

"""The files that every process of a site must see: uploads, jobs' files and backups.

Each is known by its path in the data folder. A site with a bucket keeps it there instead, under the same name.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any, Protocol

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage
from django.http import FileResponse
from django.utils.module_loading import import_string


class BucketError(OSError):
    """The bucket does not answer, or refuses."""


@dataclass(frozen=True)
class StoredFile:
    path: Path
    size: int
    modified: datetime


class Files(Protocol):
    """Each method may raise OSError, and those that read a missing file raise FileNotFoundError."""

    def save(self, path: Path, content: "File[Any]") -> None: ...

    def publish(self, path: Path) -> None:
        """Take in a file that was written at this path on this machine."""

    def open(self, path: Path) -> IO[bytes]: ...

    def download(self, path: Path, name: str, content_type: str) -> FileResponse: ...

    def exists(self, path: Path) -> bool: ...

    def under(self, folder: Path) -> Iterator[StoredFile]:
        """The files in this folder, at any depth."""

    def delete(self, path: Path) -> None: ...

    def delete_folder(self, folder: Path) -> None:
        """As much of it as can be deleted just now."""


class Disk:
    def save(self, path: Path, content: "File[Any]") -> None:
        storage = FileSystemStorage(path.parent, file_permissions_mode=0o600, directory_permissions_mode=0o700)
        storage.save(path.name, content)

    def publish(self, path: Path) -> None:
        """It is in its place already."""

    def open(self, path: Path) -> IO[bytes]:
        return path.open("rb")

    def download(self, path: Path, name: str, content_type: str) -> FileResponse:
        return FileResponse(path.open("rb"), as_attachment=True, filename=name, content_type=content_type)

    def exists(self, path: Path) -> bool:
        return path.exists()

    def under(self, folder: Path) -> Iterator[StoredFile]:
        for path in sorted(Path(parent, name) for parent, _folders, names in os.walk(folder) for name in names):
            # Another process may be deleting it.
            with suppress(FileNotFoundError):
                stat = path.stat()
                yield StoredFile(path, stat.st_size, datetime.fromtimestamp(stat.st_mtime, UTC))

    def delete(self, path: Path) -> None:
        path.unlink(missing_ok=True)

    def delete_folder(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)


def shared() -> Files:
    # Imported by name, since it needs the extra `s3`.
    files: Files = import_string("core.bucket.Bucket")() if settings.BUCKET else Disk()
    return files


def describe(path: Path) -> str:
    """Where a shared file is, for a message."""
    if settings.BUCKET and path.is_relative_to(settings.DATA_DIR):
        return f"{path.relative_to(settings.DATA_DIR).as_posix()}, in the bucket"
    return str(path)

import json
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.utils import timezone
from filelock import FileLock

from candil.backups import databases, schema
from candil.environment import KEY_FILE
from core import files
from jobs import locks

FORMAT = 1
MANIFEST = "candil-backup.json"
UPLOADS = "uploads"
FOLDER = "backups"
SCRATCH = ".saving-"
ABANDONED_AFTER_SECONDS = 24 * 3600


def usual_folder() -> Path:
    folder: Path = settings.DATA_DIR / FOLDER
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def unused_name(folder: Path, stem: str) -> Path:
    stem = f"{stem}-{timezone.localtime():%Y-%m-%d-%H%M%S}"
    while (path := folder / f"{stem}.zip").exists():
        stem += "b"
    return path


@contextmanager
def lock(*, wait: bool = True) -> Iterator[None]:
    """A site makes one backup at a time. The thread that has the lock may take it again.

    Without `wait`, it may raise filelock's Timeout, or LockTaken.
    """
    here = FileLock(settings.DATA_DIR / "backup.lock", is_singleton=True)
    with here.acquire(blocking=wait), locks.across_machines("backup", wait=wait):
        yield


def _own_scratch() -> str:
    return f"{SCRATCH}{settings.SITE_MARK}-"


def sweep(folder: Path) -> None:
    """Remove what a killed backup left. In a folder that the owner named, another site may be saving just now."""
    with lock():
        for scratch in folder.glob(f"{SCRATCH}*"):
            ours = folder == settings.DATA_DIR / FOLDER or scratch.name.startswith(_own_scratch())
            with suppress(OSError):
                if ours or time.time() - scratch.stat().st_mtime > ABANDONED_AFTER_SECONDS:
                    shutil.rmtree(scratch)


def save(path: Path, *, uploads: bool = True) -> None:
    """The file appears whole or not at all, and only its owner may read it."""
    with lock():
        sweep(path.parent)
        _save(path, uploads=uploads)


def keep(path: Path, *, uploads: bool = True) -> int:
    """Save a backup in the usual folder, where every machine of the site finds it. Returns its size."""
    with lock():
        save(path, uploads=uploads)
        size = path.stat().st_size
        files.shared().publish(path)
    return size


def _save(path: Path, *, uploads: bool) -> None:
    database = databases.in_use()
    manifest = {
        "format": FORMAT,
        "candil": version("candil"),
        "made": timezone.now().isoformat(timespec="seconds"),
        "database": database.name,
        "migrations": sorted(schema.applied()),
        "uploads": uploads,
    }
    with tempfile.TemporaryDirectory(prefix=_own_scratch(), dir=path.parent) as scratch:
        copy, draft = Path(scratch, database.file), Path(scratch, "backup.zip")
        database.copy_to(copy)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as backup:
                backup.writestr(MANIFEST, json.dumps(manifest, indent=1))
                backup.write(copy, database.file)
                if settings.BUCKET:
                    backup.writestr(KEY_FILE, settings.SECRET_KEY)
                elif (key := settings.DATA_DIR / KEY_FILE).exists():
                    backup.write(key, KEY_FILE)
                if uploads:
                    _add_uploads(backup)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)


def uploaded_files() -> list[files.StoredFile]:
    return list(files.shared().under(Path(settings.MEDIA_ROOT)))


def _add_uploads(backup: ZipFile) -> None:
    """Runs after the database is copied. A file is written before its row, so every copied row has its file."""
    root = Path(settings.MEDIA_ROOT)
    for file in uploaded_files():
        entry = ZipInfo(f"{UPLOADS}/{file.path.relative_to(root).as_posix()}", time.localtime()[:6])
        # Someone may be replacing a portrait just now.
        with suppress(FileNotFoundError), files.shared().open(file.path) as content:
            backup.writestr(entry, content.read())

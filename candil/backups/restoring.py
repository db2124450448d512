"""Nothing of the site is touched until the whole backup has been unpacked and found sound."""

import json
import os
import shutil
import sqlite3
import tempfile
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.management import CommandError
from django.db import DatabaseError

from candil.backups import databases, saving, schema
from candil.environment import KEY_FILE
from core import files
from jobs import locks

SCRATCH = ".restoring-"
RUNNING = "the site is running, or another candil command is. Stop it first. Nothing was changed."
# All that a flipped byte makes zipfile, json or SQLite raise.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError, sqlite3.DatabaseError)


def restore(path: Path) -> Path | None:
    """Returns where the site as it was has been kept, if there was one."""
    database = databases.in_use()
    try:
        with (
            locks.exclusive_lock(settings.DATA_DIR),
            tempfile.TemporaryDirectory(prefix=SCRATCH, dir=settings.DATA_DIR) as scratch,
        ):
            unpacked = Path(scratch, "backup")
            manifest = _unpack(path, unpacked, database)
            if database.others_connected():
                raise CommandError(RUNNING)
            kept = _save_current_site(database)
            if settings.BUCKET and manifest["uploads"]:
                # Adding comes first and deleting last, so a bucket that fails half way leaves no row without its file.
                surplus = _add_to_bucket(unpacked / saving.UPLOADS)
                database.replace_with(unpacked / database.file)
                for one in surplus:
                    files.shared().delete(one)
            else:
                database.replace_with(unpacked / database.file)
                if manifest["uploads"]:
                    _replace_uploads(unpacked / saving.UPLOADS, Path(scratch, "old"))
            if (key := unpacked / KEY_FILE).exists():
                key.chmod(0o600)
                os.replace(key, settings.DATA_DIR / KEY_FILE)
            return kept
    except locks.LockTaken:
        raise CommandError(RUNNING) from None


def sweep() -> None:
    """Remove what a killed restore left. The caller holds the in-use lock, so no restore is running."""
    for scratch in settings.DATA_DIR.glob(f"{SCRATCH}*"):
        shutil.rmtree(scratch, ignore_errors=True)


def _unpack(path: Path, folder: Path, database: databases.SQLite | databases.PostgreSQL) -> dict[str, Any]:
    try:
        with (files.Disk() if path.is_file() else files.shared()).open(path) as file, ZipFile(file) as backup:
            if saving.MANIFEST not in backup.namelist():
                raise CommandError(f"{path} was not made by `candil backup`. Nothing was changed.")
            manifest: dict[str, Any] = json.loads(backup.read(saving.MANIFEST))
            _require_compatible(manifest, database.name)
            backup.getinfo(database.file)
            # It checks each file's checksum, and keeps every name inside the folder.
            backup.extractall(folder)
        database.verify(folder / database.file)
    except DAMAGE as error:
        raise CommandError(f"{path} is damaged, or is not a backup ({error}). Nothing was changed.") from error
    return manifest


def _require_compatible(manifest: dict[str, Any], kind: str) -> None:
    if manifest["format"] > saving.FORMAT or schema.unknown_migrations(manifest["migrations"]):
        raise CommandError(
            f"that backup comes from a newer Candil than this one (it says {manifest['candil']}). "
            "Upgrade first. Nothing was changed."
        )
    if manifest["database"] != kind:
        raise CommandError(
            f"that backup is of a site on {manifest['database']}, and this one is on {kind}: check DATABASE_URL. "
            "To leave SQLite, restore it there and run `candil move-database`. Nothing was changed."
        )


def _save_current_site(database: databases.SQLite | databases.PostgreSQL) -> Path | None:
    kept = saving.unused_name(saving.usual_folder(), "before-restore")
    try:
        if not schema.applied():
            return None
        saving.keep(kept)
    except (DatabaseError, sqlite3.DatabaseError):
        if not isinstance(database, databases.SQLite):
            raise
        # A database that cannot be read is the usual reason to restore. It is kept as it is.
        kept = kept.with_suffix("")
        database.set_aside(kept)
        if Path(settings.MEDIA_ROOT).exists():
            shutil.copytree(settings.MEDIA_ROOT, kept / saving.UPLOADS)
    return kept


def _add_to_bucket(arriving: Path) -> set[Path]:
    """Returns the bucket's uploads that the backup lacks."""
    surplus = {file.path for file in saving.uploaded_files()}
    for file in files.Disk().under(arriving):
        path = Path(settings.MEDIA_ROOT, file.path.relative_to(arriving))
        with file.path.open("rb") as content:
            files.shared().save(path, File(content))
        surplus.discard(path)
    return surplus


def _replace_uploads(arriving: Path, old: Path) -> None:
    """Replace the folder's contents. The folder itself may be a link or a mount point."""
    root = Path(settings.MEDIA_ROOT)
    for folder in (root, old, arriving):
        folder.mkdir(exist_ok=True)
    for source, target in ((root, old), (arriving, root)):
        for entry in list(source.iterdir()):
            shutil.move(entry, target)

import json
import os
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.utils import timezone

from candil.backups import databases, schema
from candil.environment import KEY_FILE

FORMAT = 1
MANIFEST = "candil-backup.json"
UPLOADS = "uploads"


def usual_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def unused_name(folder: Path, stem: str) -> Path:
    stem = f"{stem}-{timezone.localtime():%Y-%m-%d-%H%M%S}"
    while (path := folder / f"{stem}.zip").exists():
        stem += "b"
    return path


def save(path: Path, *, uploads: bool = True) -> None:
    """The file appears whole or not at all, and only its owner may read it."""
    database = databases.in_use()
    manifest = {
        "format": FORMAT,
        "candil": version("candil"),
        "made": timezone.now().isoformat(timespec="seconds"),
        "database": database.name,
        "migrations": sorted(schema.applied()),
        "uploads": uploads,
    }
    with tempfile.TemporaryDirectory(prefix=".saving-", dir=path.parent) as scratch:
        copy, draft = Path(scratch, database.file), Path(scratch, "backup.zip")
        database.copy_to(copy)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as backup:
                backup.writestr(MANIFEST, json.dumps(manifest, indent=1))
                backup.write(copy, database.file)
                if (key := settings.DATA_DIR / KEY_FILE).exists():
                    backup.write(key, KEY_FILE)
                if uploads:
                    _add_uploads(backup)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)


def _add_uploads(backup: ZipFile) -> None:
    """After the database: a file is written before its row, so every row in the copy finds its file."""
    root = Path(settings.MEDIA_ROOT)
    for path in sorted(filter(Path.is_file, root.rglob("*"))):
        # Someone may be replacing a portrait just now.
        with suppress(FileNotFoundError):
            backup.write(path, f"{UPLOADS}/{path.relative_to(root).as_posix()}", ZIP_STORED)

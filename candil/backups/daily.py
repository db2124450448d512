"""The backup that the worker makes each day, and how many of them are kept."""

import json
import logging
import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError
from filelock import Timeout

from accounts import history
from campaigns.models import Campaign
from candil.backups import databases, restoring, saving
from core import disk, files
from jobs.locks import LockTaken
from jobs.loops import Loop

logger = logging.getLogger(__name__)

STEM = "candil-daily"
EVERY = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)
BETWEEN_WARNINGS = timedelta(days=3)
DAYS_KEPT, WEEKS_KEPT = 7, 4
# The disk space that must stay free after a backup. Old backups are deleted to make room, except the newest.
SPARE_BYTES = 200 * 2**20
# In the cache, which every machine of the site reads.
FAILURE_KEY = "backup-failure"


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    size: int


class NoRoom(Exception):
    """The backup would fill the disk."""


def backups() -> list[Backup]:
    """The complete backups in the usual folder, daily or manual, newest first."""
    found, folder = [], settings.DATA_DIR / saving.FOLDER
    for file in files.shared().under(folder):
        if file.path.parent == folder and file.path.suffix == ".zip" and not file.path.name.startswith("before-"):
            # The worker may be deleting it just now.
            with suppress(OSError):
                # A bucket shows no file until it is complete, and reading its date would mean fetching all of it.
                if backup := Backup(file.path, file.modified, file.size) if settings.BUCKET else _read(file):
                    found.append(backup)
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def latest() -> Backup | None:
    return next(iter(backups()), None)


@lru_cache(maxsize=256)
def _read(stored: files.StoredFile) -> Backup | None:
    try:
        with ZipFile(stored.path) as file:
            made = datetime.fromisoformat(json.loads(file.read(saving.MANIFEST))["made"])
    except restoring.DAMAGE:
        return None
    # An old backup that was copied here looks new by its file's date.
    return Backup(stored.path, min(made, stored.modified), stored.size)


def is_due(now: datetime) -> bool:
    # One from the future, made while the clock was wrong, must not put off the rest.
    return not any(abs(now - backup.made) < EVERY for backup in backups()) and Campaign.objects.exists()


def failure() -> str:
    """Why the last try failed, if it did."""
    return str(cache.get(FAILURE_KEY, ""))


def _dailies() -> list[Backup]:
    """Only the daily backups. Manual ones are never deleted automatically."""
    return [backup for backup in backups() if backup.path.name.startswith(f"{STEM}-")]


def prune() -> None:
    """Keep the last few, and before them the first of each of a few weeks."""
    older = _dailies()[DAYS_KEPT:]
    first_of_week = {backup.made.isocalendar()[:2]: backup for backup in older}
    for backup in set(older) - set(list(first_of_week.values())[:WEEKS_KEPT]):
        files.shared().delete(backup.path)


def _make_room(folder: Path) -> None:
    # The database is copied twice on its way into the file.
    needed = 2 * databases.in_use().size() + sum(file.size for file in saving.uploaded_files()) + SPARE_BYTES
    # Those in a bucket take none of this disk.
    expendable = [] if settings.BUCKET else _dailies()[1:]
    if (free := shutil.disk_usage(folder).free) + sum(backup.size for backup in expendable) < needed:
        raise NoRoom(f"it needs {needed / 1e6:.0f} MB of free disk, and there are {free / 1e6:.0f} MB")
    while expendable and shutil.disk_usage(folder).free < needed:
        oldest = expendable.pop().path
        oldest.unlink(missing_ok=True)
        logger.warning("Deleted %s to make room for a new backup.", oldest.name)


class BackupLoop(Loop):
    name = "backups"
    seconds_between_rounds = 60.0
    failed_at: datetime | None = None
    unlisted_since: datetime | None = None

    def round(self, now: datetime) -> None:
        # Whoever has the lock is making a backup already.
        with suppress(Timeout, LockTaken), saving.lock(wait=False):
            saving.sweep(settings.DATA_DIR / saving.FOLDER)
            restoring.sweep()
            waiting = self.failed_at is not None and now - self.failed_at < RETRY_AFTER
            if settings.DAILY_BACKUPS and not waiting:
                self._back_up_if_due(now)

    def _is_due(self, now: datetime) -> bool:
        """A bucket that cannot be listed is a failed backup, but not before an hour has shown that it will last."""
        try:
            due = is_due(now)
        except files.BucketError:
            self.unlisted_since = self.unlisted_since or now
            if now - self.unlisted_since < RETRY_AFTER:
                return False
            raise
        self.unlisted_since = None
        return due

    def _back_up_if_due(self, now: datetime) -> None:
        try:
            if not self._is_due(now):
                return
            _make_room(folder := saving.usual_folder())
            saving.keep(path := saving.unused_name(folder, STEM))
        except (NoRoom, OSError, CommandError, sqlite3.DatabaseError) as error:
            self.failed_at = now
            logger.error("The daily backup failed, and will be tried again in an hour: %s", error)
            # The disk may be full.
            with disk.ignore_if_full():
                cache.set(FAILURE_KEY, str(error), timeout=None)
                history.warn_owners(history.Kind.BACKUP_FAILING, unless_since=now - BETWEEN_WARNINGS)
            return
        logger.info("Saved %s.", path.name)
        cache.delete(FAILURE_KEY)
        prune()

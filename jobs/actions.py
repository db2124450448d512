"""What users do with their jobs."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.files import File
from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.access import Viewer, Visitor
from core import disk, files
from jobs import access
from jobs.models import KEPT_FOR, PENDING, Job, State, files_folder
from jobs.tasks import JobError

# Both limits are per user.
MAX_PENDING = 5
MAX_KEPT = 10
# A folder with no job is kept this long, because an upload is stored just before its job's row.
STRAY_AFTER = timedelta(minutes=10)


def start(
    user: Visitor,
    kind: str,
    arguments: dict[str, Any] | None = None,
    *,
    viewer: Viewer | None = None,
    upload: "File[Any] | None" = None,
) -> Job:
    """Queue a job in the active language and time zone, or return the same one if it is pending. Raises JobError."""
    assert user.pk is not None
    asked = {
        "kind": kind,
        "arguments": arguments or {},
        "campaign": viewer.campaign if viewer else None,
        "viewed_as": viewer.member if viewer and viewer.read_only else None,
        "language": get_language(),
        "time_zone": timezone.get_current_timezone_name(),
    }
    job, queued = Job(user_id=user.pk, **asked), False
    try:
        if upload:
            files.shared().save(job.upload_path, upload)
        with transaction.atomic():
            # Under the user's lock, or two quick clicks would each start one.
            get_user_model().objects.select_for_update(no_key=True).get(pk=user.pk)
            theirs = list(access.jobs(user))
            same = [one for one in theirs if all(getattr(one, name) == value for name, value in asked.items())]
            if under_way := next((one for one in same if one.is_pending), None):
                return under_way
            _require_room(user)
            job.save()
        queued = True
    finally:
        if upload and not queued:
            _remove_files(job)
    older = [one for one in theirs if not one.is_pending and one not in same]
    for outdated in same + older[MAX_KEPT - 1 :]:
        discard(outdated)
    return job


def _require_room(user: Visitor) -> None:
    if Job.objects.filter(user=user.pk, state__in=PENDING).count() >= MAX_PENDING:
        message = _("You already have %(limit)s downloads or imports under way. Wait for one to end, or cancel one.")
        raise JobError(message % {"limit": MAX_PENDING})


def start_next_step(job: Job, kind: str, arguments: dict[str, Any]) -> None:
    """Queue a finished job again, to do something else with its upload. A second click changes nothing."""
    fresh = {"state": State.WAITING, "queued_at": timezone.now(), "finished_at": None, "seen": False, "crashes": 0}
    finished = Job.objects.filter(pk=job.pk, attempt=job.attempt, state=State.DONE)
    finished.update(kind=kind, arguments=arguments, result={}, **fresh)


def discard(job: Job) -> None:
    """Cancel a job, or delete its result. A running job's process notices within a second."""
    Job.objects.filter(pk=job.pk).delete()
    _remove_files(job)


def see(jobs: Iterable[Job]) -> None:
    if ended := [job.pk for job in jobs if job.finished_at and not job.seen]:
        with disk.ignore_if_full():
            Job.objects.filter(pk__in=ended).exclude(finished_at=None).update(seen=True)


def delete_expired(now: datetime) -> None:
    """Delete expired jobs, the waiting jobs of suspended accounts, and folders whose job is gone."""
    for job in Job.objects.filter(finished_at__lt=now - KEPT_FOR):
        discard(job)
    for job in Job.objects.filter(state=State.WAITING, user__is_active=False):
        discard(job)
    keys = set(Job.objects.values_list("key", flat=True))
    if settings.BUCKET:
        for file in list(files.shared().under(files_folder())):
            if file.path.parent.name not in keys and file.modified < now - STRAY_AFTER:
                files.shared().delete(file.path)
    # A job works in a folder on its own machine, whether or not there is a bucket.
    for folder in files_folder().glob("*"):
        # Another worker may be removing it too.
        with suppress(FileNotFoundError):
            if folder.name not in keys and folder.stat().st_mtime < (now - STRAY_AFTER).timestamp():
                shutil.rmtree(folder, ignore_errors=True)


def _remove_files(job: Job) -> None:
    # Windows cannot delete an open file, and a bucket may be down. `delete_expired` tries again later.
    files.shared().delete_folder(job.folder)

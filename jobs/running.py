"""Running one job that a worker has claimed."""

import logging
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, connection
from django.http import Http404
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from core import disk, files
from jobs import access, queue
from jobs.models import State, files_folder
from jobs.tasks import JobError, Task

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_REPORTS = 1.0


def run(task: Task) -> None:
    """A fault that may pass, such as a lost database, is raised: the worker then counts a crash and tries again."""
    job = task.job
    with translation.override(job.language), timezone.override(job.time_zone), suppress(queue.JobLost):
        try:
            _prepare(task)
            task.run()
        except JobError as error:
            _fail(task, str(error))
        except Http404:
            _fail(task, _("Your place in the campaign no longer allows this."))
        except (OSError, DatabaseError) as error:
            if not disk.is_full_error(error):
                raise
            logger.error("Job %s has found the disk full.", job)
            _fail(task, _("The site's disk is full. Tell its owner, and try again later."))
        else:
            if not task.has_next_step:
                files.shared().delete(job.upload_path)


def _prepare(task: Task) -> None:
    job = task.job
    job.rights = {viewer.campaign.key: sorted(access.rights_of(viewer)) for viewer in task.viewers()}
    if not queue.own_row(job).update(rights=job.rights):
        raise queue.JobLost
    for folder in (files_folder(), job.folder):
        folder.mkdir(mode=0o700, exist_ok=True)
    for unfinished in {*job.folder.glob("*"), *(file.path for file in files.shared().under(job.folder))}:
        if unfinished.name.startswith("output-"):
            files.shared().delete(unfinished)


def _fail(task: Task, message: str) -> None:
    # The output goes first: on a full disk, recording the failure needs the space.
    task.job.output_path.unlink(missing_ok=True)
    queue.end(task.job, State.FAILED, {"message": message})
    files.shared().delete(task.job.upload_path)


def report(task: Task) -> bool:
    """Store the job's progress, and return whether it should keep running."""
    job = task.job
    if queue.own_row(job).update(alive_at=timezone.now(), percent=task.percent):
        return access.is_allowed(job)
    # It may have ended just now, and only be tidying up.
    return access.jobs(job.user).filter(pk=job.pk, attempt=job.attempt).exclude(finished_at=None).exists()


@contextmanager
def watched(task: Task) -> Iterator[None]:
    """Report from another thread, and interrupt the main one, as Ctrl+C would, if the job must stop.

    The job's own connection cannot report: it may be in the middle of one long read-only transaction.
    """
    over = threading.Event()

    def watch() -> None:
        while not over.wait(SECONDS_BETWEEN_REPORTS):
            try:
                if not report(task):
                    signal.raise_signal(signal.SIGINT)
                    break
            except DatabaseError:
                connection.close()
        connection.close()

    thread = threading.Thread(target=watch, name="job-watcher", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()

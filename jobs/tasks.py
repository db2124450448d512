"""What a kind of job must supply. Each is a subclass of `Task`, named in the setting JOB_KINDS."""

import os
from abc import ABC, abstractmethod
from functools import cached_property
from typing import IO, Any

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from campaigns.access import Viewer
from core import files
from jobs import access, queue
from jobs.models import Job, State


class JobError(Exception):
    """A job that cannot be started or done. Its text says why, in its owner's language."""


class Task(ABC):
    """A task must be idempotent: after a restart, it is run again from the beginning."""

    # If true, the finished job's page redirects to the result's link, and the upload is kept for that step.
    has_next_step = False

    def __init__(self, job: Job) -> None:
        self.job, self.arguments = job, job.arguments
        self.percent: int | None = None

    @property
    @abstractmethod
    def title(self) -> StrOrPromise: ...

    @property
    @abstractmethod
    def start_url(self) -> str:
        """The page on which it was asked for."""

    @abstractmethod
    def run(self) -> None:
        """Do the work and call `finish`, or raise JobError."""

    @property
    def if_cancelled(self) -> str:
        """A message that says what cancelling leaves behind, if anything."""
        return ""

    @property
    def headline(self) -> str:
        """What its notice says, once it has ended."""
        said = _("Failed: %(title)s") if self.job.state == State.FAILED else _("Ready: %(title)s")
        return said % {"title": self.title}

    @property
    def campaign_key(self) -> str:
        assert self.job.campaign is not None
        return self.job.campaign.key

    @cached_property
    def viewer(self) -> Viewer:
        return access.viewer_or_404(self.job)

    def viewers(self) -> list[Viewer]:
        """Everyone whose rights the work uses."""
        return [self.viewer] if self.job.campaign_id else []

    def progress(self, done: int, total: int) -> None:
        self.percent = min(100 * done // total, 99) if total else None

    def open_upload(self) -> IO[bytes]:
        try:
            return files.shared().open(self.job.upload_path)
        except FileNotFoundError:
            # A backup restores the job's row, and not its files.
            raise JobError(_("The site no longer has your file. Upload it again.")) from None

    def finish(self, **result: Any) -> None:
        """Mark the job done. If it was cancelled this raises JobLost, which rolls back the caller's transaction."""
        queue.end(self.job, State.DONE, result)


class FileTask(Task):
    """A task that makes a file to download."""

    content_type: str

    @property
    @abstractmethod
    def file_name(self) -> str: ...

    @abstractmethod
    def write(self, file: IO[bytes]) -> None: ...

    def run(self) -> None:
        with self.job.output_path.open("wb") as file:
            self.write(file)
            file.flush()
            os.fsync(file.fileno())
        size = self.job.output_path.stat().st_size
        files.shared().publish(self.job.output_path)
        self.finish(file_name=self.file_name, content_type=self.content_type, size=size)


def task_of(job: Job) -> Task:
    task: Task = import_string(settings.JOB_KINDS[job.kind])(job)
    return task

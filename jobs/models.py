from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.models import Campaign, Member

KEPT_FOR = timedelta(hours=24)


def files_folder() -> Path:
    """Jobs' files are kept apart from the uploads, so that backups leave them out."""
    return Path(settings.DATA_DIR, "jobs")


class State(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


PENDING = (State.WAITING, State.RUNNING)


class Job(models.Model):
    """One piece of long work for one user. Deleting the row cancels it."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="jobs")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    # Whom a GM was reading as, under "View as".
    viewed_as = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    # A key of the setting JOB_KINDS.
    kind = models.CharField(max_length=30)
    arguments = models.JSONField(default=dict)
    language = models.CharField(max_length=8)
    time_zone = models.CharField(max_length=64)
    queued_at = models.DateTimeField(default=timezone.now)

    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING, db_index=True)
    # New each time that a worker takes the job. A process that holds an older one can change nothing.
    attempt = models.CharField(max_length=KEY_LENGTH, blank=True)
    alive_at = models.DateTimeField(null=True)
    crashes = models.PositiveSmallIntegerField(default=0)
    # Null while the job cannot tell how far it is.
    percent = models.PositiveSmallIntegerField(null=True)

    # By campaign key, what its owner could read when the work began. See `access.is_allowed`.
    rights = models.JSONField(default=dict)
    # Pages show its "message", offer its "file_name", or lead to its "link". The rest is the task's own.
    result = models.JSONField(default=dict)
    finished_at = models.DateTimeField(null=True)
    # Until its owner has seen how it ended, it counts as a new notice.
    seen = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user"], condition=models.Q(state="running"), name="one_running_job_a_user")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"

    def get_absolute_url(self) -> str:
        return reverse("jobs:job", args=[self.key])

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING

    @property
    def expires_at(self) -> datetime | None:
        return self.finished_at and self.finished_at + KEPT_FOR

    @property
    def folder(self) -> Path:
        return files_folder() / self.key

    @property
    def upload_path(self) -> Path:
        return self.folder / "upload"

    @property
    def output_path(self) -> Path:
        return self.folder / f"output-{self.attempt}"

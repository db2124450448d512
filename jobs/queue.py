"""How a job passes from state to state. Each step is one conditional UPDATE, so any number of workers may try it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from campaigns.ids import new_key
from jobs.models import Job, State

# A running job updates `alive_at` every second. The timeout is longer than a write may wait for SQLite's lock.
HEARTBEAT_TIMEOUT = timedelta(seconds=45)
# A job that keeps killing its process, for want of memory perhaps, is not tried for ever.
MAX_CRASHES = 3

# Sent when a job is done or has failed. Arguments: job and now.
ended = Signal()


class JobLost(Exception):
    """The job was cancelled, or given to another process."""


def own_row(job: Job) -> QuerySet[Job]:
    """The job's row, for as long as this attempt is the one that runs it."""
    return Job.objects.filter(pk=job.pk, attempt=job.attempt, state=State.RUNNING)


def claim(now: datetime, busy_users: Collection[int] = ()) -> Job | None:
    """Take the oldest waiting job whose owner has none running."""
    running = Job.objects.filter(state=State.RUNNING).values("user")
    waiting = Job.objects.filter(state=State.WAITING, user__is_active=True)
    job = waiting.exclude(user__in=running).exclude(user__in=busy_users).order_by("queued_at", "pk").first()
    if job is None:
        return None
    job.state, job.attempt = State.RUNNING, new_key()
    try:
        with transaction.atomic():
            row = Job.objects.filter(pk=job.pk, state=State.WAITING)
            return job if row.update(state=job.state, attempt=job.attempt, alive_at=now, percent=None) else None
    except IntegrityError:
        # Another worker has just taken another job of the same user.
        return None


def end(job: Job, state: State, result: dict[str, Any]) -> None:
    now = timezone.now()
    with transaction.atomic():
        if not own_row(job).update(state=state, result=result, finished_at=now):
            raise JobLost
        ended.send(Job, job=job, now=now)


def put_back(job: Job) -> None:
    own_row(job).update(state=State.WAITING)


def record_crash(jobs: QuerySet[Job], now: datetime) -> None:
    """Queue these jobs again, or fail them, because their processes died. With no jobs it takes no write lock."""
    if jobs.exists():
        for job in jobs.filter(crashes__gte=MAX_CRASHES - 1):
            if jobs.filter(pk=job.pk).update(state=State.FAILED, result={}, finished_at=now):
                ended.send(Job, job=job, now=now)
        jobs.update(state=State.WAITING, crashes=F("crashes") + 1)


def recover(now: datetime) -> None:
    record_crash(Job.objects.filter(state=State.RUNNING, alive_at__lt=now - HEARTBEAT_TIMEOUT), now)

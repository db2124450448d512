"""Who may send to a destination, and when to try again. No transaction is open while a service is waited for."""

from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any

from django.db import models
from django.db.models import F, Q, QuerySet

# How long a worker holds a destination. After that it is presumed dead, and another may send.
LEASE = timedelta(minutes=10)
FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=3)


class Outcome(Enum):
    SENT = auto()
    NOTHING_TO_SAY = auto()
    # Sending it again would not help.
    REFUSED = auto()
    TRY_AGAIN = auto()


class Destination(models.Model):
    """A mailbox, a device or a chat."""

    # Nothing goes before this: a worker is sending, a message has just gone, or the last try failed.
    quiet_until = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


def free(now: datetime) -> Q:
    return Q(quiet_until=None) | Q(quiet_until__lte=now)


def claim(row: QuerySet[Any], now: datetime) -> bool:
    """Take the lease on a destination. Returns False if it is resting, or another worker has it."""
    return bool(row.filter(free(now)).update(quiet_until=now + LEASE))


def retry_after(failures: int) -> timedelta:
    return min(FIRST_RETRY * (1 << min(failures, 10)), LONGEST_RETRY)


def postpone(row: QuerySet[Any], failures: int, now: datetime, asked: timedelta | None = None) -> None:
    """Count a failure, and rest for as long as the service asked, or else longer each time."""
    row.update(quiet_until=now + (retry_after(failures) if asked is None else asked), failures=F("failures") + 1)

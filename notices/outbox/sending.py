"""One request to a push or chat service. Its address is a secret, and errors quote it, so none is ever passed on."""

import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any

import requests
from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from notices.outbox import hosts, queue
from notices.outbox.queue import Outcome

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10.0
LONGEST_REPLY = 8192


class Problem(models.TextChoices):
    NOT_ALLOWED = "not_allowed", _("This site does not send to that address. Its owner can allow it.")
    NO_ANSWER = "no_answer", _("The service did not answer. Candil will keep trying.")
    DOWN = "down", _("The service is failing. Candil will keep trying.")
    BUSY = "busy", _("The service has asked Candil to wait. It will try again afterwards.")
    GONE = "gone", _("The service says that the address no longer exists.")
    DENIED = "denied", _("The service does not let Candil write there.")
    MOVED = "moved", _("The service points to another address, and Candil does not follow it.")
    REJECTED = "rejected", _("The service refused the message.")


TEMPORARY = (Problem.NO_ANSWER, Problem.DOWN, Problem.BUSY)
_BY_STATUS = {
    401: Problem.DENIED,
    403: Problem.DENIED,
    404: Problem.GONE,
    # Microsoft's push service says this instead of 429.
    406: Problem.BUSY,
    408: Problem.NO_ANSWER,
    410: Problem.GONE,
    429: Problem.BUSY,
}
_BY_CLASS = {2: "", 3: Problem.MOVED, 4: Problem.REJECTED}


class WebDestination(queue.Destination):
    """A device or a chat."""

    # How the last try went, for its owner to see.
    problem = models.CharField(max_length=12, choices=Problem.choices, blank=True)
    sent_at = models.DateTimeField(null=True)
    # A test message is waiting to go.
    testing = models.BooleanField(default=False)

    class Meta:
        abstract = True


@dataclass(frozen=True)
class Reply:
    # Empty if the message was accepted.
    problem: str = ""
    text: str = ""
    wait: timedelta | None = None

    @property
    def outcome(self) -> Outcome:
        return Outcome.TRY_AGAIN if self.problem in TEMPORARY else Outcome.REFUSED if self.problem else Outcome.SENT

    @property
    def data(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            if isinstance(found := json.loads(self.text), dict):
                return found
        return {}


def post(service: str, address: str, body: bytes, headers: Mapping[str, str], now: datetime) -> Reply:
    if not (host := hosts.entry_for(address, service)):
        return Reply(Problem.NOT_ALLOWED)
    try:
        with requests.post(
            address, body, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False, stream=True
        ) as response:
            text = _start_of(response)
    except (OSError, ValueError) as error:
        logger.warning("A message for %s got no answer: %s", host, type(error).__name__)
        return Reply(Problem.NO_ANSWER)
    status = response.status_code
    if problem := _BY_STATUS.get(status) or _BY_CLASS.get(status // 100, Problem.DOWN):
        logger.warning("A message for %s was answered with %s.", host, status)
    return Reply(problem, text, _retry_after(response.headers.get("Retry-After", ""), now))


def _start_of(response: requests.Response) -> str:
    # A message that was accepted must not go again because the rest of the answer was lost.
    with suppress(OSError):
        return bytes(next(response.iter_content(LONGEST_REPLY), b"")).decode(errors="replace")
    return ""


def _retry_after(header: str, now: datetime) -> timedelta | None:
    """The header holds either a date or a number of seconds."""
    with suppress(ValueError, OverflowError):
        # Such a date is always in GMT, though one of its forms does not say so.
        return seconds((parsedate_to_datetime(header).replace(tzinfo=UTC) - now).total_seconds())
    return seconds(header)


def seconds(number: Any) -> timedelta | None:
    """A wait that a service asks for, or None if it makes no sense."""
    with suppress(TypeError, ValueError, OverflowError):
        return min(max(timedelta(seconds=float(number)), timedelta(seconds=1)), queue.GIVE_UP_AFTER)
    return None


def record(row: QuerySet[Any], failures: int, reply: Reply, now: datetime) -> None:
    """Store how a try went. The lease stays, unless the destination has to rest."""
    row.update(problem=reply.problem)
    if reply.outcome == Outcome.SENT:
        row.update(sent_at=now, failures=0)
    elif reply.outcome == Outcome.TRY_AGAIN:
        queue.postpone(row, failures, now, reply.wait)
        if reply.wait is not None:
            row.update(problem=Problem.BUSY)


def ask_for_test(row: QuerySet[Any]) -> None:
    """A test does not wait for the next retry, unless the service itself asked for that wait."""
    row.filter(problem__in=(Problem.NO_ANSWER, Problem.DOWN), testing=False).update(quiet_until=None)
    row.update(testing=True)

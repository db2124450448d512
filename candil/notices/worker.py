"""The worker: deadlines, notices and mail. Any number may run at once, and each thing is done by one of them."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections, connections
from django.utils import timezone

from candil.notices import access, filing, following
from candil.notices.mail import outbox
from posts.waiting.deadlines import run_due
from rules.dice import SystemDice

logger = logging.getLogger(__name__)

BETWEEN_ROUNDS = 3.0
BETWEEN_DEADLINES = timedelta(minutes=1)
# A mail server that hangs must not keep deadlines and notices waiting for every mailbox in turn.
MAILING_TIME = timedelta(seconds=30)
# How long a stop waits for the mail in hand.
PARTING_SECONDS = 8
NO_DATABASE = (InterfaceError, OperationalError)


class Worker:
    def __init__(self) -> None:
        self.stopping = threading.Event()
        self.deadlines_at: datetime | None = None
        # What failed in its last try, so that a lasting fault is logged once.
        self.failing: set[str] = set()

    def run(self) -> None:
        if settings.EMAIL_URL and not access.site_mails():
            logger.warning("No notices will be mailed: their links need the site's address. Set CANDIL_URL.")
        while not self.stopping.is_set():
            try:
                self.round(timezone.now())
                close_old_connections()
            except Exception as error:
                self._note("the database" if isinstance(error, NO_DATABASE) else "a round")
                connections.close_all()
            else:
                if "the database" in self.failing:
                    logger.info("The worker has reached the database again.")
                self.failing -= {"the database", "a round"}
            self.stopping.wait(BETWEEN_ROUNDS)
        connections.close_all()

    def round(self, now: datetime) -> None:
        started = timezone.now()
        if self.deadlines_at is None or now - self.deadlines_at >= BETWEEN_DEADLINES:
            self.deadlines_at = now
            with self._apart("deadlines"):
                run_due(now, SystemDice())
            filing.forget_old(now)
        for campaign in following.campaigns_behind():
            if self.stopping.is_set():
                return
            with self._apart(f"the notices of campaign {campaign.key}"):
                following.follow(campaign, now)
        filing.settle()
        for box in outbox.mailboxes_due(now):
            spent = timezone.now() - started
            if self.stopping.is_set() or spent > MAILING_TIME:
                return
            with self._apart(f"the mail of account {box}"):
                outbox.serve(box, now + spent)

    @contextmanager
    def _apart(self, job: str) -> Iterator[None]:
        """A fault in one campaign or mailbox does not stop the others."""
        try:
            yield
        except NO_DATABASE:
            raise
        except Exception:
            self._note(job)
        else:
            self.failing.discard(job)

    def _note(self, job: str) -> None:
        if job not in self.failing:
            logger.exception("The worker failed with %s, and will keep trying.", job)
        self.failing.add(job)


@contextmanager
def in_background() -> Iterator[threading.Thread]:
    worker = Worker()
    thread = threading.Thread(target=worker.run, name="worker", daemon=True)
    thread.start()
    try:
        yield thread
    finally:
        worker.stopping.set()
        thread.join(PARTING_SECONDS)

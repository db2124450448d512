"""Work that repeats for as long as the site runs. The worker gives each loop a thread of its own."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import InterfaceError, OperationalError, close_old_connections, connection
from django.utils import timezone

logger = logging.getLogger(__name__)

NO_DATABASE = (InterfaceError, OperationalError)


class Loop(ABC):
    """Several workers may run the same loop at once, so a round must claim what it works on."""

    name: str
    seconds_between_rounds = 3.0

    def __init__(self, stopping: threading.Event) -> None:
        self.stopping = stopping
        # What failed in its last try, so that a lasting fault is logged once.
        self.failing: set[str] = set()

    @abstractmethod
    def round(self, now: datetime) -> None:
        """Do what is due. A long round should return early once `stopping` is set."""

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                self.round(timezone.now())
                close_old_connections()
            except Exception as error:
                self._log_once("the database" if isinstance(error, NO_DATABASE) else "a round")
                connection.close()
            else:
                if "the database" in self.failing:
                    logger.info("The worker (%s) has reached the database again.", self.name)
                self.failing -= {"the database", "a round"}
            self.stopping.wait(self.seconds_between_rounds)
        connection.close()

    @contextmanager
    def isolated(self, job: str) -> Iterator[None]:
        """A fault in this job is logged, and the round goes on to the next."""
        try:
            yield
        except NO_DATABASE:
            raise
        except Exception:
            self._log_once(job)
        else:
            self.failing.discard(job)

    def _log_once(self, job: str) -> None:
        if job not in self.failing:
            logger.exception("The worker (%s) failed with %s, and will keep trying.", self.name, job)
        self.failing.add(job)

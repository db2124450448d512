import logging
import signal
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from jobs import locks, queue, running
from jobs.models import Job, State
from jobs.tasks import task_of

logger = logging.getLogger(__name__)

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def interrupt(number: int, frame: object) -> None:
    """Later signals are ignored, so that they cannot interrupt the clean-up of a half-done import."""
    for one in STOP_SIGNALS:
        signal.signal(one, signal.SIG_IGN)
    raise KeyboardInterrupt


class Command(BaseCommand):
    help = "Run a job that the worker has claimed. The worker calls this by itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("key")
        parser.add_argument("attempt")

    def handle(self, key: str, attempt: str, **options: Any) -> None:
        locks.mark_in_use(settings.DATA_DIR)
        claimed = Job.objects.filter(key=key, attempt=attempt, state=State.RUNNING)
        if (job := claimed.select_related("user", "campaign").first()) is None:
            return
        task = task_of(job)
        try:
            for one in STOP_SIGNALS:
                signal.signal(one, interrupt)
            with running.watched(task):
                running.run(task)
        except KeyboardInterrupt:
            queue.put_back(job)
        except Exception:
            logger.exception("Job %s has failed.", job)
            sys.exit(1)

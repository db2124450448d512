"""The worker's loop for jobs.

Each job runs in a process of its own. In a thread it would share Python's one interpreter lock with the pages of
`candil serve`, and keep its memory afterwards.
"""

import subprocess
import sys
import threading
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import DatabaseError, connection

from jobs import actions, queue
from jobs.loops import Loop
from jobs.models import Job

# More than one, so that one user's long job never keeps everyone else's waiting.
JOBS_AT_ONCE = 2
SWEEP_INTERVAL = timedelta(minutes=1)
# How long a stopping worker waits for each job's process to clean up.
SHUTDOWN_SECONDS = 3


def launch(job: Job) -> "subprocess.Popen[bytes]":
    # -P keeps the working folder off the import path.
    command = [sys.executable, "-P", "-m", "django", "run_job", job.key, job.attempt]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL)


class JobsLoop(Loop):
    name = "jobs"
    seconds_between_rounds = 1.0

    def __init__(self, stopping: threading.Event) -> None:
        super().__init__(stopping)
        self.running: dict[subprocess.Popen[bytes], Job] = {}
        self.swept_at: datetime | None = None

    def run(self) -> None:
        try:
            super().run()
        finally:
            self.stop_all()
            connection.close()

    def round(self, now: datetime) -> None:
        for process, job in list(self.running.items()):
            if process.poll() is not None:
                # After a normal exit the job is no longer running, so this changes nothing.
                queue.record_crash(queue.own_row(job), now)
                del self.running[process]
        queue.recover(now)
        if self.swept_at is None or now - self.swept_at >= SWEEP_INTERVAL:
            self.swept_at = now
            with self.isolated("old jobs"):
                actions.delete_expired(now)
        while len(self.running) < JOBS_AT_ONCE and not self.stopping.is_set():
            # A user has one process at a time, and a cancelled job's may still be cleaning up.
            claimed = queue.claim(now, busy_users=[job.user_id for job in self.running.values()])
            if claimed is None:
                return
            self.running[launch(claimed)] = claimed

    def stop_all(self) -> None:
        """Their jobs go back to the queue, for the next worker."""
        for process in self.running:
            process.terminate()
        for process, job in self.running.items():
            try:
                process.wait(SHUTDOWN_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
            # Without a database, `queue.recover` does this later.
            with suppress(DatabaseError):
                queue.put_back(job)
        self.running.clear()

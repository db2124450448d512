"""The worker runs each loop in a thread of its own, so that one that hangs delays no other."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from candil.backups.daily import BackupLoop
from desk.prepared.timing import PreparedLoop
from jobs.launching import JobsLoop
from jobs.loops import Loop
from notices.chats.delivery import ChatLoop
from notices.loops import MailLoop, NoticesLoop
from notices.push.delivery import PushLoop
from transfer.purging import PurgeLoop

LOOPS: list[type[Loop]] = [
    NoticesLoop,
    PreparedLoop,
    MailLoop,
    PushLoop,
    ChatLoop,
    JobsLoop,
    PurgeLoop,
    BackupLoop,
]
# How long a stopping worker waits for its loops to finish their rounds.
SHUTDOWN_SECONDS = 8


@contextmanager
def in_background() -> Iterator[None]:
    stopping = threading.Event()
    threads = [threading.Thread(target=loop(stopping).run, name=f"worker-{loop.name}", daemon=True) for loop in LOOPS]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        deadline = time.monotonic() + SHUTDOWN_SECONDS
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))

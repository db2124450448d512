"""Each service is sent to from a thread of its own, so that a slow one delays no other."""

import threading
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from django.db import connection
from django.utils import timezone

from jobs.loops import NO_DATABASE, Loop


class LanesLoop(Loop):
    def __init__(self, stopping: threading.Event) -> None:
        super().__init__(stopping)
        self.lanes: dict[str | None, threading.Thread] = {}

    @abstractmethod
    def due(self, now: datetime) -> Iterable[tuple[str | None, int]]:
        """The destinations with something to send: the lane and the id of each."""

    @abstractmethod
    def deliver(self, pk: int, now: datetime) -> None: ...

    def round(self, now: datetime) -> None:
        waiting = defaultdict(list)
        for lane, pk in self.due(now):
            waiting[lane].append(pk)
        for lane, destinations in waiting.items():
            if lane not in self.lanes or not self.lanes[lane].is_alive():
                name = f"worker-{self.name}-{lane}"
                self.lanes[lane] = threading.Thread(
                    target=self._drain, args=(destinations, now), name=name, daemon=True
                )
                self.lanes[lane].start()

    def run(self) -> None:
        super().run()
        for thread in self.lanes.values():
            thread.join()

    def _drain(self, destinations: list[int], now: datetime) -> None:
        started = timezone.now()
        try:
            for pk in destinations:
                if self.stopping.is_set():
                    return
                with self.isolated(f"destination {pk}"):
                    self.deliver(pk, now + (timezone.now() - started))
        except NO_DATABASE:
            # The loop's own thread reports it.
            return
        finally:
            connection.close()

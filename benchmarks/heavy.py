"""The heaviest requests, at ten times the usual size: their processor time, their hold on the lock, and their queries.

`make bench` runs them on both databases. Alone, on a throwaway SQLite site: `python -m benchmarks.heavy [REGEX]`.
"""

import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.core.management import call_command
from django.db import connection, transaction
from django.test import override_settings
from django.utils.module_loading import import_string

from candil import environment
from candil.cli import startup
from candil.warming import warm_up

# In seconds.
MOST_PROCESSOR, MOST_LOCKED = 2, 0.5
WRITES = ("INSERT", "UPDATE", "DELETE")

# Each builds its campaign, and yields a name and a function for each request. The function checks its answer.
SITUATIONS = [
    "benchmarks.big_scenes.old_wound",
    "benchmarks.big_scenes.big_fight",
    "benchmarks.big_scenes.many_requests",
    "benchmarks.big_scenes.long_walks",
    "benchmarks.desk.opening_post",
    "benchmarks.long_log.long_log",
    "benchmarks.rulebook.full_rulebook",
    "benchmarks.beings.rounds_and_days",
]


class Cost(NamedTuple):
    name: str
    processor: float
    # By the clock, since others wait for the database's work too.
    locked: float
    # This process's share of that, which a busy machine blurs less.
    locked_processor: float
    queries: int

    def __str__(self) -> str:
        lock = f"{self.locked:7.2f} s locked ({self.locked_processor:.2f} s of processor)"
        return f"  {self.name:<56}{self.processor:7.2f} s{lock}{self.queries:7} queries"


def cost_of(name: str, request: Callable[[], object]) -> Cost:
    queries, holds = [], [(0.0, 0.0)]

    def watch(execute: Callable[..., object], sql: str, *rest: object) -> object:
        """Any transaction holds the lock from its first query to its commit, and a write outside one while it runs."""
        queries.append(sql)
        clock, processor = time.perf_counter(), time.process_time()
        answer = execute(sql, *rest)
        if connection.in_atomic_block or sql.startswith(WRITES):
            transaction.on_commit(lambda: holds.append((time.perf_counter() - clock, time.process_time() - processor)))
        return answer

    with connection.execute_wrapper(watch):
        began = time.process_time()
        request()
        return Cost(name, time.process_time() - began, *max(holds), len(queries))


@override_settings(ALLOWED_HOSTS=["testserver"], RATE_LIMITS={})
def measure(only: str = "") -> list[Any]:
    """Each request is made once, so that none is served from what an earlier try left in a cache."""
    warm_up()
    situations = [import_string(path) for path in SITUATIONS if re.search(only, path)]
    return [cost_of(name, request) for situation in situations for name, request in situation()]


@contextmanager
def throwaway_site() -> Iterator[None]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        environment.isolate(folder)
        startup.set_up()
        call_command("migrate", verbosity=0)
        yield


def main(only: str = "") -> None:
    with throwaway_site():
        costs = measure(only)
    print(*costs, sep="\n")
    sys.exit(any(cost.processor > MOST_PROCESSOR or cost.locked > MOST_LOCKED for cost in costs))


if __name__ == "__main__":
    main(*sys.argv[1:2])

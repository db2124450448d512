"""How the processes of one site know of each other.

Each lock is an empty SQLite file in the data folder. SQLite's locks work on every system, can be shared, and go when
their process does, even by `kill -9`.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

IN_USE = "in-use.lock"


class Taken(Exception):
    """Another process has the lock."""


def _take(path: Path, statements: list[str], patience: float) -> sqlite3.Connection:
    lock = sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)
    try:
        for statement in statements:
            lock.execute(statement).fetchall()
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Taken from error
        raise
    return lock


@cache
def mark_in_use(folder: Path) -> sqlite3.Connection:
    """Until this process ends. Any number may, unless one is `alone` with the site."""
    return _take(folder / IN_USE, ["BEGIN", "SELECT * FROM sqlite_master"], patience=1)


@contextmanager
def alone(folder: Path) -> Iterator[None]:
    with closing(_take(folder / IN_USE, ["BEGIN EXCLUSIVE"], patience=1)):
        yield


@contextmanager
def one_at_a_time(folder: Path) -> Iterator[None]:
    """For what processes that start together must not both do."""
    with closing(_take(folder / "starting.lock", ["BEGIN EXCLUSIVE"], patience=24 * 3600)):
        yield

"""The locks that the processes of one site share, in its data folder. Each is released when its process dies.

The in-use lock is an empty SQLite file. filelock's `ReadWriteLock` works the same way, but it needs hard links in a
folder that others may write to, so it fails on a disk with neither links nor permissions, such as exFAT.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from django.db import Error, connection
from filelock import BaseFileLock, FileLock

IN_USE = "in-use.lock"


class LockTaken(Exception):
    """Another process has the lock."""


def _take(path: Path, statements: list[str]) -> sqlite3.Connection:
    lock = sqlite3.connect(path, timeout=1, isolation_level=None, check_same_thread=False)
    try:
        for statement in statements:
            lock.execute(statement).fetchall()
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise LockTaken from error
        raise
    return lock


@cache
def mark_in_use(folder: Path) -> sqlite3.Connection:
    """Take a shared lock until this process ends. It keeps a restore from starting, and fails during one."""
    return _take(folder / IN_USE, ["BEGIN", "SELECT * FROM sqlite_master"])


@contextmanager
def exclusive_lock(folder: Path) -> Iterator[None]:
    with closing(_take(folder / IN_USE, ["BEGIN EXCLUSIVE"])):
        yield


def startup_lock(folder: Path) -> BaseFileLock:
    """For work that only one of several processes that start together may do, such as migrating."""
    return FileLock(folder / "starting.lock")


@contextmanager
def across_machines(name: str, *, wait: bool = True) -> Iterator[None]:
    """A lock in PostgreSQL, for machines that share no folder. Without `wait`, it may raise LockTaken.

    It belongs to this thread's connection, which may take it again. A site on SQLite has one machine, and needs none.
    """
    if connection.vendor != "postgresql":
        yield
        return
    key = zlib.crc32(f"candil {name}".encode())
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)", [key])
        if cursor.fetchone()[0] is False:
            raise LockTaken
    try:
        yield
    finally:
        # A connection that is lost has let go of it.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])

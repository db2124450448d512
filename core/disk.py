"""Coping with a full disk: pages still open, and a write fails with a clear message."""

import errno
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from psycopg.errors import DiskFull

# With less than this, the next post or picture may not fit.
LEAST_FREE_BYTES = 5 * 2**20
RESERVE_BYTES = 2 * 2**20
SECONDS_REMEMBERED = 60
NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite reports a quota, and a log index that cannot grow, as errors of input and output.
NO_ROOM_IN_SQLITE = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}

_full_until = 0.0


def free_bytes() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def is_full() -> bool:
    return free_bytes() < LEAST_FREE_BYTES or time.monotonic() < _full_until


def keep_reserve() -> None:
    """SQLite cannot even open on a full disk. So keep a spare file, and delete it when starting on a full one."""
    reserve = settings.DATA_DIR / "disk-reserve"
    if is_full():
        reserve.unlink(missing_ok=True)
    elif not reserve.exists():
        # Random, so that no file system compresses it away.
        with ignore_if_full():
            reserve.write_bytes(os.urandom(RESERVE_BYTES))


def is_full_error(error: BaseException | None) -> bool:
    """Whether this error comes from a full disk. If so, `is_full` takes note."""
    global _full_until
    while error and not _says_no_room(error):
        error = error.__cause__ or error.__context__
    # Free space does not show a quota, nor the disk of a database server. Only a failed write does.
    if error and free_bytes() >= LEAST_FREE_BYTES:
        _full_until = time.monotonic() + SECONDS_REMEMBERED
    return error is not None


def _says_no_room(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in NO_ROOM
    return isinstance(error, DiskFull) or getattr(error, "sqlite_errorcode", None) in NO_ROOM_IN_SQLITE


@contextmanager
def ignore_if_full() -> Iterator[None]:
    """For a write that a page can do without, such as a read mark. Use it outside any transaction."""
    try:
        yield
    except Exception as error:
        if not is_full_error(error):
            raise

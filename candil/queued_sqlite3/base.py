"""Django's SQLite backend, with a queue for writers."""

import threading

from django.db.backends.sqlite3 import base

_next_in_line = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self) -> None:
        """SQLite's writers wait by trying again, ever less often, so in a crowd the earliest may never win.

        Here only one thread of a process tries, and the rest wait their turn behind it.
        """
        first = _next_in_line.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"])
        try:
            super()._start_transaction_under_autocommit()  # type: ignore[misc]
        finally:
            if first:
                _next_in_line.release()

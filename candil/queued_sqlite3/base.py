"""Django's SQLite backend, with a queue for writers."""

import threading
from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base

_next_in_line = threading.Lock()


@lru_cache(maxsize=512)
def _with_question_marks(query: str) -> str:
    return base.FORMAT_QMARK_REGEX.sub("?", query).replace("%%", "%")


class _Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """A page's queries are long, and the same each time."""
        if param_names is None and query.startswith("SELECT"):
            return _with_question_marks(query)
        return str(super().convert_query(query, param_names=param_names))  # type: ignore[misc]


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=_Cursor)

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

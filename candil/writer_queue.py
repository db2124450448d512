"""SQLite's writers wait by trying again, ever less often, so in a crowd the earliest can lose for many seconds.

Here only one request of a process tries at a time, and the rest wait their turn behind it.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

_next_in_line = threading.Lock()


def middleware(get_response: View) -> View:
    def queued(request: HttpRequest) -> HttpResponse:
        with connection.execute_wrapper(_begin_in_turn):
            return get_response(request)

    return queued


def _begin_in_turn(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    # Only SQLite's transactions start with this statement.
    begins = sql == "BEGIN IMMEDIATE"
    first = begins and _next_in_line.acquire(timeout=settings.DATABASES["default"]["OPTIONS"]["timeout"])
    try:
        return execute(sql, *rest)
    finally:
        if first:
            _next_in_line.release()

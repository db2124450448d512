"""Pictures are drawn one at a time for the whole site, so that many take no more memory than one.

A request that waits for its turn holds one of the server's threads, so few may wait, and not for long.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock, Timeout

# Half of the threads of `candil serve`.
QUEUE_LENGTH = 4
MAX_WAIT_SECONDS = 15
BUSY = "busy"

View = Callable[[HttpRequest], HttpResponse]

_request: ContextVar[HttpRequest | None] = ContextVar("request", default=None)


def remember_request(get_response: View) -> View:
    """Middleware that remembers the request, because a form field that redraws a picture is not given the user."""

    def middleware(request: HttpRequest) -> HttpResponse:
        token = _request.set(request)
        try:
            return get_response(request)
        finally:
            _request.reset(token)

    return middleware


def current_user_id() -> int | None:
    """The user of the request in hand, if there is one."""
    request = _request.get()
    return request.user.pk if request else None


@contextmanager
def turn(user_id: int | None) -> Iterator[None]:
    """Wait in the queue, or raise ValidationError with the code BUSY. With no user, as in a job, never give up."""
    with ExitStack() as held:
        if user_id is not None and not _take_any(held, [f"user-{user_id}"]):
            said = _("Another picture of yours is still being prepared. Send this one again in a moment.")
            raise ValidationError(said, code=BUSY)
        if user_id is not None and not _take_any(held, [f"place-{number}" for number in range(QUEUE_LENGTH)]):
            raise _site_is_busy()
        deadline = None if user_id is None else time.monotonic() + MAX_WAIT_SECONDS
        try:
            # Everyone takes "next" before "drawing", so an import with many pictures cannot starve the others.
            with _lock("next").acquire(timeout=_left(deadline)):
                held.enter_context(_lock("drawing").acquire(timeout=_left(deadline)))
        except Timeout:
            raise _site_is_busy() from None
        yield


def _lock(name: str) -> BaseFileLock:
    return FileLock(settings.DATA_DIR / "picture-turns" / f"{name}.lock")


def _take_any(held: ExitStack, names: list[str]) -> bool:
    for name in names:
        with suppress(Timeout):
            held.enter_context(_lock(name).acquire(blocking=False))
            return True
    return False


def _left(deadline: float | None) -> float:
    return -1 if deadline is None else max(deadline - time.monotonic(), 0)


def _site_is_busy() -> ValidationError:
    return ValidationError(_("The site is busy with other pictures. Send this one again in a moment."), code=BUSY)

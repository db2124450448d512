"""What a request gets when the disk is full, or the bucket fails."""

from collections.abc import Callable
from http import HTTPStatus

from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

from candil import views
from core import disk
from core.files import BucketError


class DiskFullMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # When allauth cannot count an attempt to sign in, it says that there were too many.
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS and disk.is_full():
            return views.disk_full(request)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, BucketError):
            return views.bucket_failed(request, error)
        return views.disk_full(request) if disk.is_full_error(error) else None


class SessionMiddleware(middleware.SessionMiddleware):
    """A page that shows a message, or takes back a held text, changes its session. It is worth showing all the same."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:  # type: ignore[override]
        try:
            return super().process_response(request, response)  # type: ignore[return-value]
        except Exception as error:
            if not disk.is_full_error(error):
                raise
            return response if request.method in ("GET", "HEAD") else views.disk_full(request)

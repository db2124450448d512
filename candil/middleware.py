"""Middleware for every app: no caching of pages, compression, and the limits on size and rate."""

from collections.abc import Callable

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.deprecation import MiddlewareMixin

from accounts import rates
from candil import oversized, views

View = Callable[[HttpRequest], HttpResponse]

POSTING = {f"posts:{name}" for name in ("reply", "edit", "react", "roll_the_rest", "plead", "take_offer")}
# Browsers send these by themselves while someone reads, so they do not count towards a limit.
UNCOUNTED = {"posts:mark"}
# Each of these reads a whole campaign, so they have a lower limit.
DOWNLOADS = {
    "transfer:own_data",
    "transfer:export",
    "books:html",
    "books:epub",
    "books:markdown",
    "chronicle:spreadsheet",
}


def never_stored(get_response: View) -> View:
    """A page is for one reader. No proxy may keep it, nor the Back button show it to whoever sits down next."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


class GZipPages(GZipMiddleware):
    """Files are not compressed: a large one takes seconds, and the browser would not know its size."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        return response if isinstance(response, FileResponse) else super().process_response(request, response)


class Limits(MiddlewareMixin):
    """Listed before the CSRF check, which reads the whole body."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if refusal := oversized.refusal(request, _who):
            return refusal
        if settings.RATE_LIMITS and (action := _action(request)) and not rates.allow(action, _who(request)):
            return views.too_often(request, settings.RATE_LIMITS[action])
        return None


def _action(request: HttpRequest) -> str | None:
    name = request.resolver_match.view_name if request.resolver_match else ""
    if name in DOWNLOADS:
        return "downloading"
    if request.method != "POST" or name in UNCOUNTED:
        return None
    return "posting" if name in POSTING and "preview" not in request.POST else "sending"


def _who(request: HttpRequest) -> str:
    if request.user.is_authenticated:
        return f"account {request.user.pk}"
    return f"address {get_adapter().get_client_ip(request)}"

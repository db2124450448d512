import logging
import sys
from collections.abc import Mapping

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import rates
from core import disk
from core.filters import filesizeformat, intcomma
from posts.views.signed_out import from_script
from rules.limits import POST_LENGTH

logger = logging.getLogger(__name__)

# Shorter values are ids and choices, unless they are the text of a post.
WORTH_KEEPING = 80


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError as error:
        logger.error("The database does not answer: %s", error)
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    if disk.is_full():
        return HttpResponse("disk full\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in from another tab makes an open form stale."""
    return render(request, "403_csrf.html", {"writings": texts_to_hand_back(request)}, status=403)


def too_often(request: HttpRequest, limit: int) -> HttpResponse:
    if from_script(request):
        response: HttpResponse = JsonResponse({"error": _("Too many attempts")}, status=429)
    else:
        response = render(request, "429.html", {"limit": limit, "writings": texts_to_hand_back(request)}, status=429)
    response["Retry-After"] = rates.seconds_left()
    return response


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    if from_script(request) and request.user.is_authenticated:
        reason = _("The site takes up to %(limit)s at a time. Go back and send less.")
        return JsonResponse({"error": reason % {"limit": filesizeformat(limit)}}, status=413)
    return render(request, "413.html", {"limit": limit}, status=413)


def too_long(request: HttpRequest, writings: list[str]) -> HttpResponse:
    reason = _("That is more than %(size)s of text, so nothing was saved. A post takes up to %(limit)s characters.")
    reason %= {"size": filesizeformat(settings.LONGEST_TEXT), "limit": intcomma(POST_LENGTH)}
    if from_script(request):
        return JsonResponse({"error": reason}, status=413)
    return render(request, "too_long.html", {"reason": reason, "writings": writings}, status=413)


def disk_full(request: HttpRequest) -> HttpResponse:
    logger.error("The disk is full, so nothing can be saved.")
    reason = _("The site's disk is full, so nothing can be saved for now. Reading still works. Tell the site's owner.")
    if from_script(request):
        return JsonResponse({"error": reason}, status=507)
    return HttpResponse(
        render_to_string("507.html", {"reason": reason, "writings": _submitted_texts(request)}), status=507
    )


def bucket_failed(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("A request could not be served: %s", error)
    reason = _("The site cannot reach its pictures and files just now. Posting still works. Try again in a while.")
    if from_script(request):
        return JsonResponse({"error": reason}, status=503)
    return HttpResponse(
        render_to_string("503.html", {"reason": reason, "writings": _submitted_texts(request)}), status=503
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since it may be the database that has failed."""
    # A full disk can also fail a write in middleware, which `process_exception` never sees.
    if disk.is_full_error(sys.exception()):
        return disk_full(request)
    return HttpResponse(render_to_string("500.html", {"writings": _submitted_texts(request)}), status=500)


def _submitted_texts(request: HttpRequest) -> list[str]:
    try:
        return texts_to_hand_back(request)
    except Exception:
        # It may be the reading of the form that has failed.
        return []


def texts_to_hand_back(request: HttpRequest) -> list[str]:
    """What an error page hands back, so that nothing written is lost."""
    return worth_handing_back(request.POST.dict())


def worth_handing_back(fields: Mapping[str, object]) -> list[str]:
    return [
        value
        for name, value in fields.items()
        if isinstance(value, str)
        and value
        and "password" not in name
        and (name == "text" or len(value) > WORTH_KEEPING)
    ]

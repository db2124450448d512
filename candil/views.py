import logging

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from candil.accounts import rates
from posts.views.signed_out import from_script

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
    return HttpResponse("ok\n", content_type="text/plain")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in from another tab makes an open form stale."""
    return render(request, "403_csrf.html", {"writings": writings_in(request)}, status=403)


def too_often(request: HttpRequest, limit: int) -> HttpResponse:
    if from_script(request):
        response: HttpResponse = JsonResponse({"error": _("Too many attempts")}, status=429)
    else:
        response = render(request, "429.html", {"limit": limit, "writings": writings_in(request)}, status=429)
    response["Retry-After"] = rates.seconds_left()
    return response


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    return render(request, "413.html", {"limit": limit}, status=413)


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since it may be the database that has failed."""
    try:
        writings = writings_in(request)
    except Exception:
        # Or it may be the reading of the form.
        writings = []
    return HttpResponse(render_to_string("500.html", {"writings": writings}), status=500)


def writings_in(request: HttpRequest) -> list[str]:
    """What an error page hands back, so that nothing written is lost."""
    return [
        value
        for name, value in request.POST.dict().items()
        if isinstance(value, str)
        and value
        and "password" not in name
        and (name == "text" or len(value) > WORTH_KEEPING)
    ]

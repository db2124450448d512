import logging

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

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
    """Signing in from another tab makes an open form stale. Whatever was written in it is handed back."""
    writings = [
        value
        for name, value in request.POST.dict().items()
        if isinstance(value, str)
        and value
        and "password" not in name
        and (name == "text" or len(value) > WORTH_KEEPING)
    ]
    return render(request, "403_csrf.html", {"writings": writings}, status=403)

"""What makes the site installable: its manifest and its service worker."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _

PAPER = "#f6f0e4"


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Candil",
        "short_name": "Candil",
        "description": _("Role-playing by post"),
        "lang": get_language(),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, since a worker looks after the addresses below its own."""
    # Rendered without the request, so that it can hold nothing of its reader but the language.
    offline = render_to_string("app/offline.html")
    context = {"offline_page": json.dumps(offline)}
    return render(request, "app/service-worker.js", context, content_type="text/javascript")

from django.conf import settings
from django.http import HttpRequest

from campaigns.access import Viewer


def viewer(request: HttpRequest) -> dict[str, Viewer]:
    """Give templates the viewer that `campaign_view` found."""
    found = getattr(request, "viewer", None)
    return {"viewer": found} if found else {}


def csrf_cookie(request: HttpRequest) -> dict[str, str]:
    """Tell site.js where to find the current token, for pages left open across a new sign-in."""
    return {"csrf_cookie": settings.CSRF_COOKIE_NAME}


def theme(request: HttpRequest) -> dict[str, str]:
    """The theme chosen in the cookie, or "" to follow the browser's."""
    chosen = request.COOKIES.get("theme", "")
    return {"theme": chosen if chosen in ("dark", "light") else ""}

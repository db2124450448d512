from django.http import HttpRequest

from campaigns.access import Viewer


def viewer(request: HttpRequest) -> dict[str, Viewer]:
    """Give templates the viewer that `campaign_view` found."""
    found = getattr(request, "viewer", None)
    return {"viewer": found} if found else {}

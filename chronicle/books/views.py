from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from chronicle.books.tasks import require_reader
from core.requests import origin_of
from jobs.views import start_and_show


@require_safe
@campaign_view
def book(request: HttpRequest, viewer: Viewer, extension: str) -> HttpResponse:
    require_reader(viewer)
    return start_and_show(request, "book", {"extension": extension, "origin": origin_of(request)}, viewer=viewer)

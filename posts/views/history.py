from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters import access as character_access


@campaign_view
def history(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    return redirect(character_access.sheet_or_404(viewer, key))

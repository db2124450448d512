from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import Viewer
from campaigns.views.decorators import campaign_view
from characters import access
from characters.roster import Roster


@campaign_view
def sheet(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    access.character_or_404(viewer, key)
    return render(request, "characters/sheet.html", {"tab": "characters", "name": Roster.of(viewer).name(key)})

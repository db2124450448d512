from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.models import Event
from campaigns.views import campaign_view
from characters import access as character_access
from characters.belongings.access import can_see_stash
from characters.roster import Roster
from core.requests import parameter
from posts.history import entries, events


@campaign_view
def history(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = character_access.sheet_or_404(viewer, key)
    context = {
        "tab": "characters",
        "title": _("History of %(name)s") % {"name": Roster.of(viewer).name(key)},
        "way_back": character.get_absolute_url(),
        "back_label": _("Back to the sheet"),
    }
    return history_page(request, viewer, events.of_sheet(viewer, character), character, context)


@campaign_view
def house_history(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign_access.require_gm(viewer)
    context = {
        "tab": "settings",
        "title": _("History of the campaign's own lists"),
        "way_back": reverse("admin:campaigns_campaign_change", args=[viewer.campaign.pk]),
        "back_label": _("House rules"),
    }
    return history_page(request, viewer, events.of_the_house(viewer), None, context)


@campaign_view
def stash_history(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not can_see_stash(viewer):
        raise Http404
    context = {
        "tab": "characters",
        "title": _("History of the party's stash"),
        "way_back": reverse("posts:stash", args=[viewer.campaign.key]),
        "back_label": _("The party's stash"),
    }
    return history_page(request, viewer, events.of_the_stash(viewer), entries.STASH, context)


def history_page(
    request: HttpRequest, viewer: Viewer, found: QuerySet[Event], whose: entries.Whose, context: dict[str, Any]
) -> HttpResponse:
    if before := parameter(request, "before"):
        found = found.filter(pk__lt=get_object_or_404(found, key=before).pk)
    shown, older = entries.page(viewer, found, whose)
    return render(request, "posts/history.html", context | {"entries": shown, "older": older, "before": before})

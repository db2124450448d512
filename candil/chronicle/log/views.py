from dataclasses import replace
from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.views import campaign_view
from candil.chronicle.filters import parameter
from candil.chronicle.log.entries import Filters, entries, every_entry, logged
from candil.chronicle.log.luck import tallies
from candil.chronicle.log.spreadsheet import csv_chunks
from characters.kit import kit_for
from characters.roster import Roster
from posts.cards.render import CardRenderer
from posts.wording import Wording

ENTRIES_A_PAGE = 40


@campaign_view
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # Offers are taken up in their scene.
    reader = replace(viewer, read_only=True)
    filters = Filters(request.GET, reader)
    cards = logged(reader, **filters.cleaned_data) if filters.is_valid() else logged(reader).none()
    start = parameter(request, "from")
    if start and (first := cards.filter(event__key=start).first()):
        cards = cards.filter(event__lte=first.event_id)
    found = entries(reader, cards, ENTRIES_A_PAGE + 1)
    wording = Wording(Roster.of(reader))
    renderers = {scene: CardRenderer(wording, scene, ()) for scene in {entry.scene for entry in found}}
    runs = [
        (scene, [(entry, mark_safe(renderers[scene].html(entry.event, quoted=True))) for entry in run])
        for scene, run in groupby(found[:ENTRIES_A_PAGE], lambda entry: entry.scene)
    ]
    context = {
        "tab": "chronicle",
        "filters": filters,
        "runs": runs,
        "start": start,
        "next": found[-1].event.key if len(found) > ENTRIES_A_PAGE else "",
        "stylesheet": kit_for(viewer.campaign).stylesheet,
    }
    return render(request, "chronicle/log.html", context)


@campaign_view
def spreadsheet(request: HttpRequest, viewer: Viewer) -> StreamingHttpResponse:
    filters = Filters(request.GET, viewer)
    if not filters.is_valid():
        raise Http404
    found = every_entry(viewer, logged(viewer, **filters.cleaned_data))
    site = request.build_absolute_uri("/").removesuffix("/")
    name = slugify(_("%(campaign)s rolls") % {"campaign": viewer.campaign.name})
    return StreamingHttpResponse(
        csv_chunks(viewer, found, site, get_language(), timezone.get_current_timezone()),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv") or ""},
    )


@campaign_view
def luck(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = tallies(viewer)
    commonest = max(found, key=lambda sides: found[sides][0].dice, default=0)
    sides = next((sides for sides in found if str(sides) == request.GET.get("sides")), commonest)
    context = {"tab": "chronicle", "kinds": list(found), "sides": sides, "tallies": found.get(sides)}
    return render(request, "chronicle/luck.html", context)

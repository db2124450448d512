from dataclasses import replace
from io import BytesIO
from itertools import groupby

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters.adapter import adapter_for
from characters.roster import Roster
from chronicle.log import spreadsheet as csv_file
from chronicle.log.luck import tallies
from chronicle.log.rows import Filters, all_rows, filtered_cards, log_rows
from core.requests import origin_of, parameter
from jobs.views import start_and_show
from posts.cards.render import CardRenderer
from posts.wording import Wording

ENTRIES_A_PAGE = 40
# The spreadsheet of a longer log is a job.
MOST_AT_ONCE = 500


@campaign_view
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # Offers are taken up in their scene.
    reader = replace(viewer, read_only=True)
    filters = Filters(request.GET, reader)
    cards = filtered_cards(reader, **filters.cleaned_data) if filters.is_valid() else filtered_cards(reader).none()
    start = parameter(request, "from")
    if start and (first := cards.filter(event__key=start).first()):
        cards = cards.filter(event__lte=first.event_id)
    found = log_rows(reader, cards, ENTRIES_A_PAGE + 1)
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
        "stylesheet": adapter_for(viewer.campaign).stylesheet,
    }
    return render(request, "chronicle/log.html", context)


@campaign_view
def spreadsheet(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    filters = Filters(request.GET, viewer)
    if not filters.is_valid():
        raise Http404
    cards = filtered_cards(viewer, **filters.cleaned_data)
    if cards[MOST_AT_ONCE:].exists():
        if not request.user.is_authenticated:
            messages.info(request, _("A log this long is prepared in the background, which takes an account."))
            return redirect_to_login(request.get_full_path())
        arguments = {"filters": filters.cleaned_data, "origin": origin_of(request)}
        return start_and_show(request, "export-log", arguments, viewer=viewer)
    file = BytesIO()
    csv_file.write(viewer, all_rows(viewer, cards), origin_of(request), file)
    disposition = content_disposition_header(True, csv_file.file_name(viewer)) or ""
    return HttpResponse(file.getvalue(), csv_file.CONTENT_TYPE, headers={"Content-Disposition": disposition})


@campaign_view
def luck(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    found = tallies(viewer)
    commonest = max(found, key=lambda sides: found[sides][0].dice, default=0)
    sides = next((sides for sides in found if str(sides) == request.GET.get("sides")), commonest)
    context = {"tab": "chronicle", "kinds": list(found), "sides": sides, "tallies": found.get(sides)}
    return render(request, "chronicle/luck.html", context)

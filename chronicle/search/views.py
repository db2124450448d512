from collections.abc import Sequence
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from chronicle.search.forms import Filters
from chronicle.search.recaps import find_recaps
from chronicle.search.results import find_pages, find_posts
from chronicle.search.words import MOST_WORDS, read_query
from core.requests import parameter


@campaign_view
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _results(request, [viewer], Filters(request.GET, viewer))


@login_required
def search_everywhere(request: HttpRequest) -> HttpResponse:
    viewers = [Viewer(seat.campaign, seat, request.user) for seat in campaign_access.seats_of(request.user)]
    return _results(request, viewers, Filters(request.GET, None))


def _results(request: HttpRequest, viewers: Sequence[Viewer], filters: Filters) -> HttpResponse:
    typed, start = parameter(request, "q"), parameter(request, "from")
    query = read_query(typed)
    context: dict[str, Any] = {
        "tab": "chronicle",
        "q": typed,
        "query": query,
        "most_words": MOST_WORDS,
        "filters": filters,
        "start": start,
    }
    only = filters.conditions() if filters.is_valid() else None
    if only is not None and (query.terms or (only and not typed.strip())):
        context["found"] = find_posts(viewers, query.terms, only, start)
        context["pages"] = [] if only or start else find_pages(viewers, query.terms)
        context["recaps"] = [] if only or start else find_recaps(viewers, query.terms)
    return render(request, "chronicle/search.html", context)

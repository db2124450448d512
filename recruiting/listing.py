"""The lists of games that seek players or are open to read."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest

from recruiting import access
from recruiting.forms import FilterForm

TILES_A_PAGE = 12


def lists(request: HttpRequest) -> dict[str, Any]:
    """The context of recruiting/lists.html."""
    filters = FilterForm(request.GET)
    adverts = access.listed_adverts(request.user).select_related("campaign__custom_game")
    readable = access.readable_campaigns(request.user).select_related("custom_game")
    return {
        "filters": filters,
        "any_advert": adverts.exists(),
        "any_readable": readable.exists(),
        "adverts": Paginator(filters.adverts(adverts), TILES_A_PAGE).get_page(request.GET.get("adverts")),
        "public": Paginator(filters.campaigns(readable), TILES_A_PAGE).get_page(request.GET.get("page")),
    }

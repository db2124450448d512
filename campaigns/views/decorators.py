from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render

from campaigns import access, actions

Page = Callable[Concatenate[HttpRequest, access.Viewer, ...], HttpResponseBase]


def campaign_view(page: Page) -> Callable[..., HttpResponseBase]:
    """Turn `page(request, viewer, **kwargs)` into a view that takes `campaign_key`.

    Whatever a signed-out visitor cannot reach, be it private or missing, leads to the sign-in page.
    """

    @wraps(page)
    def view(request: HttpRequest, campaign_key: str, **kwargs: Any) -> HttpResponseBase:
        try:
            viewer = access.viewing_as(access.viewer_or_404(request.user, campaign_key), request.session)
            request.viewer = viewer  # type: ignore[attr-defined]
            if viewer.read_only and request.method not in ("GET", "HEAD"):
                return render(request, "campaigns/read_only.html", {"text": request.POST.get("text")}, status=403)
            return page(request, viewer, **kwargs)
        except Http404:
            if request.user.is_authenticated:
                raise
            return redirect_to_login(request.get_full_path())

    return view


def under_lock(page: Page) -> Page:
    """Run a POST under the campaign's lock, so that nobody saves between an `EditForm`'s reading and its saving."""

    @wraps(page)
    def view(request: HttpRequest, viewer: access.Viewer, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST" or viewer.member is None:
            return page(request, viewer, **kwargs)
        with transaction.atomic():
            actions.lock(viewer.campaign)
            viewer.campaign.refresh_from_db()
            viewer.memo.clear()
            return page(request, viewer, **kwargs)

    return view

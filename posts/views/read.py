"""Reading a scene: its pages, permalinks, and the poll for new posts."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters.adapter import adapter_for
from characters.roster import Roster
from core.requests import parameter
from posts import access
from posts.models import Scene
from posts.reading import paging
from posts.reading.amendments import amended_since
from posts.reading.rendering import render_posts
from posts.unread import bound_of
from posts.views.composing import composer_context
from posts.views.unread import mark_shown
from posts.wording.readers import readers_line
from posts.worlds.fights import round_of
from posts.worlds.maps import has_map


@campaign_view
def scene_page(request: HttpRequest, viewer: Viewer, scene_key: str, number: int | None = None) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    if number is None:
        return render_scene(request, viewer, scene, paging.latest(viewer, scene))
    within = min(max(number, paging.first_page(viewer, scene)), scene.last_page)
    if number != within:
        return redirect(paging.page_url(scene, within))
    start = parameter(request, "from")
    try:
        page = paging.page(viewer, scene, number, start)
    except Http404:
        # Importing a scene's past moves its posts to later pages.
        return redirect(paging.url_of(viewer, scene, access.post_or_404(viewer, scene, start)))
    return render_scene(request, viewer, scene, page)


def render_scene(
    request: HttpRequest, viewer: Viewer, scene: Scene, page: paging.Page, composer: dict[str, Any] | None = None
) -> HttpResponse:
    roster = Roster.of(viewer)
    at_the_end = page.number == scene.last_page and not page.continues_at
    last = page.posts[-1] if page.posts else None
    if composer is None and at_the_end and access.can_post(viewer, scene):
        composer = composer_context(request, viewer, scene, page.posts)
    unread = mark_shown(request, viewer, scene, page.posts)
    context = {
        "tab": "scenes",
        "scene": scene,
        "page": page,
        "numbers": paging.numbers_around(page.number, paging.first_page(viewer, scene), scene.last_page),
        "posts": render_posts(viewer, scene, page.posts),
        "cast": [
            (key, name, roster.portrait_url(key)) for key in access.cast(viewer, scene) if (name := roster.name(key))
        ],
        "readers": readers_line(roster, scene.audience_id) if scene.private else "",
        "at_the_end": at_the_end,
        "unread": unread,
        "last_key": last.key if last else "",
        "amendment": page.amendment,
        "read_up_to": bound_of(viewer, scene) if unread.before else "",
        "has_map": has_map(scene),
        "can_manage": campaign_access.can_manage(viewer),
        "can_post": access.can_post(viewer, scene),
        "stylesheet": adapter_for(viewer.campaign).stylesheet,
        "composer": composer,
    }
    return render(request, "posts/scene.html", context)


@never_cache
@campaign_view
def news(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    after, seen = parameter(request, "after"), parameter(request, "amendment")
    posts, amendment = paging.news(viewer, scene, after)
    # The poll says whether its page shows a pause, so that one reaches open tabs too.
    same_pause = ("paused" in request.GET) == bool(viewer.role and viewer.campaign.paused_at)
    if not posts and amendment == seen and same_pause:
        return HttpResponse(status=204)
    mark_shown(request, viewer, scene, posts)
    context = {
        "scene": scene,
        "posts": render_posts(viewer, scene, posts),
        "amended": amended_since(viewer, scene, seen, after) if amendment != seen else [],
        "last_key": posts[-1].key if posts else after,
        "amendment": amendment,
        "has_map": has_map(scene),
        "round": round_of(Roster.of(viewer), scene),
        "can_post": access.can_post(viewer, scene),
    }
    return render(request, "posts/scene.html#news", context)


@campaign_view
def permalink(request: HttpRequest, viewer: Viewer, scene_key: str, post_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    return redirect(paging.url_of(viewer, scene, access.post_or_404(viewer, scene, post_key)))


@campaign_view
def card_link(request: HttpRequest, viewer: Viewer, scene_key: str, event_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    return redirect(paging.url_of(viewer, scene, access.card_or_404(viewer, scene, event_key).post))

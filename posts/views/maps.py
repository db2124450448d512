"""A scene's map: beside the scene, or a page of its own without JavaScript."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.views import campaign_view
from characters.adapter import adapter_for
from characters.roster import Roster
from posts import access
from posts.actions.drafts import change_draft
from posts.builder.fields import first
from posts.maps import access as map_access
from posts.maps.cutting import cut_picture
from posts.maps.drawing import snapshot_picture, still_picture
from posts.maps.panel import USUAL_RADIUS, Panel
from posts.maps.terrain import Terrain
from posts.models import Scene
from posts.views import dialogs
from posts.writing.draft import Writing
from posts.writing.resuming import resume
from rules import limits
from rules.tags.pieces import whole_number


def _panel(request: HttpRequest, viewer: Viewer, scene: Scene) -> Panel:
    """An open composer sends its text and voice. Otherwise they are those of the stored draft."""
    picks = dialogs.picks_of(request)
    draft = Writing(first(picks, "draft"), first(picks, "voice"))
    if "draft" not in picks and access.can_post(viewer, scene):
        draft = resume(viewer, scene)
    text, at = draft.text[: limits.POST_LENGTH], first(picks, "at")[:40]
    radius = whole_number(first(picks, "radius")[:5])
    radius = USUAL_RADIUS if radius is None else max(0, radius)
    return Panel(viewer, scene, voice=draft.voice, draft=text, actor=first(picks, "as"), at=at, radius=radius)


@never_cache
@vary_on_headers("HX-Request")
@campaign_view
def page(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    """The script asks for it as data, with POST when it sends a draft. Nothing is stored either way."""
    scene = access.scene_or_404(viewer, scene_key)
    panel = _panel(request, viewer, scene)
    context = {
        "tab": "scenes",
        "scene": scene,
        "panel": panel,
        "can_edit": campaign_access.can_manage(viewer) and not scene.closed,
        "stylesheet": adapter_for(viewer.campaign).stylesheet,
    }
    if not dialogs.in_dialog(request):
        return render(request, "posts/maps/page.html", context)
    known = first(dialogs.picks_of(request), "terrain")
    parts = {"panel": "posts/maps/panel.html"} | ({} if known else {"stage": "posts/maps/stage.html"})
    html = {name: render_to_string(template, context, request) for name, template in parts.items()}
    return JsonResponse(panel.for_the_script(known) | html)


@require_POST
@campaign_view
def write(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    """Put an option's tag in the stored draft, where there is no composer to take it."""
    scene, picks = dialogs.writable_scene(viewer, scene_key), dialogs.picks_of(request)
    tag, replaces = first(picks, "tag")[: limits.TAG_LENGTH + 2], first(picks, "replaces")

    def with_the_tag(draft: Writing) -> Writing:
        if replaces and replaces in draft.text:
            return replace(draft, text=tag.join(draft.text.rsplit(replaces, 1)))
        return replace(draft, text=f"{draft.text.rstrip()} {tag}".lstrip())

    if tag:
        change_draft(viewer, scene, with_the_tag)
    return redirect(f"{scene.get_absolute_url()}#composer")


@campaign_view
def backdrop(request: HttpRequest, viewer: Viewer, scene_key: str, stem: str) -> HttpResponse:
    """The uncovered part of the picture. Its address changes with the fog, so a browser may keep it."""
    layout = map_access.layout_or_404(access.scene_or_404(viewer, scene_key))
    terrain = Terrain.of(layout, sees_under_fog=viewer.reads_all)
    if stem != terrain.stamp or not terrain.ground:
        raise Http404
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(cut_picture(terrain), content_type="image/jpeg", headers=headers)


@never_cache
@campaign_view
def still(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    panel = Panel(viewer, access.scene_or_404(viewer, scene_key), voice="", draft="", actor="", at="")
    return HttpResponse(still_picture(panel.roster, panel.terrain, panel.pieces), content_type="image/jpeg")


@never_cache
@campaign_view
def as_it_stood(request: HttpRequest, viewer: Viewer, scene_key: str, event_key: str) -> HttpResponse:
    snapshot = map_access.snapshot_or_404(viewer, access.scene_or_404(viewer, scene_key), event_key)
    return HttpResponse(snapshot_picture(Roster.of(viewer), snapshot), content_type="image/jpeg")

"""Forms that open over a scene, and are plain pages without JavaScript."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access import Viewer
from posts import access
from posts.models import Post, Scene
from posts.reading import paging


def writable_scene(viewer: Viewer, scene_key: str) -> Scene:
    scene = access.scene_or_404(viewer, scene_key)
    if not access.can_post(viewer, scene):
        raise Http404
    return scene


def picks_of(request: HttpRequest) -> dict[str, list[str]]:
    sent = request.POST if request.method == "POST" else request.GET
    return {name: [value.replace("\0", "") for value in values] for name, values in sent.lists()}


def in_dialog(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def show(request: HttpRequest, scene: Scene | None, template: str, context: dict[str, Any]) -> HttpResponse:
    context = {**context, "scene": scene, "tab": "scenes", "dialog": f"posts/builder/{template}.html"}
    return render(request, context["dialog"] if in_dialog(request) else "posts/builder/page.html", context)


def done(request: HttpRequest, viewer: Viewer, scene: Scene, post: Post | None = None) -> HttpResponse:
    """Close the dialog, or redirect without JavaScript. The scene's poll then fetches the new post."""
    if in_dialog(request):
        return HttpResponse(status=204)
    return redirect(paging.url_of(viewer, scene, post) if post else scene)

"""The GM's maps: their list, a new one, and the editor. Each may be reached from a scene, to lay the map out there."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns import pictures
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.views import campaign_view
from campaigns.views.decorators import under_lock
from characters.roster import Roster
from posts import access
from posts.actions import maps as actions
from posts.forms.maps import MapNameForm, NewMapForm, SketchForm
from posts.maps import access as map_access
from posts.maps.editor import starting_point
from posts.models import Layout, Map, Scene
from posts.worlds.maps import scene_map
from rules.grid import METRE


def _story_scene(viewer: Viewer, key: str | None) -> Scene | None:
    campaign_access.require_gm(viewer)
    scene = access.scene_or_404(viewer, key) if key else None
    if scene and scene.out_of_character:
        raise Http404
    return scene


def _list_url(viewer: Viewer, scene: Scene | None) -> str:
    return reverse("posts:maps", args=[viewer.campaign.key, *([scene.key] if scene else [])])


def _editor_url(viewer: Viewer, map: Map, scene: Scene | None) -> str:
    return f"{_list_url(viewer, scene)}{map.key}/"


@campaign_view
def map_list(request: HttpRequest, viewer: Viewer, scene_key: str | None = None) -> HttpResponse:
    scene = _story_scene(viewer, scene_key)
    form = NewMapForm(request.POST or None, request.FILES or None, initial={"name": scene.title[:100] if scene else ""})
    if form.is_valid():
        data = form.cleaned_data
        size = {"columns": data["columns"], "rows": data["rows"], "centimetres": int(data["metres"] * METRE)}
        try:
            map = actions.create_map(viewer, data["name"], picture=data["picture"], **size)
            return redirect(_editor_url(viewer, map, scene) + "#scale" * bool(map.picture))
        except TableError as error:
            form.add_error("name", str(error))
    latest = Layout.objects.filter(map=OuterRef("pk")).order_by("-pk")
    sizes = {name: Subquery(latest.values(name)[:1]) for name in ("columns", "rows")}
    laid = scene_map(scene) if scene else None
    context = {
        "tab": "scenes",
        "scene": scene,
        "form": form,
        "maps": map_access.maps(viewer).annotate(**sizes),
        "current": laid.layout.map if laid else None,
    }
    return render(request, "posts/maps/list.html", context)


@never_cache
@campaign_view
def editor(request: HttpRequest, viewer: Viewer, map_key: str, scene_key: str | None = None) -> HttpResponse:
    scene, map = _story_scene(viewer, scene_key), map_access.map_or_404(viewer, map_key)
    back = f"{scene.get_absolute_url()}#map" if scene else _list_url(viewer, None)
    if request.method == "POST":
        try:
            sketch = SketchForm(request.POST, map=map, characters=set(Roster.of(viewer).people)).sketch()
            actions.save_map(viewer, map, sketch, scene)
        except ValidationError as error:
            return JsonResponse({"problem": error.messages[0]})
        except actions.ChangedMeanwhile as error:
            return JsonResponse({"problem": str(error), "base": error.current.key})
        except TableError as error:
            return JsonResponse({"problem": str(error)})
        return JsonResponse({"next": back})
    context = {"tab": "scenes", "scene": scene, "map": map, "back": back, "start": starting_point(viewer, map, scene)}
    return render(request, "posts/maps/editor.html", context)


@campaign_view
def source(request: HttpRequest, viewer: Viewer, map_key: str) -> HttpResponseBase:
    """The whole picture, which only the GM gets."""
    if not (name := map_access.map_or_404(viewer, map_key).picture.name):
        raise Http404
    return pictures.serve(name)


@campaign_view
@under_lock
def rename(request: HttpRequest, viewer: Viewer, map_key: str) -> HttpResponse:
    map = map_access.map_or_404(viewer, map_key)
    form = MapNameForm(request.POST or None, instance=map)
    if form.is_valid():
        actions.rename_map(viewer, map, form.cleaned_data["name"])
        return redirect(_list_url(viewer, None))
    context = {"tab": "scenes", "form": form, "title": _("Rename the map"), "cancel_url": _list_url(viewer, None)}
    return render(request, "campaigns/form.html", context)


@campaign_view
def delete(request: HttpRequest, viewer: Viewer, map_key: str) -> HttpResponse:
    map = map_access.map_or_404(viewer, map_key)
    if request.method == "POST":
        actions.delete_map(viewer, map)
        return redirect(_list_url(viewer, None))
    context = {
        "tab": "scenes",
        "title": _("Delete the map “%(name)s”") % {"name": map},
        "intro": _("It leaves your list for good. Scenes and posts that show it keep it."),
        "submit": _("Delete"),
        "danger": True,
        "cancel_url": _list_url(viewer, None),
    }
    return render(request, "campaigns/form.html", context)


@require_POST
@campaign_view
def put_away(request: HttpRequest, viewer: Viewer, scene_key: str) -> HttpResponse:
    scene = access.scene_or_404(viewer, scene_key)
    try:
        actions.put_away(viewer, scene)
    except TableError as error:
        messages.error(request, str(error))
    return redirect(scene)

"""Who may reach which map. Whatever is forbidden looks the same as missing."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer
from posts import access
from posts.models import Layout, Map, Scene, SceneMap, Snapshot


def maps(viewer: Viewer) -> QuerySet[Map]:
    """The GM's list. Nobody else learns a map's name, or that it exists."""
    return viewer.campaign.maps.filter(retired=False) if viewer.is_gm else Map.objects.none()


def map_or_404(viewer: Viewer, key: str) -> Map:
    """One that has left the list may still be a scene's."""
    if not viewer.is_gm:
        raise Http404
    return get_object_or_404(viewer.campaign.maps, key=key)


def layout_or_404(scene: Scene) -> Layout:
    laid = get_object_or_404(SceneMap.objects.select_related("layout__map"), scene=scene)
    return laid.layout


def snapshots(viewer: Viewer, scene: Scene) -> QuerySet[Snapshot]:
    """Those of the cards that this reader sees, unless they were undone."""
    seen = access.cards(viewer, scene).filter(event__undone=False)
    return scene.snapshots.filter(event__in=seen.values("event"))


def snapshot_or_404(viewer: Viewer, scene: Scene, event_key: str) -> Snapshot:
    event = access.card_or_404(viewer, scene, event_key).event
    return get_object_or_404(scene.snapshots.select_related("layout__map"), event=event, event__undone=False)

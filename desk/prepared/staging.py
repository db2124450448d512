"""What happens just before a prepared post: its scene opens, and its map is laid out."""

from copy import copy

from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.actions import TableError
from characters.models import Status
from characters.roster import Roster
from desk.models import PlannedScene, PreparedPost, SceneNote
from posts import access
from posts.actions.chapters import put_in_chapter
from posts.actions.maps import Placing, Sketch, save_map
from posts.actions.scenes import Casting, set_closed, start_scene
from posts.models import Map, Scene
from posts.worlds.maps import scene_map
from rules.grid import Square
from rules.text import fold


def set_the_stage(viewer: Viewer, prepared: PreparedPost) -> Scene:
    """Call it in a transaction that holds the campaign's lock, and roll back if the post fails. Raises TableError."""
    if prepared.planned:
        scene = _open(viewer, prepared.planned)
    elif prepared.scene:
        scene = access.scene_or_404(viewer, prepared.scene.key)
        if scene.closed:
            set_closed(viewer, scene, False)
    else:
        raise TableError(_("Its scene has been deleted. Choose another."))
    if prepared.map and not scene.out_of_character:
        _lay_out(viewer, scene, prepared.map)
    return scene


def _open(viewer: Viewer, planned: PlannedScene) -> Scene:
    people, campaign = Roster.of(viewer).people, viewer.campaign
    cast = [key for key in planned.characters if key in people and people[key].status == Status.ACTIVE]
    whole_party, private = planned.who == PlannedScene.Who.PARTY, planned.who == PlannedScene.Who.PRIVATE
    casting = Casting(cast, whole_party, private, flashback=planned.flashback)
    scene = start_scene(viewer, planned.title, planned.summary, casting)
    if planned.chapter:
        same = [one for one in campaign.chapters.all() if fold(one.title) == fold(planned.chapter)]
        put_in_chapter(viewer, scene, same[-1] if same else campaign.chapters.create(title=planned.chapter))
    if planned.notes:
        SceneNote.objects.create(scene=scene, text=planned.notes)
    planned.posts.update(scene=scene, planned=None)
    PlannedScene.objects.filter(pk=planned.pk).delete()
    return scene


def _lay_out(viewer: Viewer, scene: Scene, map: Map) -> None:
    """With the tokens that were placed in its editor. A map that the scene already has is left as play has left it."""
    if (laid := scene_map(scene)) and laid.layout.map_id == map.pk:
        return
    layout, here = map.layouts.latest("pk"), {*access.cast(viewer, scene), *access.speakers(viewer, scene)}
    tokens = {
        key: Placing(square, one.get("hidden", False))
        for key, one in map.lineup.items()
        if key in here and (square := Square.named(one["square"])) and square in layout.grid
    }
    save_map(viewer, map, Sketch(layout, copy(layout), tokens), scene)

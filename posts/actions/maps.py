"""The GM's maps: making one, saving what the editor drew, and laying it out in a scene."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.core.files import File
from django.http import Http404
from django.utils.translation import gettext as _
from PIL import Image

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.audiences import GM_ALONE
from campaigns.ledger import stored
from campaigns.ledger.batch import batched
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording, recording
from campaigns.models import Audience
from characters.roster import Roster
from posts import access, worlds
from posts.actions.steps import enter_in_view, introduce_npcs
from posts.actions.storing import post_lone_cards
from posts.actions.transaction import scene_transaction
from posts.maps.terrain import Terrain
from posts.models import CastMember, Layout, Map, Scene, SceneMap
from posts.models.maps import LAYOUT_COLUMNS, THOUSANDTHS
from posts.worlds.fights import strangers
from posts.worlds.maps import MapRows, scene_map
from rules.board import Token
from rules.grid import CLEAR, COVERED, FLOOR, METRE, Square
from rules.reach import board_of
from rules.results import ASIDE, Result, note
from rules.world import World

# The squares along a picture's longer side, until the GM sets its scale.
FIRST_GUESS = 30
MAPS_A_CAMPAIGN = 500


class Placing(NamedTuple):
    square: Square
    hidden: bool = False


@dataclass(frozen=True)
class Sketch:
    """What the editor sends."""

    # The layout that it started from, and what it has become.
    base: Layout
    drawn: Layout
    # Those who have been moved, by key. None takes one off the map.
    tokens: Mapping[str, Placing | None]


class ChangedMeanwhile(TableError):
    def __init__(self, current: Layout) -> None:
        super().__init__(_("This map's grid was changed somewhere else. Save again to keep yours, or reload the page."))
        self.current = current


def create_map(
    viewer: Viewer,
    name: str,
    *,
    picture: "File[Any] | None" = None,
    columns: int = FIRST_GUESS,
    rows: int = FIRST_GUESS,
    centimetres: int = METRE,
) -> Map:
    """The picture must have been redrawn, and decides the grid's shape. Raises TableError."""
    width, height = columns * THOUSANDTHS, rows * THOUSANDTHS
    if picture:
        with Image.open(picture) as opened:
            width, height = (max(1, side * FIRST_GUESS * THOUSANDTHS // max(opened.size)) for side in opened.size)
        columns, rows = (-(-side // THOUSANDTHS) for side in (width, height))
    with recording(viewer.campaign, campaign_access.require_gm(viewer)):
        if viewer.campaign.maps.filter(retired=False).count() >= MAPS_A_CAMPAIGN:
            raise TableError(_("A campaign can have %(limit)s maps. Delete one first.") % {"limit": MAPS_A_CAMPAIGN})
        map = Map.objects.create(campaign=viewer.campaign, name=name, picture=picture or "")
        ground, fog = FLOOR * columns * rows, CLEAR * columns * rows
        map.layouts.create(
            columns=columns, rows=rows, centimetres=centimetres, ground=ground, fog=fog, width=width, height=height
        )
    return map


def rename_map(viewer: Viewer, map: Map, name: str) -> None:
    campaign_access.require_gm(viewer)
    Map.objects.filter(pk=map.pk).update(name=name)


def delete_map(viewer: Viewer, map: Map) -> None:
    """One that has been played on only leaves the list, since posts show it."""
    with recording(viewer.campaign, campaign_access.require_gm(viewer)):
        if viewer.campaign.scenes.filter(snapshots__layout__map=map).exists():
            Map.objects.filter(pk=map.pk).update(retired=True)
        else:
            map.delete()


def save_map(viewer: Viewer, map: Map, sketch: Sketch, scene: Scene | None = None) -> Layout:
    """With a scene, it becomes that scene's map. Raises TableError."""
    if scene:
        with _directing(viewer, scene) as record:
            return _lay_out(record, viewer, scene, map, sketch)
    with recording(viewer.campaign, campaign_access.require_gm(viewer)):
        map = _still_there(map)
        layout = _merged(sketch, map.layouts.latest("pk"))
        for key, placing in sketch.tokens.items():
            map.lineup.pop(key, None)
            if placing:
                map.lineup[key] = {"square": str(placing.square), "hidden": placing.hidden}
        map.save(update_fields=["lineup"])
        return layout


def put_away(viewer: Viewer, scene: Scene) -> None:
    """Play goes on with no map. Raises TableError."""
    with _directing(viewer, scene) as record:
        if laid := scene_map(scene):
            with record.event(Event.Kind.TAG, Result(note("map.put_away"), verb=ASIDE)) as event:
                _clear(laid)
            post_lone_cards(record, scene, [event])


@contextmanager
def _directing(viewer: Viewer, scene: Scene) -> Iterator[Recording]:
    campaign_access.require_gm(viewer)
    with scene_transaction(viewer, scene) as record:
        if scene.out_of_character:
            raise Http404
        if scene.closed:
            raise TableError(_("This scene is closed. Reopen it to change its map."))
        yield record


def _still_there(map: Map) -> Map:
    if found := Map.objects.filter(pk=map.pk).first():
        return found
    raise Http404


def _clear(laid: SceneMap) -> None:
    with batched() as batch:
        for token in laid.tokens.all():
            batch.delete(token)
    laid.delete()


def _merged(sketch: Sketch, current: Layout) -> Layout:
    """The current layout with what the editor changed, so that a stale page undoes nothing. Stored, if it is new."""
    base, layout = sketch.base, copy(sketch.drawn)
    if base.pk != current.pk:
        if not base.geometry == layout.geometry == current.geometry:
            raise ChangedMeanwhile(current)
        for name in ("ground", "fog"):
            squares = zip(*(getattr(one, name) for one in (base, layout, current)), strict=True)
            setattr(layout, name, "".join(theirs if mine == was else mine for was, mine, theirs in squares))
        if layout.centimetres == base.centimetres:
            layout.centimetres = current.centimetres
    if (layout.geometry, layout.grid, layout.fog) == (current.geometry, current.grid, current.fog):
        return current
    return Layout.objects.create(map_id=current.map_id, **{name: getattr(layout, name) for name in LAYOUT_COLUMNS})


def _lay_out(record: Recording, viewer: Viewer, scene: Scene, map: Map, sketch: Sketch) -> Layout:
    laid, map = scene_map(scene), _still_there(map)
    was = laid.layout if laid and laid.layout.map_id == map.pk else None
    layout = _merged(sketch, was or map.layouts.latest("pk"))
    _join_the_cast(viewer, scene, sketch)
    start = worlds.load_world(viewer, scene)
    if was == layout and _with_tokens(start, sketch.tokens).board == start.board and not _met(start, sketch):
        return layout
    scene.has_had_map = True
    scene.save(update_fields=["has_had_map"])

    # The card and its audience depend on what the players gain, which is known only once it is done.
    with record.event(Event.Kind.TAG) as event, batched() as batch:
        if laid and not was:
            _clear(laid)
        laid = laid if laid and was else SceneMap(scene=scene)
        laid.layout = layout
        laid.save()
        introduce_npcs(viewer, scene, [*_met(start, sketch)], None)
        viewer.memo.clear()
        before = worlds.load_world(viewer, scene)
        after = _with_tokens(before, sketch.tokens)
        rows = MapRows(batch, Roster.of(viewer), scene)
        rows.store(board_of(before), board_of(after))
    enter_in_view(viewer, scene, [key for key in board_of(after).tokens if board_of(after).is_in_view(key)])
    rows.take_snapshot(event, after, after)
    event.card = stored.dump_result(Result(note(_what_changed(was, layout)), verb=ASIDE, mapped=True))
    if was and _open_to_all(was, start) == _open_to_all(layout, after):
        event.audience = Audience.of(viewer.campaign.pk, GM_ALONE)
    event.save(update_fields=["card", "audience"])
    post_lone_cards(record, scene, [event])
    return layout


def _join_the_cast(viewer: Viewer, scene: Scene, sketch: Sketch) -> None:
    """Those whom the players know join it unseen, until their tokens come into view."""
    roster, cast, allowed = Roster.of(viewer), access.cast(viewer, scene), access.speakers(viewer, scene)
    joining = [key for key, placing in sketch.tokens.items() if placing and key not in cast and key in allowed]
    unmet = strangers(roster, [*cast, *joining])
    CastMember.objects.bulk_create(
        CastMember(scene=scene, character_id=roster.people[key].pk, unseen=key not in unmet) for key in joining
    )
    viewer.memo.clear()


def _met(world: World[Any], sketch: Sketch) -> list[str]:
    """The strangers whom the GM has put in plain view."""
    open_to_view = ((key, placing.square) for key, placing in sketch.tokens.items() if placing and not placing.hidden)
    drawn = sketch.drawn
    return [key for key, at in open_to_view if key in world.strangers and drawn.fog[drawn.grid.index(at)] != COVERED]


def _with_tokens(world: World[Any], tokens: Mapping[str, Placing | None]) -> World[Any]:
    board = board_of(world)
    for key, placing in tokens.items():
        if key not in world.cast_ids:
            continue
        token = placing and board.tokens.get(key, Token(placing.square))
        if token and placing:
            # A stranger's token needs no hiding, and must show as soon as the players meet him.
            hidden = placing.hidden and key not in world.strangers
            token = replace(token, square=placing.square, hidden=hidden, last_seen=token.last_seen if hidden else None)
        board = board.put(key, token)
    return replace(world, board=board)


def _what_changed(was: Layout | None, layout: Layout) -> str:
    if not was:
        return "map.shown"
    lifted = was.geometry == layout.geometry and (COVERED, CLEAR) in zip(was.fog, layout.fog, strict=True)
    return "map.uncovered" if lifted else "map.changed"


def _open_to_all(layout: Layout, world: World[Any]) -> object:
    """All that the players know of a map. A change that leaves this as it was must leave them no trace."""
    board = board_of(world)
    tokens = {key: square for key in board.tokens if key not in world.strangers and (square := board.shown_at(key))}
    return Terrain.of(layout, sees_under_fog=False).stamp, tokens

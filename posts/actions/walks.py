"""Finding a declared round's ways across the map before the campaign is locked."""

from contextlib import suppress
from dataclasses import replace

from campaigns.access import Viewer
from campaigns.ids import new_key
from characters.roster import Roster
from posts import worlds
from posts.models import Scene
from rules.play import dry_run
from rules.tags.names import Names
from rules.tags.reading import read_tag


def find_ways_early(viewer: Viewer, scene: Scene) -> None:
    """It decides nothing. The grid remembers the ways that a dry run finds, so ending the round searches for none."""
    if not (scene.has_had_map and viewer.is_gm):
        return
    # With no lock, it may meet a character that another request is just adding or deleting.
    with suppress(KeyError):
        world = worlds.load_world(viewer, scene)
        if world.board and world.fight and world.fight.declarations:
            dry_run(world, [replace(read_tag("turno", Names(world, Roster.of(viewer).author)), key=new_key())])

"""Between a scene's rows and the engine's World."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.access import Viewer
from campaigns.ledger.models import Event, Roll
from campaigns.prepared import prepared
from characters import sheets
from characters.roster import Roster
from posts import access
from posts.fights import storage
from posts.models import Fighter, Scene
from rules import world as engine

# Of each character's rolls since her last post but one. Real play stays far below it.
ROLLS_RECALLED = 60


@prepared
def _fighters(campaign: int) -> QuerySet[Fighter]:
    return Fighter.objects.filter(fight__scene__campaign=campaign).select_related("fight")


def load_world(
    viewer: Viewer, scene: Scene, *, joining: Sequence[str] = (), whole_campaign: bool = False
) -> engine.World[Any]:
    """The scene as it is now. `joining` are in its cast for the occasion."""
    campaign, people = viewer.campaign, Roster.of(viewer).by_pk
    cast = list(dict.fromkeys([*access.cast(viewer, scene), *joining]))
    fighters = list(_fighters(campaign.pk))
    here = {people[row.character_id].key: row for row in fighters if row.fight.scene_id == scene.pk}
    wanted = campaign.characters.all() if whole_campaign else sheets.characters_of(campaign.pk, [*cast, *here])
    rows = {row.key: row for row in wanted}
    others = [row for key, row in rows.items() if key not in cast and people[row.pk].approved]
    world = replace(sheets.load_world(campaign, [rows[key] for key in cast], others), scene=scene.key)
    if scene.flashback:
        unharmed = (replace(world.system.unharmed(one), seized=False) for one in world.characters.values())
        return replace(world.put(*unharmed), flashback=True)
    return replace(
        world,
        fight=storage.load_fight(Roster.of(viewer), here),
        fighting_elsewhere=frozenset(people[row.character_id].key for row in fighters) - here.keys(),
        strangers=storage.strangers(Roster.of(viewer), cast),
    )


def with_past(world: engine.World[Any], viewer: Viewer, scene: Scene) -> engine.World[Any]:
    """Add the rolls that this reader could revise: each character's latest, and those since her last post but one."""
    if not world.system.remembers_rolls:
        return world
    people = Roster.of(viewer).people
    seen = Exists(access.cards(viewer, scene).filter(event=OuterRef("event"), event__voided_by=None))
    found = []
    for key in world.cast_ids:
        rolls = Roll.objects.filter(seen, roller=key, remembered=True).select_related("event")
        if not (latest := list(rolls.order_by("-event", "-index")[:ROLLS_RECALLED])):
            continue
        hers = access.posts(viewer, scene).filter(character=people[key].pk).order_by("-sequence")
        since = next(iter(hers.values_list("sequence", flat=True)[1:2]), 0)
        found += [(row, row.event.sequence >= since) for row in latest]
    found.sort(key=lambda pair: (pair[0].event_id, pair[0].index))
    return replace(world, past=tuple(_past_roll(row, recent) for row, recent in found))


def _past_roll(row: Roll, recent: bool) -> engine.PastRoll:
    result = row.event.result
    roll = replace(result.rolls[row.index], inputs=row.inputs)
    return engine.PastRoll(row.event.key, row.index, roll, result.label, row.event.blind, recent)


def store_world(
    viewer: Viewer, scene: Scene, event: Event, before: engine.World[Any], after: engine.World[Any]
) -> None:
    """Save the difference, inside its event."""
    if not after.flashback:
        sheets.store_characters(viewer.campaign, before, after)
    if after.fight != before.fight:
        storage.store_fight(Roster.of(viewer), scene, event, after.fight)
    if after.elapsed != before.elapsed:
        storage.advance_clock(scene, after.elapsed - before.elapsed)

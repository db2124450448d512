"""Between a scene's rows and the engine's World."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from typing import Any

from django.db.models import Exists, OuterRef, Q, Subquery

from campaigns.access import Viewer
from campaigns.ledger.batch import Batch, batched
from campaigns.ledger.models import Event, Roll
from characters import sheets
from characters.roster import Roster
from characters.shared_rows import store_stash
from posts import access
from posts.models import Fighter, Scene
from posts.worlds import fights, handouts, maps
from rules import world as engine

# How many of each character's recent rolls are loaded for revising. Real play stays far below it.
ROLLS_RECALLED = 60


def load_world(
    viewer: Viewer, scene: Scene, *, joining: Sequence[str] = (), whole_campaign: bool = False
) -> engine.World[Any]:
    """The scene as the engine's World. The characters in `joining` are treated as part of its cast."""
    campaign, people = viewer.campaign, Roster.of(viewer).by_pk
    cast = list(dict.fromkeys([*access.cast(viewer, scene), *joining]))
    fighters = list(Fighter.objects.filter(fight__scene__campaign=campaign).select_related("fight"))
    here = {people[row.character_id].key: row for row in fighters if row.fight.scene_id == scene.pk}
    # A player cannot name these, but an area may catch them.
    present = [*cast, *access.unseen_cast(viewer, scene)]
    wanted = campaign.characters.all() if whole_campaign else sheets.characters_of(campaign.pk, [*present, *here])
    rows = {row.key: row for row in wanted}
    others = [row for key, row in rows.items() if key not in cast and people[row.pk].approved]
    world = replace(sheets.load_world(campaign, [rows[key] for key in cast], others), scene=scene.key)
    if pages := handouts.load_handouts(Roster.of(viewer)):
        world = replace(world, handouts=pages)
    if board := maps.load_board(Roster.of(viewer), scene, present):
        world = replace(world, board=board, strangers=fights.strangers(Roster.of(viewer), cast))
    if scene.flashback:
        unharmed = (replace(world.system.unharmed(one), seized=False) for one in world.characters.values())
        return replace(world.put(*unharmed), flashback=True)
    return replace(
        world,
        fight=fights.load_fight(Roster.of(viewer), here),
        fighting_elsewhere=frozenset(people[row.character_id].key for row in fighters) - here.keys(),
        strangers=fights.strangers(Roster.of(viewer), cast),
    )


def with_past(world: engine.World[Any], viewer: Viewer, scene: Scene) -> engine.World[Any]:
    """Add the rolls that this reader could revise: each character's latest, and those since her last post but one."""
    if not world.system.remembers_rolls:
        return world
    seen = Exists(access.cards(viewer, scene).filter(event=OuterRef("event"), event__voided_by=None))
    rolls = Roll.objects.filter(seen, remembered=True)
    her_rolls = rolls.filter(roller=OuterRef("key")).order_by("-event").values("event")
    her_posts = access.posts(viewer, scene).filter(character=OuterRef("pk")).order_by("-sequence").values("sequence")
    cast = viewer.campaign.characters.filter(key__in=world.cast_ids).annotate(
        oldest=Subquery(her_rolls[ROLLS_RECALLED - 1 : ROLLS_RECALLED]), since=Subquery(her_posts[1:2])
    )
    wanted, recent_from = Q(pk__in=[]), {}
    for key, oldest, since in cast.values_list("key", "oldest", "since"):
        wanted |= Q(remembered=True, roller=key, event__gte=oldest or 0)
        recent_from[key] = since or 0
    rows = sorted(rolls.filter(wanted), key=attrgetter("event_id", "index"))
    # One event may hold a roll of each character, so each is read once.
    events = Event.objects.in_bulk({row.event_id for row in rows})
    results = {pk: event.result for pk, event in events.items()}

    def past_roll(row: Roll) -> engine.PastRoll:
        event, result = events[row.event_id], results[row.event_id]
        roll, recent = replace(result.rolls[row.index], inputs=row.inputs), event.sequence >= recent_from[row.roller]
        return engine.PastRoll(event.key, row.index, roll, result.label, event.blind, recent)

    return replace(world, past=tuple(map(past_roll, rows)))


class WorldRows:
    """A scene's rows, read once for all of these changes, each of which is a world before and after."""

    def __init__(
        self, batch: Batch, viewer: Viewer, scene: Scene, changes: Sequence[tuple[engine.World[Any], engine.World[Any]]]
    ) -> None:
        self.batch, self.viewer, self.scene = batch, viewer, scene
        self.keys = {key for before, after in changes for key in sheets.changed_between(before, after)}

    @cached_property
    def _sheets(self) -> sheets.SheetRows:
        return sheets.SheetRows(self.batch, self.viewer.campaign, self.keys)

    @cached_property
    def _fight(self) -> fights.FightRows:
        return fights.FightRows(self.batch, Roster.of(self.viewer), self.scene)

    @cached_property
    def map(self) -> maps.MapRows:
        return maps.MapRows(self.batch, Roster.of(self.viewer), self.scene)

    @cached_property
    def character_ids(self) -> dict[str, int]:
        return {key: person.pk for key, person in Roster.of(self.viewer).people.items()}

    def store(self, event: Event, before: engine.World[Any], after: engine.World[Any]) -> None:
        """Save the difference, inside its event."""
        if self.keys and not after.flashback:
            self._sheets.store(before, after)
        if after.stash != before.stash and not after.flashback:
            store_stash(self.viewer.campaign, after.stash)
        if after.handouts is not before.handouts:
            handouts.store_handouts(Roster.of(self.viewer), event, before.handouts, after.handouts)
        if after.fight != before.fight:
            self._fight.store(event, before.fight, after.fight)
        if before.board and after.board and after.board is not before.board:
            self.map.store(before.board, after.board)
        if after.elapsed != before.elapsed:
            fights.advance_clock(self.scene, after.elapsed - before.elapsed)


def store_world(
    viewer: Viewer, scene: Scene, event: Event, before: engine.World[Any], after: engine.World[Any]
) -> None:
    """Save the difference, inside its event."""
    with batched() as batch:
        WorldRows(batch, viewer, scene, [(before, after)]).store(event, before, after)

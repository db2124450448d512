"""Updating the `Awaited` rows, once at the end of every recording that could change them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.access import Viewer
from campaigns.audiences import Readers, readers_of
from campaigns.ledger.inserting import insert_all
from campaigns.ledger.models import Change, Event
from campaigns.ledger.recording import Recording
from campaigns.models import Audience, Role
from characters.models import Status
from characters.roster import Person, Roster
from posts import access, worlds
from posts.models import Awaited, Card, CastMember, Fight, Post, Scene
from posts.models.waiting import Reason
from posts.waiting import clocks
from rules import bearing
from rules.common.turns import waits_behind, yet_to_act
from rules.world import World

# The note of the card that ends the wait for someone named as next.
LAPSED = "wait.lapsed"


class WaitKey(NamedTuple):
    """What makes a wait the same one as before, so that it keeps its clock."""

    character_id: int | None
    reason: str
    round: int = 0
    offer_id: int | None = None
    post_id: int | None = None

    @classmethod
    def of(cls, row: Awaited) -> "WaitKey":
        return cls(row.character_id, row.reason, row.round, row.offer_id, row.post_id)


# The id of each wait's audience, by its key.
Waits = dict[WaitKey, int | None]
# The ids of each offer, of its character and of its audience.
Offers = Iterable[tuple[int, int | None, int | None]]


@dataclass
class SceneChanges:
    """What a recording has changed in one scene, so that updating its waits rereads as little as possible."""

    scene: Scene
    viewer: Viewer | None = None
    world: World[Any] | None = None
    # A changed character is in another scene's fight.
    affects_other_scenes: bool = False
    recheck: bool = False
    latest: Post | None = None
    named: Waits = field(default_factory=dict)


def changes_in(record: Recording, scene: Scene) -> SceneChanges:
    found: SceneChanges = record.memo.setdefault(SceneChanges, {}).setdefault(scene.pk, SceneChanges(scene))
    return found


def note_play(record: Recording, viewer: Viewer, scene: Scene, before: World[Any], after: World[Any]) -> None:
    changes = changes_in(record, scene)
    changes.viewer, changes.world = viewer, after
    changes.affects_other_scenes |= any(
        before[id] != after[id] for id in after.fighting_elsewhere & after.characters.keys()
    )


def nameable(viewer: Viewer, scene: Scene) -> list[Person]:
    """Whom a post may name as next."""
    roster = Roster.of(viewer)
    cast = (roster.people[key] for key in access.cast(viewer, scene))
    return [person for person in cast if is_played(person) and not roster.plays(person.key)]


def note_post(record: Recording, viewer: Viewer, post: Post, next_up: Collection[str]) -> None:
    """Note whom a post names as next. It names only its own readers, and a secret post names each in secret."""
    changes, reach = changes_in(record, post.scene), readers_of(post.reach)
    changes.viewer = viewer
    for person in nameable(viewer, post.scene) if next_up else ():
        if person.key in next_up and (reach is None or person.key in reach.characters):
            audience = Audience.of(record.campaign.pk, reach and Readers(frozenset({person.key})))
            changes.named[WaitKey(person.pk, Reason.NAMED, post_id=post.pk)] = audience.pk if audience else None


def is_played(person: Person) -> bool:
    """Whether a player makes this character's moves. If not, the GM does."""
    return person.player_id is not None and not person.npc and not person.seized


def update_waits(record: Recording, **sent: Any) -> None:
    by_scene: dict[int, SceneChanges] = record.memo.get(SceneChanges, {})
    kinds = {event.kind for event in record.events}
    if kinds - {Event.Kind.TAG, Event.Kind.CREATION} or any(
        changes.affects_other_scenes for changes in by_scene.values()
    ):
        busy = Q(pk__in=Awaited.objects.filter(scene__campaign=record.campaign).values("scene"))
        # The requests to a retired character stay open, with nobody awaited.
        busy |= Q(pk__in=CastMember.objects.filter(character__in=_with_changed(record, "status")).values("scene"))
        for scene in record.campaign.scenes.filter(busy | Q(pk__in=by_scene) | Q(fight__isnull=False)):
            changes_in(record, scene).recheck = True
    anyone = Viewer(record.campaign, None, AnonymousUser())
    if Event.Kind.VOID in kinds:
        _restore_named_waits(record, Roster.of(anyone))
    for changes in record.memo.get(SceneChanges, {}).values():
        if not changes.scene.out_of_character:
            _update_scene(record, changes, anyone, restored=Event.Kind.VOID in kinds)
    if Event.Kind.EDIT in kinds:
        _restart_for_new_players(record)


def _with_changed(record: Recording, name: str) -> QuerySet[Change, Any]:
    """The ids of the characters in whom this recording changed that field, as a subquery."""
    return Change.objects.filter(event__in=[event for event in record.events if event.pk], field=name).values("about")


def _restore_named_waits(record: Recording, roster: Roster) -> None:
    """Waits are not in the ledger, so undoing a lapse has no change to put back."""
    voids = record.campaign.events.filter(sequence=record.sequence, kind=Event.Kind.VOID)
    undone = Card.objects.filter(event__voided_by__in=voids, event__undone=True, quoted=False)
    for card in undone.filter(event__card__title__code=LAPSED).select_related("event", "post__scene"):
        if her := roster.people.get(card.event.result.actor or ""):
            cause = WaitKey(her.pk, Reason.NAMED, post_id=card.post_id)
            changes_in(record, card.post.scene).named[cause] = card.event.audience_id


def _restart_for_new_players(record: Recording) -> None:
    """Whoever takes a character over gets the whole pace, and a reminder of their own."""
    handed = _with_changed(record, "player_id")
    if rows := list(Awaited.objects.filter(character__in=handed).select_related("character")):
        for row in rows:
            row.reminded = False
        players = {row.character.pk: row.character.player_id for row in rows if row.character}
        clocks.start(rows, record.campaign.pk, players)
        Awaited.objects.bulk_update(rows, ["since", "deadline", "reminded", "wake_at"])


def _update_scene(record: Recording, changes: SceneChanges, anyone: Viewer, *, restored: bool) -> None:
    scene, roster = changes.scene, Roster.of(anyone if changes.recheck else changes.viewer or anyone)
    rows = {WaitKey.of(row): row for row in Awaited.objects.filter(scene=scene)}
    had = {cause: row.audience_id for cause, row in rows.items()}
    wanted = {} if scene.closed else _wanted(record, changes, roster, anyone, had)
    if gone := [row.pk for cause, row in rows.items() if cause not in wanted]:
        Awaited.objects.filter(pk__in=gone).delete()
    for cause in rows.keys() & wanted.keys():
        if had[cause] != wanted[cause]:  # a request has been revealed
            Awaited.objects.filter(pk=rows[cause].pk).update(audience=wanted[cause])
    new = [
        Awaited(scene=scene, audience_id=audience, restored=restored, **cause._asdict())
        for cause, audience in wanted.items()
        if cause not in rows
    ]
    if new:
        players = {pk: roster.by_pk[pk].player_id for row in new if (pk := row.character_id)}
        clocks.start(new, record.campaign.pk, players)
        insert_all(new)


def _wanted(record: Recording, changes: SceneChanges, roster: Roster, anyone: Viewer, had: Waits) -> Waits:
    turns = _turns(changes, roster, anyone, had)
    if changes.world or changes.recheck:
        requests = dict(_requests(changes, roster, anyone, _open_offers(record, changes, had)))
    else:
        requests = {cause: audience for cause, audience in had.items() if cause.reason == Reason.REQUEST}
    wanted = {**(turns or {}), **requests, **_free_to_act(_named(changes, roster, had), changes, roster, anyone)}
    if turns is not None:
        if not turns:
            wanted[WaitKey(None, Reason.MOVED, _round_of(changes, had))] = None
    elif not wanted and _players_spoke_last(changes):
        wanted[WaitKey(None, Reason.MOVED)] = None
    return wanted


def _round_of(changes: SceneChanges, had: Waits) -> int:
    return changes.world.fight.round if changes.world and changes.world.fight else max(cause.round for cause in had)


def _turns(changes: SceneChanges, roster: Roster, anyone: Viewer, had: Waits) -> Waits | None:
    """The waits for turns, or None with no fight. In a fight, a fighter or the GM is always awaited."""
    fighting, world = any(cause.round for cause in had), changes.world
    if world is None and not changes.recheck:
        return {cause: None for cause in had if cause.reason == Reason.TURN} if fighting else None
    # The loaded world is the author's view, from before this post introduced anyone, so it may need reloading.
    if changes.recheck or world is None or (world.option("strict_order") if world.fight else fighting):
        if not Fight.objects.filter(scene=changes.scene).exists():
            return None
        changes.world = world = worlds.load_world(anyone, changes.scene)
    if not (fight := world.fight):
        return None
    turns: Waits = {}
    for fighter in fight.fighters:
        if yet_to_act(world, fighter.id) and not waits_behind(world, fighter.id):
            person, now = roster.people[fighter.id], world[fighter.id]
            played = is_played(person) and not now.npc and not now.seized
            turns[WaitKey(person.pk if played else None, Reason.TURN, fight.round)] = None
    return turns


def _open_offers(record: Recording, changes: SceneChanges, had: Waits) -> Offers:
    """Tags only add their own to those that were awaited, so a roll need not search the whole site's open offers."""
    awaited = [cause.offer_id for cause in had if cause.offer_id]
    offering = [event.pk for event in record.events if event.card and event.card.get("offers")]
    if not (changes.recheck or awaited or offering):
        return []
    # Asked of each open offer. Given a join, SQLite starts from the scene and goes through all its posts.
    here = Exists(Card.objects.filter(event=OuterRef("event"), quoted=False, post__scene=changes.scene))
    among = Q() if changes.recheck else Q(pk__in=awaited) | Q(event__in=offering)
    offers = access.valid_offers().filter(among, here, open=True, event__voided_by=None).order_by("event", "pk")
    return offers.values_list("pk", "to", "event__audience")


def _can_act(changes: SceneChanges, anyone: Viewer, key: str) -> bool:
    world = changes.world = changes.world or worlds.load_world(anyone, changes.scene)
    return key not in world.characters or bearing.can_act(world, key)


def _requests(
    changes: SceneChanges, roster: Roster, anyone: Viewer, offers: Offers
) -> Iterator[tuple[WaitKey, int | None]]:
    """A wait for each open offer. If the player cannot answer it, the GM is awaited instead."""
    # One character may have been asked for many rolls, and many offers share an audience.
    can_act = cache(partial(_can_act, changes, anyone))
    readers_in = cache(lambda pk: Audience.objects.get(pk=pk).readers)
    for pk, to, audience in offers:
        asked = roster.by_pk[to] if to else None
        if asked and asked.status != Status.ACTIVE:
            continue
        readers = readers_in(audience) if audience and asked else None
        hers = asked and is_played(asked) and (readers is None or asked.key in readers.characters)
        hers = asked and hers and can_act(asked.key)
        yield WaitKey(to if hers else None, Reason.REQUEST, offer_id=pk), audience


def _named(changes: SceneChanges, roster: Roster, had: Waits) -> Waits:
    """Waits for characters named as next. A character's post ends hers, unless that would give away a secret post."""
    post, named = changes.latest, {cause: audience for cause, audience in had.items() if cause.reason == Reason.NAMED}
    if named and post and post.character_id:
        hers = post.author_id == roster.by_pk[post.character_id].player_id
        for cause, audience in list(named.items()):
            if cause.character_id == post.character_id and (post.reach_id is None or (audience and hers)):
                del named[cause]
    waiting = {(cause.character_id, audience) for cause, audience in named.items()}
    named |= {cause: to for cause, to in changes.named.items() if (cause.character_id, to) not in waiting}
    if named and changes.recheck:
        cast = [roster.people[key] for key in access.cast(roster.viewer, changes.scene)]
        present = {person.pk for person in cast if is_played(person)}
        return {cause: audience for cause, audience in named.items() if cause.character_id in present}
    return named


def _free_to_act(named: Waits, changes: SceneChanges, roster: Roster, anyone: Viewer) -> Waits:
    """Nobody waits for a character whom a condition forbids to act."""
    may_have_changed = changes.world or changes.recheck or changes.named
    if not (named and may_have_changed and anyone.campaign.uses_rulebook):
        return named
    world = changes.world or worlds.load_world(anyone, changes.scene)
    barred = {roster.people[one.id].pk for one in world.cast if bearing.forbids(world, one.id, "action")}
    return {cause: audience for cause, audience in named.items() if cause.character_id not in barred}


def _players_spoke_last(changes: SceneChanges) -> bool:
    latest = changes.latest or changes.scene.posts.filter(deleted=False).select_related("author").last()
    return latest is not None and latest.author.role != Role.GM

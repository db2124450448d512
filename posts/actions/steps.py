"""Storing what the engine did: one event for each tag."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from campaigns.access import Viewer
from campaigns.audiences import GM_ALONE, Readers, readers_of
from campaigns.ledger.batch import batched
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from campaigns.models import Audience
from characters.actions.appear import appear
from characters.models import Offer
from characters.roster import Roster
from characters.sheets import store_offers
from posts import access, worlds
from posts.actions.arrivals import store_arrivals
from posts.fights.summary import with_summary
from posts.models import Card, Scene
from posts.waiting import updating
from posts.writing.addressing import Addresser
from rules.lurking import named_in
from rules.play import Step
from rules.system import System
from rules.tags.verbs import BLIND, HIDDEN


class PlayedTag(NamedTuple):
    step: Step
    text: str
    # Who reads the place where the tag stands.
    place: Readers | None
    answering: Offer | None = None


def save_step(
    record: Recording,
    viewer: Viewer,
    scene: Scene,
    step: Step,
    *,
    text: str,
    place: Readers | None,
    answering: Offer | None = None,
) -> Event:
    return save_steps(record, viewer, scene, [PlayedTag(step, text, place, answering)])[0]


def save_steps(record: Recording, viewer: Viewer, scene: Scene, tags: Sequence[PlayedTag]) -> list[Event]:
    """Each row is read and written once, however many of them change it, unless creatures arrive in between."""
    arriving = (at for at, tag in enumerate(tags[:-1], 1) if _brings_creatures(tag.step))
    if cut := next(arriving, None):
        return save_steps(record, viewer, scene, tags[:cut]) + save_steps(record, viewer, scene, tags[cut:])
    changes = [(step.before, step.after) for tag in tags for step in (*tag.step.first, tag.step)]
    with batched() as batch:
        rows = worlds.WorldRows(batch, viewer, scene, changes)
        return [_save(record, rows, *tag) for tag in tags]


def _brings_creatures(step: Step) -> bool:
    return step.after.cast_ids != step.before.cast_ids


def _save(
    record: Recording, rows: worlds.WorldRows, step: Step, text: str, place: Readers | None, answering: Offer | None
) -> Event:
    """The event's audience is fixed here."""
    viewer, scene, command, result = rows.viewer, rows.scene, step.command, step.result
    revised = viewer.campaign.events.get(key=result.revises) if result.revises else None
    readers = readers_of(revised.audience) if revised else _readers(viewer, step, place)
    if step.first:
        _save_declared_results(record, rows, step.first, None if command.verb.ends_round else readers)
    event = record.new_event(
        Event.Kind.TAG,
        with_summary(record, scene, step),
        key=command.key,
        text=text,
        audience=Audience.of(viewer.campaign.pk, readers),
        # A request for a blind roll has no dice of its own to hide.
        blind=command.has(BLIND) and not result.readers,
        points_at=revised or (answering.event if answering else None),
    )
    record.add([event])
    with rows.batch.inside(event, result):
        _store(rows, event, step)
        store_offers(event, result.offers, rows.character_ids)
        _withdraw_offers(revised, result.withdraws)
        if answering:
            answering.open, answering.answer = False, event
            answering.save()
    updating.note_play(record, viewer, scene, step.before, step.after)
    introduce_npcs(viewer, scene, [*named_in(command)], readers)
    if result.mapped:
        rows.map.take_snapshot(event, step.before, step.after)
    return event


def _store(rows: worlds.WorldRows, event: Event, step: Step) -> None:
    before, after = step.before, step.after
    if (after.arrivals, after.departures) != (before.arrivals, before.departures):
        seen_by = GM_ALONE if event.blind else readers_of(event.audience)
        store_arrivals(
            rows.viewer, rows.scene, before, after, intersection_of(readers_of(rows.scene.audience), seen_by)
        )
    rows.store(event, before, after)


def _withdraw_offers(revised: Event | None, tags: tuple[str, ...]) -> None:
    """Close these offers on the revised roll, and on every earlier version of it."""
    while revised and tags:
        for offer in revised.offers.filter(open=True, tag__in=tags):
            offer.open = False
            offer.save()
        revised = revised.points_at if revised.result.revises else None


def _save_declared_results(
    record: Recording, rows: worlds.WorldRows, steps: Sequence[Step], among: Readers | None
) -> None:
    """Store a declared action's result as an event of its author's, for those of its readers who are in `among`."""
    found = record.campaign.events.filter(key__in=[step.command.follows for step in steps])
    declared = {event.key: event for event in found.select_related("audience", "by").defer("card")}

    def result_event(step: Step) -> Event:
        declaring = declared[step.command.follows or ""]
        audience = declaring.audience
        if among:
            saw = readers_of(audience) or among
            both = Readers(saw.characters & among.characters, saw.members & among.members)
            audience = Audience.of(record.campaign.pk, both)
        return record.new_event(
            Event.Kind.TAG,
            step.result,
            by=declaring.by,
            key=step.command.key,
            text=declaring.text,
            audience=audience,
            blind=declaring.blind,
            points_at=declaring,
        )

    events = [result_event(step) for step in steps]
    record.add(events)
    for step, event in zip(steps, events, strict=True):
        with rows.batch.inside(event, step.result):
            _store(rows, event, step)
            store_offers(event, step.result.offers, rows.character_ids)
        if step.result.mapped:
            rows.map.take_snapshot(event, step.before, step.after)
    record.memo.setdefault(place_declared_results, []).extend(events)


def place_declared_results(record: Recording, **sent: Any) -> None:
    """Put each result's card in the post that declared it. Runs last, since that post may be the one being stored."""
    if events := record.memo.get(place_declared_results):
        declared = Card.objects.filter(event__in=[event.points_at_id for event in events], quoted=False)
        posts = dict(declared.values_list("event", "post"))
        Card.objects.bulk_create(Card(post_id=posts[event.points_at_id], event=event) for event in events)


def introduce_npcs(viewer: Viewer, scene: Scene, keys: list[str | None], readers: Readers | None) -> None:
    """Make the non-player characters among `keys` known to these readers of the scene."""
    people = Roster.of(viewer).people
    if readers is None:
        enter_in_view(viewer, scene, keys)
    if strangers := [key for key in keys if key and people[key].npc and not people[key].known]:
        appear(viewer.campaign, strangers, intersection_of(readers_of(scene.audience), readers))


def enter_in_view(viewer: Viewer, scene: Scene, keys: Iterable[str | None]) -> None:
    """Those among `keys` who came into the scene unseen are in its cast for everyone."""
    if seen := set(access.unseen_cast(viewer, scene)).intersection(keys):
        scene.cast.filter(character__key__in=seen).update(unseen=False)


def intersection_of(outer: Readers | None, inner: Readers | None) -> Readers | None:
    if outer is None or inner is None:
        return inner if outer is None else outer
    return Readers(outer.characters & inner.characters, inner.members)


def _readers(viewer: Viewer, step: Step, place: Readers | None) -> Readers | None:
    command = step.command
    if command.verb is System.of(step.before).notice:
        return GM_ALONE
    if not (step.result.hidden or command.has(HIDDEN) or command.has(BLIND)):
        return place
    asked = [command.actor_id] if command.answers and command.actor_id else []
    return Addresser.of(viewer, None).narrowed(place, [*step.result.readers, *asked])

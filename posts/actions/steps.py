"""Storing what the engine did: one event for each tag."""

from collections.abc import Iterator
from typing import Any

from campaigns.access import Viewer
from campaigns.audiences import GM_ALONE, Readers, readers_of
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from campaigns.models import Audience
from characters.actions.appear import appear
from characters.models import Offer
from characters.roster import Roster
from characters.sheets import store_offers
from posts import worlds
from posts.models import Scene
from posts.writing.addressing import Addresser
from rules.play import Step
from rules.tags.names import Named
from rules.tags.verbs import BLIND, HIDDEN
from rules.tags.who import Group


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
    """`place` is who reads the place where the tag stands. The event's audience is fixed here."""
    order, result = step.order, step.result
    revised = viewer.campaign.events.get(key=result.revises) if result.revises else None
    readers = readers_of(revised.audience) if revised else _readers(viewer, step, place)
    with record.event(
        Event.Kind.TAG,
        result,
        key=order.key,
        text=text,
        audience=Audience.of(viewer.campaign.pk, readers),
        # A request for a blind roll has no dice of its own to hide.
        blind=order.has(BLIND) and not result.readers,
        points_at=revised or (answering.event if answering else None),
    ) as event:
        worlds.store_world(viewer, scene, step.before, step.after)
        store_offers(event, result.offers)
        if answering:
            answering.open, answering.answer = False, event
            answering.save()
    meet(viewer, scene, [order.actor_id, *_named([order.subject, *order.values.values()])], readers)
    return event


def meet(viewer: Viewer, scene: Scene, keys: list[str | None], readers: Readers | None) -> None:
    """Those who read something here come to know the non-player characters in it."""
    people = Roster.of(viewer).people
    if strangers := [key for key in keys if key and people[key].npc and not people[key].known]:
        appear(viewer.campaign, strangers, within(readers_of(scene.audience), readers))


def within(outer: Readers | None, inner: Readers | None) -> Readers | None:
    if outer is None or inner is None:
        return inner if outer is None else outer
    return Readers(outer.characters & inner.characters, inner.members)


def _readers(viewer: Viewer, step: Step, place: Readers | None) -> Readers | None:
    order = step.order
    if order.verb is step.before.system.notice:
        return GM_ALONE
    if not (order.has(HIDDEN) or order.has(BLIND)):
        return place
    asked = [order.actor_id] if order.answers and order.actor_id else []
    return Addresser.of(viewer, None).narrowed(place, [*step.result.readers, *asked])


def _named(value: Any) -> Iterator[str]:
    if isinstance(value, Named):
        yield value.id
    elif isinstance(value, Group):
        yield from _named(value.named)
    elif isinstance(value, tuple | list):
        for item in value:
            yield from _named(item)

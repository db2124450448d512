"""The GM's undo: the card stays, struck through, and what it changed goes back."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.audiences import GM_ALONE, readers_of
from campaigns.ledger import stored, voiding
from campaigns.ledger.models import Change, Event, Ledger
from campaigns.ledger.recording import Recording, recording
from campaigns.ledger.rewinding import Rewinder
from campaigns.models import Audience
from characters.wounds import Recovery, recoveries
from posts.actions.amending import note_voids
from posts.actions.arrivals import retire, sparing_the_story
from posts.actions.renamed_entries import following_undone_renames
from posts.actions.steps import intersection_of
from posts.actions.storing import post_lone_cards
from posts.actions.void_checks import checking_consistency
from posts.fights.summary import summaries_without
from posts.models import Card, Scene
from posts.reading.witnesses import arrivals, who_saw
from rules.results import ASIDE, DECLARATION, Line, Result, note


class PlayMovedOn(TableError):
    """The events that would be voided are no longer those that the GM was shown."""


@dataclass
class _Plan:
    # Newest first, each pointing at the event that it voids.
    voids: list[Event] = field(default_factory=list)
    # The voids that get a card, by scene.
    notices: dict[Scene, list[Event]] = field(default_factory=dict)
    summaries: list[Event] = field(default_factory=list)
    # The events whose cards will look different, each with the audience that sees the difference.
    struck: set[tuple[int, int | None]] = field(default_factory=set)
    rewinder: Rewinder | None = None
    # The sequence numbers of the voided edits that had taken wounds back. Those wounds now return.
    mends: list[int] = field(default_factory=list)
    # The creatures that it brought in, and that are retired instead of deleted.
    spared: list[int] = field(default_factory=list)
    recoveries: list[Recovery] = field(default_factory=list)


def void_event(
    viewer: Viewer,
    event: Event,
    reason: str,
    *,
    with_later: Collection[str] = (),
    undo: bool = True,
    also: Collection[int] = (),
) -> list[Event]:
    """Void the event, and with it the later ones that built on it, whose keys the GM has seen. Raises TableError.

    Without `undo`, only its card is struck out, and no sheet changes. `also` adds later events by their ids.
    """

    def prepare() -> _Plan:
        first = get_object_or_404(viewer.campaign.events, pk=event.pk)
        if first.undone or (first.voided_by_id and not undo):
            return _Plan()  # a double click
        if not voiding.can_void(first) or not (undo or first.card):
            raise TableError(_("This cannot be voided."))
        if not undo:
            return _plan([first], reason, "void.alone")
        later = voiding.dependents(first, also)
        if {one.key for one in later} != set(with_later):
            raise PlayMovedOn(_("Play has moved on, and the list below has changed. Nothing has been voided yet."))
        if not all(map(voiding.can_void, later)):
            raise TableError(_("A character was added or deleted that depends on this, so it cannot be undone."))
        changes, spared = sparing_the_story(list(Change.objects.filter(event__in=[first, *later]).order_by("-pk")))
        mends = [one.sequence for one in (first, *later) if one.kind == Event.Kind.EDIT and one.card]
        return replace(_plan([first, *later], reason, "void"), rewinder=Rewinder(changes), mends=mends, spared=spared)

    with _carrying_out(viewer, prepare) as (record, plan):
        changes = plan.rewinder.changes if plan.rewinder else []
        with following_undone_renames(viewer.campaign), checking_consistency(viewer, event, changes):
            voiding.void(record, plan.voids, plan.rewinder)
        retire(record, plan.spared)
        viewer.campaign.events.filter(voided_by__sequence__in=plan.mends).update(partly_undone=False)
    return plan.voids


def void_wounds(viewer: Viewer, event: Event, reason: str) -> None:
    """Strike out a blow and take back its wounds. All else that it did, and all later play, stands. Raises TableError.

    The sheets change in an edit, so that later voids take it into account as they do any other.
    """

    def prepare() -> _Plan:
        blow = wounding_events(get_object_or_404(viewer.campaign.events, pk=event.pk))
        if not (found := wounds_to_take_back(viewer, blow)):
            if blow and blow[0].partly_undone:
                return _Plan()  # a double click
            raise TableError(_("It has no wounds to take back."))
        # That a blind roll wounded anyone is part of its result.
        code, lines = ("void", []) if blow[0].blind else ("void.wounds", [line for one in found for line in one.lines])
        return replace(_plan(blow, reason, code, tuple(lines)), recoveries=found)

    with _carrying_out(viewer, prepare) as (record, plan):
        if not plan.voids:
            return
        voiding.void(record, plan.voids, None)
        viewer.campaign.events.filter(voided_by__in=plan.voids).update(partly_undone=True)
        notice = plan.voids[-1]
        card = Card.objects.select_related("event", "post__scene").get(event=notice.points_at_id, quoted=False)
        readers = intersection_of(readers_of(card.post.scene.audience), readers_of(notice.audience))
        audience = Audience.of(viewer.campaign.pk, GM_ALONE if card.event.blind else readers)
        result = Result(note("void.wounds", what=card.event.result.title))
        with record.event(Event.Kind.EDIT, result, text=reason, points_at=card.event, audience=audience):
            for recovery in plan.recoveries:
                recovery.save()


def wounds_to_take_back(viewer: Viewer, blow: list[Event]) -> list[Recovery]:
    """Offered once even if it changes nothing today: two mistaken blows may each be enough to fill a track."""
    found = recoveries(viewer.campaign, blow) if blow else []
    dealt = any(one.result.figures.damage and not one.partly_undone for one in blow)
    return found if dealt or any(one.changes_anything for one in found) else []


def wounding_events(event: Event) -> list[Event]:
    """The roll that dealt this card's wounds, and then its revisions. Empty if the card deals none."""
    if event.kind != Event.Kind.TAG:
        return []

    def followers(of: Event) -> list[Event]:
        return list(Event.objects.filter(points_at=of, kind=Event.Kind.TAG, undone=False).order_by("pk"))

    if event.result.verb == DECLARATION:
        event = next((one for one in followers(event) if one.result.verb != ASIDE), event)
    while event.result.revises and event.points_at:
        event = event.points_at
    if event.undone or event.result.flashback or event.result.figures.damage is None:
        return []
    blow = [event]
    for reading in blow:
        blow.extend(one for one in followers(reading) if one.result.revises)
    return sorted(blow, key=lambda one: one.pk)


@contextmanager
def _carrying_out(viewer: Viewer, prepare: Callable[[], _Plan]) -> Iterator[tuple[Recording, _Plan]]:
    """A long void is worked out before the lock is taken, and again under it only if anything happened meanwhile."""
    gm = campaign_access.require_gm(viewer)
    seen = Ledger.objects.get(campaign=viewer.campaign).sequence
    try:
        plan: _Plan | None = prepare()
    except (TableError, KeyError):  # perhaps for an event or a row that another request was just changing
        plan = None
    with recording(viewer.campaign, gm) as record:
        viewer.memo.clear()
        if plan is None or record.sequence != seen + 1:
            plan = prepare()
        yield record, plan
        Event.objects.bulk_update(plan.summaries, ["card"])
        note_voids(record, plan.struck)
        for scene, notices in plan.notices.items():
            post_lone_cards(record, scene, notices)
    viewer.memo.clear()


def _plan(events: list[Event], reason: str, code: str, lines: tuple[Line, ...] = ()) -> _Plan:
    """`events` come oldest first, and the notice of the first shows `lines`."""
    found = Card.objects.filter(event__in=events, quoted=False).values_list("event", "post__scene", "post__sequence")
    places = {event: (scene, sequence) for event, scene, sequence in found}
    scenes = Scene.objects.in_bulk({scene for scene, _sequence in places.values()})
    joined = {pk: arrivals(scene) for pk, scene in scenes.items()}
    audiences = Audience.objects.in_bulk({event.audience_id for event in events} - {None})
    audience_of = cache(lambda readers: Audience.of(events[0].campaign_id, readers))
    voids, results = {}, {}
    # Events that the same readers saw in the same scene share one void card, the oldest event's.
    together = defaultdict[tuple[int, object], list[Event]](list)
    for event in events:
        audience = audiences.get(event.audience_id)
        void = Event(kind=Event.Kind.VOID, text=reason, points_at_id=event.pk, audience_id=event.audience_id)
        voids[event.pk] = void
        if event.card and event.pk in places:
            scene, sequence = places[event.pk]
            void.audience = audience_of(who_saw(readers_of(audience), joined[scene], sequence))
            # Reading thousands of cards whole would take most of the time.
            results[event.pk] = Result(stored.load(event.card["title"]), verb=event.card.get("verb", ""))
            void.card = stored.dump_result(_result([event], results, reason, code))
            # A secret event gets its own card: revealing it reveals that card, which must then name no other.
            together[scene, event if audience else void.audience].append(event)
    notices = defaultdict[Scene, list[Event]](list)
    for (scene, _readers), told in together.items():
        result, notice = _result(told, results, reason, code), voids[told[0].pk]
        notice.card = stored.dump_result(
            replace(result, lines=result.lines + lines) if told[0] is events[0] else result
        )
        notices[scenes[scene]].insert(0, notice)
    played = {scene: [one for one in events if places.get(one.pk, (None,))[0] == pk] for pk, scene in scenes.items()}
    summaries = dict(one for scene, voided in played.items() for one in summaries_without(scene, voided))
    struck = {(pk, void.audience_id) for pk, void in voids.items()}
    for ending, told in summaries.items():
        # A secret summary must not give itself away to those who only saw the card.
        seen = (one for one in told if ending.audience_id in (None, one.audience_id))
        struck |= {(ending.pk, voids[one.pk].audience_id) for one in seen}
    return _Plan(list(reversed(voids.values())), notices, list(summaries), struck)


def _result(told: list[Event], results: dict[int, Result], reason: str, code: str) -> Result:
    event, title = told[0], results[told[0].pk].title
    # A declaration and its roll are one thing to their readers.
    declared = {one.pk for one in told if results[one.pk].verb == DECLARATION}
    others = [one for one in told[1:] if one.points_at_id not in declared]
    lines = tuple(note("void.also", what=results[one.pk].title) for one in others)
    if others and code == "void":
        return Result(note("void.several", count=len(others), what=title, event=event.key), lines=lines, label=reason)
    return Result(note(code, what=title, event=event.key), lines=lines, label=reason)

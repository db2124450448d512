"""The situation at a glance: the GM's pin, and for a player what has befallen their characters and what is asked."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.access import Viewer
from campaigns.ledger import stored
from campaigns.ledger.models import Change, Event
from characters.roster import Roster
from posts import access
from posts.cards.display import display_of
from posts.fights.awaited import Waiting
from posts.fights.rows import TrackerRow
from posts.fights.tracker import Tracker
from posts.history import entries, events
from posts.markup.public import shown
from posts.models import Pin, Scene, Voice
from posts.models.waiting import Reason
from posts.reading.remote_pictures import without_remote_pictures
from posts.wording import Wording
from rules.results import ASIDE, DECLARATION, Note, Ref

# What fits on a phone. The rest is in the posts.
MOST_HAPPENINGS = 4
MOST_REQUESTS = 3
CARDS_READ = 60
# These only announce something, which is told when it happens or among what is asked.
_ANNOUNCEMENTS = (ASIDE, DECLARATION, "request")


@dataclass(frozen=True)
class Happening:
    event: Event
    title: str
    details: list[str]
    url: str


@dataclass(frozen=True)
class Glance:
    pin: Pin | None
    note: SafeString
    characters: list[TrackerRow] = field(default_factory=list)
    # Oldest first.
    happenings: list[Happening] = field(default_factory=list)
    has_earlier: bool = False
    waits: list[Waiting] = field(default_factory=list)
    # The title and the address of each roll that is asked for.
    requests: list[tuple[str, str]] = field(default_factory=list)
    can_reply: bool = False
    # The key of the character who is to act in the fight.
    up: str | None = None


def glance(viewer: Viewer, scene: Scene, tracker: Tracker) -> Glance | None:
    roster, pin = Roster.of(viewer), access.pin(viewer, scene)
    note = shown(pin.note).html if pin else ""
    note = SafeString(without_remote_pictures(note) if scene.private else note)
    mine = {row.key: row for row in tracker.everyone if roster.moves(row.key) and not scene.closed}
    if not mine:
        return Glance(pin, note) if pin else None
    wording, pks = Wording(roster), {roster.people[key].pk: key for key in mine}
    # A borrower makes a character's moves, but does not read her sheet.
    read = [pk for pk, key in pks.items() if roster.reads_sheet(key) and not scene.flashback]
    last_post = _last_post(viewer, scene, pks)
    since = last_post or _before_first_post(viewer, scene)
    cards = access.cards(viewer, scene).filter(event__campaign=viewer.campaign, event__sequence__gt=since)
    shown_events = [card.event for card in cards.order_by("-event__sequence", "-event")[:CARDS_READ]]
    # After a long absence, edits are looked for only as far back as cards are.
    since = shown_events[-1].sequence if len(shown_events) == CARDS_READ else since
    found = [*_on_cards(wording, scene, mine, shown_events), *_edits(viewer, read, since)]
    waits = [wait for wait in tracker.waiting if wait.mine and wait.key]
    # Someone who has yet to write here, and has nothing to be told, should meet the story first.
    if not (last_post or pin or found or waits or any(row.hurt or row.chips or row.counters for row in mine.values())):
        return None
    return Glance(
        pin,
        note,
        list(mine.values()),
        sorted(found, key=lambda one: one.event.pk)[-MOST_HAPPENINGS:],
        len(found) > MOST_HAPPENINGS,
        waits,
        _requests(wording, scene, pks) if any(wait.reason is Reason.REQUEST for wait in waits) else [],
        access.can_post(viewer, scene),
        next((wait.key for wait in waits if wait.reason is Reason.TURN), None),
    )


def _last_post(viewer: Viewer, scene: Scene, characters: Iterable[int]) -> int:
    """The sequence of the last post written as one of them, or 0."""
    posts = access.posts(viewer, scene).values_list("sequence", flat=True)
    theirs = posts.filter(author=viewer.member, deleted=False).exclude(voice=Voice.NONE)
    # One query for each, since the index is by character.
    return max((theirs.filter(character=pk).last() or 0 for pk in characters), default=0)


def _before_first_post(viewer: Viewer, scene: Scene) -> int:
    first = access.posts(viewer, scene).values_list("sequence", flat=True).first()
    return first - 1 if first else viewer.campaign.ledger.sequence


def _on_cards(wording: Wording, scene: Scene, mine: Collection[str], cards: Iterable[Event]) -> Iterator[Happening]:
    """It goes by what each card shows this reader, and not by what it changed, which may be a secret."""
    viewer = wording.roster.viewer
    for event in cards:
        if event.kind != Event.Kind.TAG or event.voided_by_id or (result := event.result).verb in _ANNOUNCEMENTS:
            continue
        own_doing = viewer.member and event.by_id == viewer.member.pk and not result.automatic
        if own_doing and not event.points_at_id:
            continue
        display = display_of(result, wording, blind=event.blind)
        if _names(result.title, mine):
            details = [display.outcome_name, *display.gist]
        else:
            lines = () if event.blind or result.no_effect else (*result.gist, *result.lines)
            notes = (one for one in lines if isinstance(one, Note) and one.about in mine and wording.shows(one))
            if not (details := list(dict.fromkeys(map(wording.note, notes)))):
                continue
        url = reverse("posts:card", args=[viewer.campaign.key, scene.key, event.key])
        yield Happening(event, display.title, list(filter(None, details)), url)


def _names(note: Note, characters: Collection[str]) -> bool:
    values: list[Any] = [
        one for value in note.params.values() for one in (value if isinstance(value, tuple) else [value])
    ]
    return note.about in characters or any(isinstance(one, Ref) and one.id in characters for one in values)


def _edits(viewer: Viewer, characters: Collection[int], since: int) -> Iterator[Happening]:
    """What the GM has changed by hand or undone, as the sheet's history tells it."""
    later = viewer.campaign.events.filter(sequence__gt=since, kind__in=(Event.Kind.EDIT, Event.Kind.VOID))
    later, roster = later.exclude(by=viewer.member), Roster.of(viewer)
    # Nearly always there is none, and a history's query takes a quarter of the tracker's time to build.
    theirs = Change.objects.filter(event=OuterRef("pk"), about__in=characters)
    edited = Q(kind=Event.Kind.EDIT) & roster.readable_filter("audience")
    voided = Q(kind=Event.Kind.VOID) & roster.readable_filter("points_at__audience")
    if not later.filter(edited | voided, Exists(theirs)).exists():
        return
    for character in viewer.campaign.characters.filter(pk__in=characters):
        latest = list((events.of_sheet(viewer, character) & later).order_by("-pk")[:CARDS_READ])
        url = reverse("posts:history", args=[viewer.campaign.key, character.key])
        for item in entries.entries(viewer, latest, character) if latest else ():
            if item.lines:
                yield Happening(item.event, item.cause, item.lines[:MOST_HAPPENINGS], url)


def _requests(wording: Wording, scene: Scene, characters: Iterable[int]) -> list[tuple[str, str]]:
    viewer = wording.roster.viewer
    offers = access.offers(viewer, scene).filter(open=True, to__in=characters).order_by("pk")[:MOST_REQUESTS]
    return [
        (
            wording.note(stored.load(offer.heading)),
            reverse("posts:take_offer", args=[viewer.campaign.key, scene.key, offer.key]),
        )
        for offer in offers
    ]

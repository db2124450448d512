"""Events with their causes and their changes, a page at a time."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.models import Change, Event
from campaigns.ledger.voiding import can_void
from characters.models import Character, StashedThing
from characters.roster import Roster
from posts.history.lines import Lines
from posts.models import Card, Scene
from posts.wording import Wording
from rules.results import DECLARATION

ENTRIES_A_PAGE = 30
STASH: Final = "stash"
# Whose changes are told: one character's, the stash's, or with None all of them.
Whose = Character | Literal["stash"] | None


@dataclass(frozen=True)
class HistoryItem:
    event: Event
    cause: str
    reason: str
    lines: list[str]
    # The scene of the event's card, or of the card that it voids.
    scene: Scene | None
    url: str
    can_void: bool


def page(viewer: Viewer, events: QuerySet[Event], whose: Whose) -> tuple[list[HistoryItem], str]:
    """The newest entries, and the key to go on from. An event with nothing to say to this reader takes no room."""
    found: list[HistoryItem] = []
    events = events.order_by("-pk")
    batch = list(events[: ENTRIES_A_PAGE + 1])
    while batch:
        said = entries(viewer, batch, whose)
        found += [entry for entry in said if entry.lines or entry.event.kind == Event.Kind.CREATION]
        if len(found) > ENTRIES_A_PAGE or len(batch) <= ENTRIES_A_PAGE:
            break
        batch = list(events.filter(pk__lt=batch[-1].pk)[: ENTRIES_A_PAGE + 1])
    return found[:ENTRIES_A_PAGE], found[ENTRIES_A_PAGE - 1].event.key if len(found) > ENTRIES_A_PAGE else ""


def entries(viewer: Viewer, events: Sequence[Event], whose: Whose = None) -> list[HistoryItem]:
    """The events must be ones that this reader may see. Only the GM may ask for all of their changes."""
    roster = Roster.of(viewer)
    character = whose if isinstance(whose, Character) else None
    inside = roster.reads_all or whose == STASH or (character is not None and roster.plays(character.key))
    loaded = Event.objects.select_related("by__user", "points_at").in_bulk([event.pk for event in events])
    changes = Change.objects.filter(event__in=events).order_by("pk")
    if whose == STASH:
        changes = changes.filter(model=StashedThing._meta.label_lower)
    changes_told = list(changes.filter(about=character.pk) if character else changes)
    words, lines = Lines(roster, changes_told, inside=inside), defaultdict(list)
    for change in changes_told:
        if line := words.of(change):
            owner = roster.by_pk.get(change.about or 0) if character is None else None
            lines[change.event_id].append(f"{owner.name} · {line}" if owner else line)
    cards = Card.objects.filter(event__in=[_subject(event) for event in loaded.values()], quoted=False)
    cards = cards.select_related("post__scene").only("event", "post__scene")
    scenes, wording = {card.event_id: card.post.scene for card in cards}, Wording(roster)

    def aftermath(event: Event) -> list[str]:
        withheld = event.blind and not roster.reads_all
        if not character or event.kind != Event.Kind.TAG or not lines[event.pk] or withheld:
            return []
        notes = wording.adapter.aftermath(event.result, character.key)
        return [wording.note(note) for note in notes if wording.shows(note)]

    def entry(event: Event) -> HistoryItem:
        subject = _subject(event)
        scene = scenes.get(subject.pk)
        # A card's void gives its reason in the scene. An edit's reason is between the GM and the player.
        has_reason = event.kind != Event.Kind.TAG and (
            (inside and whose != STASH) or roster.reads_all or scene is not None
        )
        return HistoryItem(
            event,
            cause=_cause(event, wording),
            reason=(event.get_reason_code_display() or event.text) if has_reason else "",
            lines=[] if event.kind == Event.Kind.CREATION else [*lines[event.pk], *aftermath(event)],
            scene=scene,
            url=reverse("posts:card", args=[viewer.campaign.key, scene.key, subject.key]) if scene else "",
            can_void=campaign_access.can_manage(viewer) and can_void(event),
        )

    return [entry(loaded[event.pk]) for event in events]


def _subject(event: Event) -> Event:
    return event.points_at if event.kind == Event.Kind.VOID and event.points_at else event


def _cause(event: Event, wording: Wording) -> str:
    if event.card and event.result.verb == DECLARATION:
        return format_html(_("Declared: {action}"), action=wording.note(event.result.title))
    if event.card:
        return wording.note(event.result.title)
    if event.kind == Event.Kind.VOID:
        return _("The game master voids an edit")
    if event.kind == Event.Kind.CREATION:
        return _("The character is created")
    if event.kind == Event.Kind.REMOVAL:
        return _("A character is deleted")
    if event.points_at_id:
        return _("The game master drops an offer")
    return _("Edited by %(name)s") % {"name": event.by.name} if event.by else _("Edited")

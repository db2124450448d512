"""The GM's undo: the card stays, struck through, and what it changed goes back."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.audiences import Readers
from campaigns.ledger import voiding
from campaigns.ledger.models import Change, Event
from campaigns.ledger.recording import Recording, recording
from campaigns.ledger.tracked import Tracked
from campaigns.models import Audience
from characters.actions.manage import is_fighting, possible_players
from characters.house_gear import HouseGear
from characters.models import Character, SheetRow, Status
from characters.naming import require_free_name
from posts.actions.storing import stand_alone
from posts.models import Card, Declaration, Fight, Scene
from rules.results import DECLARATION, Result, note


class PlayMovedOn(TableError):
    """The events that would be voided are no longer those that the GM was shown."""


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
    with recording(viewer.campaign, campaign_access.require_gm(viewer)) as record:
        viewer.memo.clear()
        event = get_object_or_404(viewer.campaign.events, pk=event.pk)
        if event.undone or (event.voided_by_id and not undo):
            return []  # a double click
        if not voiding.can_void(event) or not (undo or event.card):
            raise TableError(_("This cannot be voided."))
        later = voiding.dependents(event, also) if undo else []
        if undo and {one.key for one in later} != set(with_later):
            raise PlayMovedOn(_("Play has moved on, and the list below has changed. Nothing has been voided yet."))
        if not all(map(voiding.can_void, later)):
            raise TableError(_("A character was added or deleted that depends on this, so it cannot be undone."))
        voids = _void_all(record, viewer, [*reversed(later), event], reason, undo)
    viewer.memo.clear()
    return voids


def _void_all(record: Recording, viewer: Viewer, events: list[Event], reason: str, undo: bool) -> list[Event]:
    cards = {card.event_id: card for card in Card.objects.filter(event__in=events, quoted=False)}
    changes = list(Change.objects.filter(event__in=events)) if undo else []
    wrong_already = set(_faults(viewer, changes))
    carried = [(gear, row) for gear in _rows(changes) if isinstance(gear, HouseGear) for row in gear.carried()]
    voids, news = [], defaultdict[Scene, list[Event]](list)
    audiences = {pk: _audience(card) for pk, card in cards.items()}
    notices = _notices(events, cards, audiences)
    for event in events:
        result = _result(event, reason, undo, notices.get(event.pk, [])) if event.pk in cards else None
        told = {"result": result, "audience": audiences[event.pk]} if result else {}
        try:
            with transaction.atomic():
                voids.append(voiding.void(record, event, reason, undo=undo, **told))
        except IntegrityError:
            raise TableError(_("It would bring back a name that is in use again. Rename that one first.")) from None
        if event.pk in notices:
            news[cards[event.pk].post.scene].append(voids[-1])
    for whose, fault in _faults(viewer, changes):
        if (whose, fault) not in wrong_already and _was_changed_since(events[-1]):
            said = _("Undoing it would leave %(name)s in an impossible state. %(why)s Mend that first.")
            raise TableError(said % {"name": whose, "why": fault})
    _require_a_sound_table(viewer, changes)
    _require_gear_to_stay(carried)
    for scene, told_here in news.items():
        stand_alone(record, scene, told_here)
    return voids


def _notices(
    events: list[Event], cards: dict[int, Card], audiences: dict[int, Audience | None]
) -> dict[int, list[Event]]:
    """Those that the same readers saw in the same scene share one notice: by the oldest one's id, the rest.

    A secret one keeps its own: revealing it reveals its notice, which must then tell of no other.
    """
    together = defaultdict[object, list[Event]](list)
    for event in (event for event in reversed(events) if event.pk in cards):
        together[event.pk if event.audience_id else (cards[event.pk].post.scene, audiences[event.pk])].append(event)
    return {first.pk: rest for first, *rest in together.values()}


def _result(event: Event, reason: str, undo: bool, rest: list[Event]) -> Result:
    title = event.result.title
    # A declaration and its roll are one thing to their readers.
    declared = {one.pk for one in (event, *rest) if one.result.verb == DECLARATION}
    others = [one for one in rest if one.points_at_id not in declared]
    if not others:
        return Result(note("void" if undo else "void.alone", what=title, event=event.key), label=reason)
    lines = tuple(note("void.also", what=one.result.title) for one in others)
    return Result(note("void.several", count=len(others), what=title, event=event.key), lines=lines, label=reason)


def _audience(card: Card) -> Audience | None:
    """The event's own, less whoever came into its private scene after it and so never saw it."""
    audience, scene = card.event.audience, card.post.scene
    parts = dict(scene.cast.values_list("character__key", "since")) if scene.private else {}
    there = frozenset(key for key, since in parts.items() if since <= card.post.sequence)
    if len(there) == len(parts):
        return audience
    readers = Readers(there & audience.readers.characters, audience.readers.members) if audience else Readers(there)
    return Audience.of(scene.campaign_id, readers)


def _rows(changes: Iterable[Change]) -> Iterator[Tracked]:
    for model, pk in dict.fromkeys((voiding.model_of(change), change.row) for change in changes):
        yield from model.objects.filter(pk=pk)


def _faults(viewer: Viewer, changes: list[Change]) -> Iterator[tuple[str, str]]:
    """Two changes to different fields may still need each other: whether a trait is a merit, and its dots."""
    for row in _rows(changes):
        try:
            row.clean()
        except ValidationError as error:
            yield from ((str(row), message) for message in error.messages)


def _was_changed_since(event: Event) -> bool:
    """If not, the undo only brings back a state that there has been."""
    standing = Event.objects.filter(campaign=event.campaign_id, pk__gt=event.pk, undone=False)
    return standing.exclude(kind=Event.Kind.VOID).filter(changes__isnull=False).exists()


def _require_gear_to_stay(carried: Iterable[tuple[HouseGear, SheetRow]]) -> None:
    """A sheet holds only the name of the campaign's gear, so the ledger does not see that it depends on it."""
    for gear, row in carried:
        now = type(gear).objects.filter(pk=gear.pk).first()
        if type(row).objects.filter(pk=row.pk).exists() and not (now and row in now.carried()):
            said = _("It would take “%(name)s” off a sheet: %(who)s. Change that sheet first.")
            raise TableError(said % {"name": gear, "who": Character.objects.get(pk=row.about or 0)})


def _require_a_sound_table(viewer: Viewer, changes: list[Change]) -> None:
    """What the ledger cannot know: seats, closed scenes, and names that fold alike."""
    fields = {(change.row, change.field) for change in changes if voiding.model_of(change) is Character}
    for row in _rows(changes):
        if isinstance(row, Fight) and row.scene.closed:
            raise TableError(_("It would bring back a fight in a closed scene. Reopen the scene first."))
        if isinstance(row, Fight) and row.scene.flashback:
            raise TableError(_("It would bring back a fight in a flashback. Change the scene first."))
        if isinstance(row, Declaration) and _is_overtaken(row):
            raise TableError(
                _("%(name)s has declared something else since. Void that first.") % {"name": row.character}
            )
        character = row if isinstance(row, Character) else getattr(row, "character", None)
        if character and character.status != Status.ACTIVE and is_fighting(character):
            raise TableError(_("It would leave %(name)s in a fight, though not in play.") % {"name": character})
        if not isinstance(row, Character):
            continue
        if (row.pk, "player_id") in fields and row.player and row.player not in possible_players(viewer):
            raise TableError(_("It would give %(name)s back to someone who no longer plays.") % {"name": row})
        for field in ("name", "alias"):
            if (row.pk, field) in fields and getattr(row, field):
                try:
                    require_free_name(viewer.campaign, getattr(row, field), but=row)
                except ValidationError as error:
                    raise TableError(error.messages[0]) from None


def _is_overtaken(declaration: Declaration) -> bool:
    """The second half of a charge must not come back after what replaced the whole of it."""
    earlier_places = Declaration.objects.filter(character=declaration.character_id, position__lt=declaration.position)
    return earlier_places.filter(event__gt=declaration.event_id).exists()

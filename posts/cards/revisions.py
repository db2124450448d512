"""Which rolls a later card has replaced, as an aspect does."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from campaigns.ledger.models import Event
from campaigns.prepared import prepared
from posts.wording import Wording


@prepared
def answers_to(events: list[int]) -> QuerySet[Event]:
    return Event.objects.filter(points_at__in=events, kind=Event.Kind.TAG, voided_by=None)


def revisable(events: Iterable[Event], wording: Wording) -> list[Event]:
    if not wording.kit.system.remembers_rolls:
        return []
    standing = (event for event in events if event.card is not None and not event.voided_by_id)
    return [event for event in standing if any(roll.remembered for roll in event.result.rolls)]


def by_card(answers: Iterable[Event], wording: Wording) -> dict[int | None, list[Event]]:
    """The answers that revise a roll and that this reader may know of, by the event that they revise."""
    found, roster = defaultdict(list), wording.roster
    for later in answers:
        if later.result.revises and roster.hears(later.audience_id) and roster.knows(roller_of(later)):
            found[later.points_at_id].append(later)
    return found


def roller_of(revision: Event) -> str:
    return revision.result.rolls[0].roller or ""


def is_whole(event: Event, revision: Event) -> bool:
    """It replaces the card's outcome, and not one roll among many."""
    return len(event.result.rolls) == 1 or roller_of(revision) == event.result.actor


def replaced(events: Iterable[Event], wording: Wording) -> set[int]:
    """For a log or a book: the ids of the cards whose outcome no longer holds."""
    open_to_it = revisable(events, wording)
    found = by_card(answers_to([event.pk for event in open_to_it]), wording) if open_to_it else {}
    return {event.pk for event in open_to_it if any(is_whole(event, later) for later in found.get(event.pk, ()))}

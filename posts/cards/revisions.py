"""Which rolls a later card has replaced, as an aspect does."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.html import format_html
from django.utils.translation import gettext as _

from campaigns.ledger.models import Event, Roll
from posts.cards.display import which_roll
from posts.wording import Wording
from rules.results import Result


class Revision(NamedTuple):
    key: str
    said: str
    # The revision replaces the card's outcome, and not just one roll among many.
    whole: bool


def _answers_to(events: list[int]) -> QuerySet[Any]:
    """The tag events that point at these, each with the inputs of its first roll, which a stored card leaves out."""
    inputs = Subquery(Roll.objects.filter(event=OuterRef("pk"), index=0).values("inputs")[:1])
    return Event.objects.filter(points_at__in=events, kind=Event.Kind.TAG, voided_by=None).annotate(inputs=inputs)


def revisable(events: Iterable[Event], wording: Wording) -> list[Event]:
    if not wording.adapter.system.remembers_rolls:
        return []
    standing = (event for event in events if event.card is not None and not event.voided_by_id)
    # Asked of the stored form, since loading every result would cost a Hitos page a twentieth of its time.
    return [event for event in standing if any(line.get("remembered") for line in (event.card or {}).get("lines", ()))]


def of_cards(events: Iterable[Event], wording: Wording) -> dict[int, list[Revision]]:
    """The revisions that this reader may know of, by the id of the event that they revise."""
    found, revised, roster = (
        defaultdict(list),
        {event.pk: event for event in revisable(events, wording)},
        wording.roster,
    )
    for later in _answers_to(list(revised)) if revised else ():
        if not (later.result.revises and later.points_at_id and roster.can_read(later.audience_id)):
            continue
        if (roller := later.result.rolls[0].roller) and roster.knows(roller):
            found[later.points_at_id].append(_revision(revised[later.points_at_id].result, later, roller, wording))
    return found


def _revision(result: Result, later: Any, roller: str, wording: Wording) -> Revision:
    if len(result.rolls) == 1 or roller == result.actor:
        return Revision(later.key, _("This result was replaced"), whole=True)
    hers = [at for at, roll in enumerate(result.rolls) if roll.roller == roller]
    named = wording.adapter.revised_roll(later.result.revises, later.inputs or {})
    index = named if named is not None and named in hers else next(iter(hers), 0)
    return Revision(later.key, format_html(_("{roll}, since replaced"), roll=which_roll(result, index, wording)), False)

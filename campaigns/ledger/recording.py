"""The one way to write game state: take the campaign's lock, open an event, save rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import F

from campaigns import signals
from campaigns.ledger import stored
from campaigns.ledger.inserting import insert_all
from campaigns.ledger.models import Change, Event, Ledger, Roll
from campaigns.models import Campaign, Member
from rules.results import GM, Result


class UnrecordedWrite(RuntimeError):
    """Game state was written outside an event, where it would leave no history."""


_collected: ContextVar[list[Change] | None] = ContextVar("collected_changes", default=None)


@contextmanager
def collecting_changes() -> Iterator[list[Change]]:
    """Tracked rows may be written inside. The caller stores the changes, as an event's."""
    changes: list[Change] = []
    token = _collected.set(changes)
    try:
        yield changes
    finally:
        _collected.reset(token)


def note_change(change: Change) -> None:
    changes = _collected.get()
    if changes is None:
        raise UnrecordedWrite(f"{change.model} was written outside ledger.recording().event().")
    changes.append(change)


@dataclass
class Recording:
    campaign: Campaign
    by: Member | None
    sequence: int
    events: list[Event] = field(default_factory=list)
    # Data that other apps store here for their `signals.recording_ends` receivers.
    memo: dict[Any, Any] = field(default_factory=dict)

    def new_event(self, kind: Event.Kind, result: Result | None = None, **fields: Any) -> Event:
        """Not yet stored."""
        card, fields = stored.dump_result(result) if result else None, {"by": self.by} | fields
        return Event(campaign=self.campaign, sequence=self.sequence, kind=kind, card=card, **fields)

    def add(self, events: list[Event]) -> None:
        """Store these in one query. The caller stores their changes and rolls."""
        insert_all(events)
        self.events += events

    @contextmanager
    def event(self, kind: Event.Kind, result: Result | None = None, **fields: Any) -> Iterator[Event]:
        """Open an event, which owns each change to a Tracked row inside the block. An empty edit is dropped."""
        event = self.new_event(kind, result, **fields)
        event.save()
        with collecting_changes() as changes:
            yield event
        if kind == Event.Kind.EDIT and not changes:
            event.delete()
            return
        self.events.append(event)
        for change in changes:
            change.event = event
        insert_all(changes)
        if result:
            Roll.objects.bulk_create(rolls_of(event, result))


def rolls_of(event: Event, result: Result) -> Iterator[Roll]:
    for index, roll in enumerate(result.rolls):
        faces = [[die.face, die.sides] for die in roll.dice if not die.kept]
        # The roll log must not tell of a roll that only some of its card's readers see.
        roller, inputs = roll.roller or "" if roll.among is None else GM, dict(roll.inputs)
        yield Roll(event=event, index=index, roller=roller, faces=faces, inputs=inputs, remembered=roll.remembered)


@contextmanager
def recording(campaign: Campaign, by: Member | None) -> Iterator[Recording]:
    """One transaction, in one order per campaign. Read the state to be changed inside it, never before."""
    with transaction.atomic():
        # An UPDATE locks on both databases; SQLite ignores select_for_update.
        ledger = Ledger.objects.filter(campaign=campaign)
        if not ledger.update(sequence=F("sequence") + 1):
            Ledger.objects.get_or_create(campaign=campaign)
            ledger.update(sequence=F("sequence") + 1)
        record = Recording(campaign, by, ledger.values_list("sequence", flat=True).get())
        yield record
        signals.recording_ends.send(Recording, record=record)


@contextmanager
def editing(campaign: Campaign, by: Member | None, reason: str = "") -> Iterator[Event]:
    """A recording that holds one edit."""
    with recording(campaign, by) as record, record.event(Event.Kind.EDIT, text=reason) as event:
        yield event

"""Undoing an event by appending the inverse of its changes."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, groupby
from typing import Any, cast

from django.db import connection, models

from campaigns.ledger.inserting import insert_all
from campaigns.ledger.models import Change, Event
from campaigns.ledger.recording import Recording
from campaigns.ledger.rewinding import Rewinder, model_of
from core.fields import stored_fields

Row = tuple[str, int]


def can_void(event: Event) -> bool:
    """Only tags and edits can be voided. An event whose card alone was voided can still have its changes undone."""
    return event.kind in (Event.Kind.TAG, Event.Kind.EDIT) and not event.undone


def dependents(event: Event, also: Collection[int] = ()) -> list[Event]:
    """The later events that built on this one, directly or not, oldest first. Those in `also` go with it anyway."""
    later = Event.objects.filter(campaign=event.campaign_id, pk__gt=event.pk, undone=False).exclude(
        kind__in=[Event.Kind.VOID, Event.Kind.REVEAL]
    )
    footprint = _Footprint({event.pk})
    footprint.add(list(event.changes.all()))
    rows = Change.objects.filter(event__in=later).order_by("event", "pk").iterator()
    changes = groupby(rows, key=lambda change: change.event_id)
    upcoming = next(changes, None)
    for pk, points_at in later.order_by("pk").values_list("pk", "points_at"):
        own: list[Change] = []
        if upcoming and upcoming[0] == pk:
            own, upcoming = list(upcoming[1]), next(changes, None)
        if pk in also or points_at in footprint.events or any(map(footprint.holds, own)):
            footprint.events.add(pk)
            footprint.add(own)
    return list(later.filter(pk__in=footprint.events).order_by("pk"))


def void(record: Recording, voids: list[Event], rewinder: Rewinder | None) -> None:
    """Store these voids, which strike out the events that they point at: newest first, with every dependent.

    The rewinder has those events' changes. Without one, they stand.
    """
    by = record.by.pk if record.by else None
    for one in voids:
        one.campaign_id, one.by_id, one.sequence = record.campaign.pk, by, record.sequence
    record.add(voids)
    void_of = {one.points_at_id: one.pk for one in voids}
    inverses = rewinder.carry_out() if rewinder else {}
    for undone, changes in inverses.items():
        for change in changes:
            change.event_id = void_of[undone]
    insert_all(list(chain.from_iterable(inverses.values())))
    if voids:
        _mark_voided(voids, undone=rewinder is not None)


def _mark_voided(voids: list[Event], *, undone: bool) -> None:
    """A join, which the ORM cannot update through. PostgreSQL is slow with a subquery for each row."""
    with connection.cursor() as cursor:
        # Under the campaign's lock, its events in this range of ids are the voids and no others.
        cursor.execute(
            """
            UPDATE ledger_event SET voided_by_id = its_void.id, undone = %s
            FROM ledger_event AS its_void
            WHERE its_void.points_at_id = ledger_event.id
              AND its_void.campaign_id = %s AND its_void.id BETWEEN %s AND %s
            """,
            [undone, voids[0].campaign_id, voids[0].pk, voids[-1].pk],
        )


@dataclass
class _Footprint:
    """What some events touched."""

    events: set[int]
    fields: set[tuple[Row, frozenset[str]]] = field(default_factory=set)
    # Rows that they created, and rows that must still be there for them to be undone.
    created: set[Row] = field(default_factory=set)
    needed: set[Row] = field(default_factory=set)
    # Unique values that the events freed, and that undoing them would take back.
    freed: set[tuple[Any, ...]] = field(default_factory=set)

    def add(self, changes: list[Change]) -> None:
        for change in changes:
            row = (change.model, change.row)
            self.needed.update(_pointed_at(change, change.before))
            self.freed.update(_unique_values(change, change.before))
            if change.field:
                self.fields.add((row, _slot(change)))
                self.needed.add(row)
                if change.field in model_of(change).governing:
                    self.created.add(row)
            elif change.before is None:
                self.created.add(row)

    def holds(self, change: Change) -> bool:
        row = (change.model, change.row)
        if row in self.created or not self.created.isdisjoint(_pointed_at(change, change.after)):
            return True
        if not self.freed.isdisjoint(_unique_values(change, change.after)):
            return True
        return (row, _slot(change)) in self.fields if change.field else row in self.needed


def _slot(change: Change) -> frozenset[str]:
    name = change.field
    groups = model_of(change).together
    return next((group for group in groups if name in group or name.removesuffix("_id") in group), frozenset({name}))


def _columns(change: Change, side: Any) -> dict[str, Any]:
    return {change.field: side} if change.field else side or {}


def _pointed_at(change: Change, side: Any) -> Iterator[Row]:
    values = _columns(change, side)
    for column, label in _foreign_keys(model_of(change)):
        if values.get(column) is not None:
            yield label, values[column]


def _unique_values(change: Change, side: Any) -> Iterator[tuple[Any, ...]]:
    values = _columns(change, side)
    for columns in _unique_columns(model_of(change)):
        if all(column in values for column in columns):
            yield change.model, *((column, values[column]) for column in columns)


@cache
def _foreign_keys(model: type[models.Model]) -> list[tuple[str, str]]:
    keys = (column for column in stored_fields(model) if isinstance(column, models.ForeignKey))
    return [(column.attname, cast(type[models.Model], column.related_model)._meta.label_lower) for column in keys]


@cache
def _unique_columns(model: type[models.Model]) -> list[list[str]]:
    meta = model._meta
    groups: list[Sequence[str]] = [(column.name,) for column in stored_fields(model) if column.unique]
    groups += [rule.fields for rule in meta.constraints if isinstance(rule, models.UniqueConstraint) and rule.fields]
    return [[meta.get_field(name).attname for name in names] for names in groups]  # type: ignore[union-attr]

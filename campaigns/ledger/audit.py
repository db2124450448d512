"""Checking that the ledger adds up to the rows."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet

from campaigns.ledger.models import Change
from campaigns.ledger.rewinding import typed


def discrepancies_among(changes: QuerySet[Change], tracked: Iterable[QuerySet[Any]]) -> Iterator[str]:
    """Replay these changes, and say where the result and the rows differ."""
    rows: dict[tuple[str, int], dict[str, Any]] = {}
    for change in changes.order_by("event", "pk").iterator():
        key = (change.model, change.row)
        if change.field:
            if key not in rows or rows[key].get(change.field, change.before) != change.before:
                yield f"change {change.pk} does not follow from those before it: {change}"
            rows.setdefault(key, {})[change.field] = change.after
        elif change.before is None:
            rows[key] = dict(change.after or {})
        elif rows.pop(key, None) is None:
            yield f"change {change.pk} deletes a row that was never created: {change}"
    for actual in tracked:
        yield from _compare(actual, rows)
    for label, pk in rows:
        yield f"{label} {pk} is in the ledger but not in the database"


def _compare(stored: QuerySet[Any], rows: dict[tuple[str, int], dict[str, Any]]) -> Iterator[str]:
    model = stored.model
    label = model._meta.label_lower
    for actual in stored.values("pk", *model.tracked_columns()).iterator():
        expected = rows.pop((label, actual["pk"]), None)
        if expected is None:
            yield f"{label} {actual['pk']} is in the database but not in the ledger"
        for column, value in (expected or {}).items():
            if column in actual and typed(model, column, value) != actual[column]:
                yield f"{label} {actual['pk']}: {column} is {actual[column]!r}, and the ledger says {value!r}"

"""Writing many events' work in a few queries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from campaigns.ledger.inserting import insert_all
from campaigns.ledger.models import Change, Event, Roll
from campaigns.ledger.recording import collecting_changes, rolls_of
from campaigns.ledger.tracked import Tracked
from rules.results import Result


class Batch:
    """Notes each change in its own event, but writes a row once however often it changed.

    Its rows must have been read under the lock, one copy of each. The database lags behind them until the batch ends.
    """

    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.rolls: list[Roll] = []
        # For each edited row, what the database has in the columns that changed.
        self.edited: dict[Tracked, dict[str, Any]] = {}
        self.deleted: dict[type[Tracked], list[int]] = defaultdict(list)

    @contextmanager
    def inside(self, event: Event, result: Result) -> Iterator[None]:
        """Like `Recording.event`, for an event that is stored already."""
        with collecting_changes() as changes:
            yield
        for change in changes:
            change.event_id = event.pk
        self.changes += changes
        self.rolls += rolls_of(event, result)

    def save(self, row: Tracked) -> None:
        if before := row.note_edits():
            self.edited[row] = before | self.edited.get(row, {})

    def delete(self, row: Tracked) -> None:
        row.note_deletion()
        self.edited.pop(row, None)
        self.deleted[type(row)].append(row.pk)

    def create(self, rows: Sequence[Tracked]) -> None:
        """New rows are written at once, for their ids. They may need a unique value that a waiting write frees."""
        if rows:
            self.write_rows()
            type(rows[0]).create_all(rows)

    def write_rows(self) -> None:
        # The base manager allows the bulk writes that a tracked model refuses.
        for model, ids in self.deleted.items():
            model._base_manager.filter(pk__in=ids).delete()
        # Rows that end alike share an UPDATE. `bulk_update` would be slower than one for each.
        alike: dict[tuple[type[Tracked], str], tuple[dict[str, Any], list[int]]] = {}
        for row, stored in self.edited.items():
            if values := {column: getattr(row, column) for column in stored if getattr(row, column) != stored[column]}:
                alike.setdefault((type(row), repr(values)), (values, []))[1].append(row.pk)
        for (model, _), (values, ids) in alike.items():
            model._base_manager.filter(pk__in=ids).update(**values)
        self.deleted.clear()
        self.edited.clear()


@contextmanager
def batched() -> Iterator[Batch]:
    batch = Batch()
    yield batch
    batch.write_rows()
    insert_all(batch.changes)
    insert_all(batch.rolls)

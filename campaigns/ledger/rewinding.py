"""Inverting many changes in memory, so that each row is written once however often it changed."""

from collections import defaultdict, deque
from functools import cache
from typing import Any

from django.apps import apps

from campaigns.ledger.models import Change
from campaigns.ledger.recording import collecting_changes
from campaigns.ledger.tracked import Tracked

Rows = dict[int, dict[str, Any]]


def model_of(change: Change) -> type[Tracked]:
    return _model_called(change.model)


@cache
def _model_called(label: str) -> type[Tracked]:
    model: type[Tracked] = apps.get_model(label)
    return model


def typed(model: type[Tracked], column: str, value: Any) -> Any:
    """A stored value as its column holds it."""
    return model._meta.get_field(column).to_python(value)  # type: ignore[union-attr]


class Rewinder:
    """Undoes a list of changes. Building it only reads, so it needs no lock; any later recording makes it stale."""

    def __init__(self, changes: list[Change]) -> None:
        """`changes` come newest first."""
        self.changes, self.left = changes, deque(changes)
        self.ids: dict[type[Tracked], set[int]] = defaultdict(set)
        for change in changes:
            self.ids[model_of(change)].add(change.row)
        # The rows as the database has them, and as they are to become.
        self.stored: dict[type[Tracked], Rows] = {}
        self.wanted: dict[type[Tracked], Rows] = {}
        # The inverse changes, by the id of the event that they undo.
        self.inverses: dict[int, list[Change]] = defaultdict(list)
        self._invert_up_to_a_name()

    def carry_out(self) -> dict[int, list[Change]]:
        """Write the rows. The caller stores the inverses that it returns."""
        self._write()
        while self.left:
            renaming = self.left.popleft()
            self.inverses[renaming.event_id] += _rename_back(renaming)
            self._invert_up_to_a_name()
            self._write()
        return self.inverses

    def _invert_up_to_a_name(self) -> None:
        """Invert changes up to the next rename, which is saved alone: names may be unique, or used by other rows."""
        while self.left and self.left[0].field != "name":
            change = self.left.popleft()
            self.inverses[change.event_id] += self._invert(change)

    def _invert(self, change: Change) -> list[Change]:
        model = model_of(change)
        rows, after = self._rows(model), None
        if change.field:
            before, after = rows[change.row][change.field], typed(model, change.field, change.before)
            if before == after:
                return []
            rows[change.row][change.field] = after
        elif change.before is None:
            before = rows.pop(change.row)
        else:
            # A column added since takes its default.
            row = model(**{column: typed(model, column, value) for column, value in change.before.items()})
            before, after = None, {column: getattr(row, column) for column in model.tracked_columns()}
            rows[change.row] = dict(after)
        place = {"model": change.model, "row": change.row, "field": change.field, "about": change.about}
        return [Change(**place, before=before, after=after)]

    def _write(self) -> None:
        """Update, delete, then insert: updates drop references to doomed rows, and deletions free unique values."""
        # The base manager allows the bulk writes that a tracked model refuses.
        tables = [(model._base_manager, self.stored[model], self.wanted[model]) for model in self.stored]
        for table, stored, wanted in tables:
            for pk in stored.keys() & wanted.keys():
                if changed := {column: value for column, value in wanted[pk].items() if value != stored[pk][column]}:
                    table.filter(pk=pk).update(**changed)
        for table, stored, wanted in tables:
            table.filter(pk__in=stored.keys() - wanted.keys()).delete()
        for table, stored, wanted in tables:
            table.bulk_create(table.model(**wanted[pk] | {"pk": pk}) for pk in wanted.keys() - stored.keys())
        self.stored, self.wanted = {}, {}

    def _rows(self, model: type[Tracked]) -> Rows:
        if model not in self.stored:
            found = model.objects.filter(pk__in=self.ids[model]).values("pk", *model.tracked_columns())
            self.stored[model] = {row.pop("pk"): row for row in found}
            self.wanted[model] = {pk: dict(row) for pk, row in self.stored[model].items()}
        return self.wanted[model]


def _rename_back(change: Change) -> list[Change]:
    with collecting_changes() as changes:
        row = model_of(change).objects.get(pk=change.row)
        setattr(row, change.field, change.before)
        row.save_fields([change.field])
    return changes

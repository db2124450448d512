"""The base of every model that holds game state."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from django.db import models

from campaigns.ledger.inserting import insert_all
from campaigns.ledger.models import Change
from campaigns.ledger.recording import UnrecordedWrite, note_change
from core.fields import stored_fields

M = TypeVar("M", bound="Tracked")


def _snapshot(value: Any) -> Any:
    """A copy to compare with later. Files and JSON are changed in place, so the value itself would not do."""
    if value is None or type(value) in (int, str, bool):
        return value
    if isinstance(value, dict):
        return {key: _snapshot(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_snapshot(item) for item in value]
    return value.name if isinstance(value, models.fields.files.FieldFile) else value


class TrackedQuerySet(models.QuerySet[M]):
    """Blocks the bulk writes that would bypass the ledger, and deletes row by row."""

    def delete(self) -> tuple[int, dict[str, int]]:
        return sum(row.delete()[0] for row in self), {}

    def update(self, **values: Any) -> int:
        if not self.model.untracked.issuperset(values):
            raise UnrecordedWrite("Save game state row by row.")
        return super().update(**values)

    def bulk_create(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise UnrecordedWrite("Save game state row by row.")


class Tracked(models.Model):
    """Saving or deleting one of these notes the difference in the open event, and fails if there is none.

    Only the fields set since the row was read are written, so a stale copy undoes nothing.
    A cascade leaves no history: delete the rows that point at one before deleting it.
    """

    # Fields that are not game state, such as free notes.
    untracked: ClassVar[frozenset[str]] = frozenset()
    # Fields that count as one when deciding whether an event built on another: a track and its state.
    together: ClassVar[tuple[frozenset[str], ...]] = ()
    # Fields on which the whole row depends, and so does every row made later that points at it: a fight's round.
    governing: ClassVar[frozenset[str]] = frozenset()
    # Bookkeeping that a sheet's history leaves out.
    unlisted: ClassVar[frozenset[str]] = frozenset()

    # For columns that store a code: a function that gives the words to show in a sheet's history.
    worded: ClassVar[Mapping[str, Callable[[Any], str]]] = {}

    objects: ClassVar[models.Manager[Self]] = TrackedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            return self.save_whole()
        wanted = kwargs.get("update_fields")
        fields = [f for f in self._touched() if wanted is None or f.name in wanted or f.attname in wanted]
        return self.save_fields([f.attname for f in fields])

    @property
    def about(self) -> int | None:
        """The id of the character in whose history this row's changes belong."""
        return None

    @classmethod
    def history_label(cls, values: Mapping[str, Any]) -> str | None:
        """A short description of such a row for a sheet's history, or None to list its columns."""
        return None

    @classmethod
    def history_change(cls, values: Mapping[str, Any], change: Change) -> str | None:
        """For a column that holds many values: what changed in it. With None, it is shown before and after."""
        return None

    @classmethod
    def tracked_columns(cls) -> list[str]:
        return [f.attname for f in stored_fields(cls) if not f.primary_key and f.name not in cls.untracked]

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        row = super().from_db(db, field_names, values)
        row._as_read = dict(zip(field_names, map(_snapshot, values), strict=True))
        return row

    def refresh_from_db(self, using: str | None = None, fields: Any = None, from_queryset: Any = None) -> None:
        super().refresh_from_db(using, fields, from_queryset)
        self._remember([self._meta.get_field(name).attname for name in fields] if fields else self._columns())  # type: ignore[union-attr]

    def save_whole(self) -> None:
        """Insert the row as it is, past any `save` of a subclass."""
        change = self._change()
        note_change(change)
        models.Model.save(self, force_insert=True)
        change.row, change.about, change.after = self.pk, self.about, self._values(self.tracked_columns())
        self._remember(self._columns())

    @classmethod
    def create_all(cls, rows: Sequence[Self]) -> None:
        """Like `save_whole`, in one query."""
        changes, tracked = [row._change() for row in rows], cls.tracked_columns()
        for change in changes:
            note_change(change)
        insert_all(rows)
        for row, change in zip(rows, changes, strict=True):
            row._remember(row._columns())
            change.row, change.about = row.pk, row.about
            change.after = {column: row._as_read[column] for column in tracked}

    def save_fields(self, columns: list[str]) -> None:
        """Write these columns as they are, past any `save` of a subclass."""
        if tracked := [column for column in self.tracked_columns() if column in columns]:
            before = self._stored(tracked)
            for column, value in self._values(tracked).items():
                if value != before[column]:
                    note_change(self._change(field=column, before=before[column], after=value))
        models.Model.save(self, update_fields=columns)
        self._remember(columns)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        note_change(self._change(before=self._stored(self.tracked_columns())))
        return super().delete(*args, **kwargs)

    def note_edits(self) -> dict[str, Any]:
        """For a `Batch`, which does the writing. Returns what each edited column held before."""
        before = {f.attname: self._as_read[f.attname] for f in self._touched()}
        self._remember(before)
        for column in self.tracked_columns() if before else ():
            if column in before:
                note_change(self._change(field=column, before=before[column], after=self._as_read[column]))
        return before

    def note_deletion(self) -> None:
        """For a `Batch`, which does the writing."""
        note_change(self._change(before={column: self._as_read[column] for column in self.tracked_columns()}))

    def _change(self, **values: Any) -> Change:
        return Change(model=self._meta.label_lower, row=self.pk, about=self.about, **values)

    def _columns(self) -> list[str]:
        return [field.attname for field in self._loaded()]

    def _loaded(self) -> list["models.Field[Any, Any]"]:
        deferred = self.get_deferred_fields()
        return [field for field in stored_fields(type(self)) if field.attname not in deferred]

    def _values(self, columns: Iterable[str]) -> dict[str, Any]:
        return {column: _snapshot(getattr(self, column)) for column in columns}

    def _stored(self, columns: list[str]) -> dict[str, Any]:
        """Read again, since this copy may be older than the lock."""
        return dict(type(self).objects.values(*columns).get(pk=self.pk))

    def _remember(self, columns: Iterable[str]) -> None:
        self._as_read = getattr(self, "_as_read", {}) | self._values(columns)

    def _touched(self) -> list["models.Field[Any, Any]"]:
        loaded = (f for f in self._loaded() if not f.primary_key)
        return [
            f for f in loaded if f.attname not in self._as_read or getattr(self, f.attname) != self._as_read[f.attname]
        ]

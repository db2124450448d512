"""A field made of rows, such as modifiers: each row says what, and how much."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from core.edit_forms import TypedAsText
from rules import limits
from rules.refusals import Refused
from rules.tags.pieces import whole_number
from rules.text import composed, fold

Options = Sequence[tuple[str, StrOrPromise]]


@dataclass(frozen=True)
class Column:
    label: StrOrPromise
    # "text", "number", or "formula" for a number or a formula.
    holds: str = "text"
    # The only answers, in named groups, or else some to offer.
    groups: Sequence[tuple[StrOrPromise, Options]] = ()
    suggestions: Sequence[str] = ()
    # What an empty cell stands for. With None, it must be filled.
    default: Any = None
    # In a row of several columns, its key in the row's table.
    key: str = ""
    narrow: bool = False
    wide: bool = False
    # Its label stays in sight once it is filled, for rows whose numbers could not be told apart.
    captioned: bool = False
    takes_tags: bool = False
    # It and the columns after it are folded away while they are empty.
    folds: bool = False
    longest: int | None = None

    def read(self, cell: str, row: str) -> Any:
        if not cell and self.default is None:
            raise ValidationError(_("“%(row)s” lacks this: %(column)s.") % {"row": row, "column": self.label})
        if self.longest:
            MaxLengthValidator(self.longest)(cell)
        if not cell or self.holds == "text":
            return cell or self.default
        try:
            number = whole_number(cell[: limits.TAG_LENGTH])
        except Refused:
            number = None
        if number is None and self.holds == "number":
            said = _("“%(row)s” needs a whole number, up to 1,000,000, where it has “%(typed)s”.")
            raise ValidationError(said % {"row": row, "typed": cell})
        return cell if number is None else number


class RowsWidget(forms.Widget):
    """Its value is one text, with tabs between cells, so that `EditForm` compares and replaces it whole."""

    use_fieldset = True

    def __init__(self, columns: Sequence[Column], spare: int) -> None:
        super().__init__()
        self.columns, self.spare = columns, spare

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        if name in data:
            return str(data[name])
        columns = (map(composed, data.getlist(f"{name}.{place}")) for place in range(len(self.columns)))
        return "\n".join("\t".join(row) for row in zip_longest(*columns, fillvalue="") if any(row))

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = _cells(value or "", len(self.columns))
        rows += [[""] * len(self.columns)] * max(self.spare - len(rows), 1)
        fold_at = next((place for place, column in enumerate(self.columns) if column.folds), len(self.columns))
        drawn = [
            {
                "cells": [(one, cell, _is_offered(one, cell)) for one, cell in zip(self.columns, row, strict=True)],
                "in_full": any(row[fold_at:]),
            }
            for row in rows
        ]
        context = {"name": name, "columns": self.columns, "rows": drawn, "has_fold": fold_at < len(self.columns)}
        context["invalid"] = (attrs or {}).get("aria-invalid", False)
        return render_to_string("rulebook/rows.html", context)


class RowsField(TypedAsText):
    """One column gives a list, two a table, and more a table of tables by the columns' keys."""

    def __init__(self, *columns: Column, spare: int = 1, most: int = limits.ROWS_A_FIELD, **options: Any) -> None:
        self.columns, self.most = columns, most
        super().__init__(widget=RowsWidget(columns, spare), required=False, **options)

    def as_text(self, value: Any) -> str:
        if value is None or isinstance(value, str):
            return value or ""
        rows = [self._row(*item) for item in value.items()] if isinstance(value, Mapping) else [[one] for one in value]
        return "\n".join("\t".join(composed(str(cell)) for cell in row) for row in rows)

    def to_python(self, value: Any) -> Any:
        rows, found = self.cells(value), dict[str, Any]()
        if len(rows) > self.most:
            raise ValidationError(_("It takes up to %(limit)s rows.") % {"limit": self.most})
        seen = set[str]()
        for row in rows:
            called = self._label(next(filter(None, row), ""))
            first, *rest = (column.read(cell, called) for column, cell in zip(self.columns, row, strict=True))
            if fold(str(first)) in seen:
                raise ValidationError(_("“%(row)s” is there twice.") % {"row": called})
            seen.add(fold(str(first)))
            keyed = {column.key: cell for column, cell in zip(self.columns[1:], rest, strict=True) if cell != ""}
            found[first] = rest[0] if len(rest) == 1 else keyed
        return list(found) if len(self.columns) == 1 else found

    def cells(self, value: Any) -> list[list[str]]:
        return _cells(self.as_text(value), len(self.columns))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.as_text(initial).strip() != self.as_text(data).strip()

    def _row(self, first: str, rest: Any) -> list[Any]:
        if len(self.columns) == 2:
            return [first, rest]
        return [first, *(rest.get(column.key, "") for column in self.columns[1:])]

    def _label(self, cell: str) -> str:
        return next((str(label) for _, group in self.columns[0].groups for key, label in group if key == cell), cell)


def _cells(text: str, width: int) -> list[list[str]]:
    return [[*line.split("\t"), *[""] * width][:width] for line in text.split("\n") if line.strip()]


def _is_offered(column: Column, cell: str) -> bool:
    return not cell or any(key == cell for _, group in column.groups for key, _label in group)

from dataclasses import dataclass

from django.utils.translation import gettext as _


class SheetError(Exception):
    """An import that cannot go on. Its text says why and where, in the reader's language."""


class AmbiguousDates(SheetError):
    """Its dates could have the day first or the month first."""


@dataclass(frozen=True)
class Column:
    title: str
    # What it holds. Empty if the GM must say.
    role: str
    samples: list[str]


@dataclass(frozen=True)
class Layout:
    """How one file was understood."""

    file: str
    columns: list[Column]


class UnclearLayout(SheetError):
    """The GM must say what a column holds, or give the scene or the character that the file lacks."""

    def __init__(self, message: str, layout: Layout) -> None:
        super().__init__(message)
        self.layout = layout


def at_row(row: str, message: object) -> str:
    return _("Row %(row)s: %(said)s") % {"row": row, "said": message}

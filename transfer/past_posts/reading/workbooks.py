"""The cells of an XLSX workbook, with their bold and italics."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _

from transfer.past_posts.problems import SheetError
from transfer.past_posts.reading.grids import MAX_COLUMNS, Grid, Line

MAX_UNPACKED_MEGABYTES = 200
# openpyxl makes an object for each cell of a merged or linked range.
MAX_CELLS_IN_RANGES = 2_000_000
# A style can reach down a million rows that hold nothing.
MOST_EMPTY_ROWS = 10_000
_RANGE = re.compile(rb"""<(?:\w+:)?(?:mergeCell|hyperlink)\b[^<>]*?\bref=["']([^"':]*:[^"']*)""")


class Styled(str):
    """A cell's text, which also has a form with BBCode for its styles."""

    marked: str


def worksheets(data: bytes) -> Iterator[Grid]:
    """Hidden worksheets come with all their rows hidden."""
    import openpyxl

    try:
        _require_small(data)
        # Not read-only, which would lose both the styles inside a cell and which rows are hidden.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True, rich_text=True, keep_links=False)
    except SheetError:
        raise
    except Exception:  # openpyxl has no error of its own for a file that it cannot follow
        raise wrong_kind() from None
    for sheet in book.worksheets:
        yield _lines(sheet, f" ({sheet.title})" if len(book.worksheets) > 1 else "")


def wrong_kind() -> SheetError:
    return SheetError(_("That file is not a CSV, an XLSX, JSON or text, or is damaged. Save it as one of those."))


def _require_small(data: bytes) -> None:
    from openpyxl.worksheet.cell_range import CellRange

    with ZipFile(io.BytesIO(data)) as packed:
        if sum(entry.file_size for entry in packed.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            message = _("Unpacked, that workbook has more than %(limit)s MB. Split it into several.")
            raise SheetError(message % {"limit": MAX_UNPACKED_MEGABYTES})
        ranges = (found for name in packed.namelist() for found in _RANGE.findall(packed.read(name)))
        sizes = (CellRange(found.decode()).size for found in ranges)
        if sum(size["rows"] * size["columns"] for size in sizes) > MAX_CELLS_IN_RANGES:
            raise SheetError(_("That workbook has more than %(limit)s merged cells.") % {"limit": MAX_CELLS_IN_RANGES})


def _lines(sheet: Any, named: str) -> Grid:
    hidden = {number for number, row in sheet.row_dimensions.items() if row.hidden}
    merged, last = _merged_down(sheet), 0
    for number, row in enumerate(sheet.iter_rows(max_col=min(sheet.max_column, MAX_COLUMNS)), 1):
        if any(cell.value is not None for cell in row):
            cells, last = [_value(merged.get((number, at), cell)) for at, cell in enumerate(row, 1)], number
            yield Line(f"{number}{named}", cells, hidden=number in hidden or sheet.sheet_state != "visible")
        elif number - last > MOST_EMPTY_ROWS:
            return


def _merged_down(sheet: Any) -> dict[tuple[int, int], Any]:
    """A cell merged over several rows, such as their readers, holds for each of them."""
    return {
        (row, span.min_col): sheet.cell(span.min_row, span.min_col)
        for span in sheet.merged_cells.ranges
        for row in range(span.min_row + 1, span.max_row + 1)
    }


def _value(cell: Any) -> Any:
    from openpyxl.cell.rich_text import CellRichText
    from openpyxl.utils.escape import unescape

    if not isinstance(cell.value, str | CellRichText):
        return cell.value
    parts = cell.value if isinstance(cell.value, CellRichText) else [cell.value]
    runs = [(unescape(str(part)), getattr(part, "font", cell.font)) for part in parts]
    text = Styled("".join(words for words, _font in runs))
    text.marked = "".join(_marked(words, font) for words, font in runs)
    return text


def _marked(words: str, font: Any) -> str:
    for code, present in (("b", font.b), ("i", font.i), ("u", font.u), ("s", font.strike)):
        if present and words.strip():
            words = f"[{code}]{words}[/{code}]"
    return words

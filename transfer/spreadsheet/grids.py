"""A file's cells, however it was saved."""

import csv
import io
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _

from transfer.decoding import CSV_ENCODINGS, decode
from transfer.spreadsheet.problems import SheetError, at_row

Cells = Sequence[Any]
# Each row with its label: its number, and the worksheet's name if there are several.
Grid = Iterable[tuple[str, Cells]]

SEPARATORS = ",;\t|"
# How far down the header may be, and how far across a column.
TITLE_ROWS = 50
MAX_COLUMNS = 100
MAX_UNPACKED_MEGABYTES = 200


def grids(data: bytes, header_score: Callable[[Cells], int]) -> Iterator[Grid]:
    """One for a CSV, and one for each sheet of a workbook."""
    if data.startswith(b"PK\x03\x04"):
        yield from _workbook(data)
    else:
        try:
            text = decode(data, CSV_ENCODINGS).replace("\ufeff", "").replace("\0", "")
        except UnicodeError:
            raise _wrong_kind() from None
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))
        yield _csv(text, max(SEPARATORS, key=lambda separator: _best_header(text, separator, header_score)))


def _best_header(text: str, separator: str, header_score: Callable[[Cells], int]) -> int:
    best = 0
    with suppress(csv.Error):
        for cells in islice(_reader(text[:100_000], separator, strict=False), TITLE_ROWS):
            best = max(best, header_score(cells[:MAX_COLUMNS]))
    return best


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)


def _csv(text: str, separator: str) -> Grid:
    """Parsing is strict, because an unclosed quotation mark would swallow the posts after it."""
    number = 0
    try:
        for number, cells in enumerate(_reader(text.rstrip("\x1a"), separator, strict=True), 1):
            yield str(number), cells
    except csv.Error:
        message = _("a quotation mark is out of place. Open the file in a spreadsheet, and save it again.")
        raise SheetError(at_row(str(number + 1), message)) from None


def _workbook(data: bytes) -> Iterator[Grid]:
    import openpyxl

    try:
        with ZipFile(io.BytesIO(data)) as packed:
            unpacked = sum(entry.file_size for entry in packed.infolist())
    except BadZipFile:
        raise _wrong_kind() from None
    if unpacked > MAX_UNPACKED_MEGABYTES * 2**20:
        message = _("Unpacked, that workbook has more than %(limit)s MB. Split it into several.")
        raise SheetError(message % {"limit": MAX_UNPACKED_MEGABYTES})
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except Exception:  # openpyxl has no error of its own for a file that it cannot follow
        raise _wrong_kind() from None
    with closing(book):
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            yield _sheet(sheet, f" ({sheet.title})" if len(sheets) > 1 else "")


def _sheet(sheet: Any, named: str) -> Grid:
    from openpyxl.utils.escape import unescape

    # Some programs write a wrong size, and the rows past it would be lost.
    sheet.reset_dimensions()
    try:
        for number, cells in enumerate(islice(sheet.iter_rows(values_only=True), 2**20), 1):
            yield f"{number}{named}", [unescape(c) if isinstance(c, str) else c for c in cells[:MAX_COLUMNS]]
    except Exception:
        raise _wrong_kind() from None


def _wrong_kind() -> SheetError:
    return SheetError(_("That file is not a CSV or an XLSX, or is damaged. Save it as one of those."))

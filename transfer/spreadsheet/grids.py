"""A file's cells, however it was saved."""

import codecs
import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.utils.translation import gettext as _

from transfer.spreadsheet.problems import SheetError, at_row

Cells = Sequence[Any]
# Each row with its number, as its owner would look for it.
Grid = Iterable[tuple[str, Cells]]

SEPARATORS = ",;\t|"
# How far down the header may be, and how far across a column.
TITLE_ROWS = 50
MAX_COLUMNS = 100
MAX_UNPACKED_MEGABYTES = 200

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel writes as "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)".
_OLD_ENCODINGS = ("cp1252", "mac_roman", "cp850")
_LIKELY = re.compile(
    r"[áéíóúüñ¿¡«»]|(?<![a-z])[ÁÉÍÓÚÑ](?=[a-z])|(?<![^\W\d])[—“]|[—”…](?![^\W\d])|(?<=[a-z])’(?=[a-z])"
)


def grids(data: bytes, header_score: Callable[[Cells], int]) -> Iterator[Grid]:
    """One for a CSV, and one for each sheet of a workbook."""
    if data.startswith(b"PK\x03\x04"):
        yield from _workbook(data)
    elif data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff")):
        raise _wrong_kind()
    else:
        text = _decoded(data).replace("\ufeff", "").replace("\0", "")
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))
        yield _csv(text, max(SEPARATORS, key=lambda separator: _best_header(text, separator, header_score)))


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    start = data[:400]
    if start.count(0) > len(start) // 4:
        return data.decode("utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        if re.search(rb"\xc3[\xa1\xa9\xad\xb1\xb3\xba]", data):
            said = _("Line %(line)s is in another encoding than the rest. Save the file again as CSV UTF-8.")
            raise SheetError(said % {"line": data.count(b"\n", 0, error.start) + 1}) from None
    readings = (data.decode(encoding, errors="replace") for encoding in _OLD_ENCODINGS)
    return max(readings, key=lambda text: len(_LIKELY.findall(text)))


def _best_header(text: str, separator: str, header_score: Callable[[Cells], int]) -> int:
    best = 0
    with suppress(csv.Error):
        for cells in islice(_reader(text[:100_000], separator, strict=False), TITLE_ROWS):
            best = max(best, header_score(cells[:MAX_COLUMNS]))
    return best


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)


def _csv(text: str, separator: str) -> Grid:
    """Strictly, since a quotation mark left open would swallow the posts after it."""
    number = 0
    try:
        for number, cells in enumerate(_reader(text.rstrip("\x1a"), separator, strict=True), 1):
            yield str(number), cells
    except csv.Error:
        said = _("a quotation mark is out of place. Open the file in a spreadsheet, and save it again.")
        raise SheetError(at_row(str(number + 1), said)) from None


def _workbook(data: bytes) -> Iterator[Grid]:
    import openpyxl

    try:
        with ZipFile(io.BytesIO(data)) as packed:
            unpacked = sum(entry.file_size for entry in packed.infolist())
    except BadZipFile:
        raise _wrong_kind() from None
    if unpacked > MAX_UNPACKED_MEGABYTES * 2**20:
        said = _("Unpacked, that workbook has more than %(limit)s MB. Split it into several.")
        raise SheetError(said % {"limit": MAX_UNPACKED_MEGABYTES})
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

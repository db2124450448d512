"""The cells of a CSV, whatever its separator."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

Cells = Sequence[Any]


class Line(NamedTuple):
    # The row's number, and the worksheet's name if there are several.
    label: str
    cells: Cells
    hidden: bool = False
    # Its quotation marks do not pair up, so it has no cells.
    broken: bool = False


Grid = Iterable[Line]

SEPARATORS = ",;\t|"
# How far down the header may be, and how far across a column.
TITLE_ROWS = 50
MAX_COLUMNS = 100


def best_separator(text: str, header_score: Callable[[Cells], int]) -> tuple[int, str]:
    """The one that finds the best header, or else the most even rows. It comes after that header's score."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    tried = []
    for separator in SEPARATORS:
        rows: list[Cells] = []
        with suppress(csv.Error):
            for cells in islice(_reader(io.StringIO(text[:100_000]), separator, strict=False), TITLE_ROWS):
                rows.append(cells[:MAX_COLUMNS])
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        tried.append((max(map(header_score, rows), default=0), max(widths.values(), default=0), separator))
    score, _evenness, separator = max(tried, key=lambda one: one[:2])
    return score, separator


def _reader(lines: Iterable[str], separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def csv_grid(text: str, separator: str) -> Grid:
    """Parsing is strict, because an unclosed quotation mark would swallow the posts after it."""
    source, number = io.StringIO(text.rstrip("\x1a")), 0
    while True:
        start, number = source.tell(), number + 1
        try:
            yield Line(str(number), next(_reader(source, separator, strict=True)))
        except StopIteration:
            return
        except csv.Error:
            source.seek(start)
            source.readline()
            yield Line(str(number), (), broken=True)

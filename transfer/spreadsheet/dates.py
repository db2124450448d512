"""Dates as forums and spreadsheets write them, in Spanish or English.

The whole column, or else the GM, decides whether the day or the month comes first. dateparser is not used: it swaps
the two in a row that does not fit the order given, and it is over 100 times slower.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from typing import Any

from django.utils.translation import gettext as _

from rules.text import fold
from transfer.spreadsheet.problems import AmbiguousDates, SheetError, at_row

DAY_FIRST, MONTH_FIRST = "day", "month"

_MONTHS = (
    "enero january",
    "febrero february",
    "marzo march",
    "abril april",
    "mayo may",
    "junio june",
    "julio july",
    "agosto august",
    "septiembre setiembre september",
    "octubre october",
    "noviembre november",
    "diciembre december",
)
_MONTH = {name[:n]: at for at, names in enumerate(_MONTHS, 1) for name in names.split() for n in range(3, 11)}
_DAYS = "lunes martes miercoles jueves viernes sabado domingo monday tuesday wednesday thursday friday saturday sunday"
_FILLERS = "de del el a la las at of on the st nd rd th o h hs hrs horas t"
_SKIPPED = {name[:n] for name in _DAYS.split() for n in range(3, 10)} | set(_FILLERS.split())
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2}

_TIME = re.compile(
    r"(?<![\d:])(?P<hour>\d{1,2})(?:(?:[:h]|(?<=\d{4} \d\d)\.)(?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?"
    r"|(?= ?[ap]\.? ?m\b)) ?(?:(?P<half>[ap])\.? ?m\b\.?)?"
    rf" ?(?P<zone>(?:{'|'.join(_ZONES)})\b)? ?(?:(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?$)?"
)
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:[t ]?(\d\d)(\d\d)(\d\d)?)?(z?)")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
FIRST_YEAR, LAST_YEAR = 1970, 2100


@dataclass(frozen=True)
class _Candidates:
    """A cell read with the day first, and with the month first. They are equal if the cell is not ambiguous."""

    day_first: datetime | None
    month_first: datetime | None


def read_dates(cells: Sequence[tuple[str, Any]], zone: tzinfo, order: str | None) -> list[datetime]:
    """Takes each cell with its row. A time with no zone of its own is in `zone`."""
    readings = [_reading(cell) for _row, cell in cells]
    for (row, cell), reading in zip(cells, readings, strict=True):
        if not (reading.day_first or reading.month_first):
            message = _("“%(date)s” is not a date. Write it like 2024-03-25 18:30.") % {"date": str(cell)[:60]}
            raise SheetError(at_row(row, message if str(cell) else _("it has no date.")))
    order = order or _order(cells, readings)
    moments = []
    for (row, cell), reading in zip(cells, readings, strict=True):
        moment = reading.day_first if order == DAY_FIRST else reading.month_first
        if moment is None:
            message = _("“%(date)s” has its day and month the other way round. Write all the dates alike.")
            raise SheetError(at_row(row, message % {"date": cell}))
        moments.append((moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC))
    return moments


def _order(cells: Sequence[tuple[str, Any]], readings: list[_Candidates]) -> str:
    for reading in readings:
        if not (reading.day_first and reading.month_first):
            return DAY_FIRST if reading.day_first else MONTH_FIRST
    for (row, cell), reading in zip(cells, readings, strict=True):
        if reading.day_first != reading.month_first:
            message = _("“%(date)s” could have the day first or the month first, and no other date settles it.")
            raise AmbiguousDates(at_row(row, message % {"date": cell}))
    return DAY_FIRST


def _reading(cell: Any) -> _Candidates:
    try:
        found = _read(cell)
    except (ValueError, OverflowError):
        found = None
    both = vars(found).values() if isinstance(found, _Candidates) else (found, found)
    return _Candidates(*(moment if moment and FIRST_YEAR <= moment.year <= LAST_YEAR else None for moment in both))


def _read(cell: Any) -> _Candidates | datetime | None:
    if isinstance(cell, date):
        return cell if isinstance(cell, datetime) else datetime(cell.year, cell.month, cell.day)
    text = fold(str(cell)[:100]).strip("'")
    if found := _COMPACT.fullmatch(text):
        return _moment([int(part or 0) for part in found.groups()[:6]], UTC if found[7] else None)
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", text):
        return datetime.fromtimestamp(int(text[:10].partition(".")[0]), UTC)
    clock, zone = [0, 0, 0], None
    if found := _TIME.search(text):
        clock, zone, text = _clock(found), _zone(found), f"{text[: found.start()]} {text[found.end() :]}"
    return _day(text, clock, zone)


def _clock(found: re.Match[str]) -> list[int]:
    hour = int(found["hour"])
    if found["half"] and hour <= 12:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    return [hour, int(found["minute"] or 0), int(found["second"] or 0)]


def _zone(found: re.Match[str]) -> tzinfo | None:
    if found["sign"]:
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        return timezone(offset if found["sign"] == "+" else -offset)
    return timezone(timedelta(hours=_ZONES[found["zone"]])) if found["zone"] else None


def _day(text: str, clock: list[int], zone: tzinfo | None) -> _Candidates | datetime | None:
    numbers = re.findall(r"\d+", text)
    words = [word for word in re.findall(r"[^\W\d]+", text) if word in _MONTH or word not in _SKIPPED]
    # "mar" is Tuesday too, when it comes first and something else gives the month.
    if words[:1] == ["mar"] and (len(words) == 2 or len(numbers) == 3):
        words = words[1:]
    if len(words) == 1 and words[0] in _MONTH and len(numbers) == 2:
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return _moment([_year(year), _MONTH[words[0]], int(day), *clock], zone)
    if words or len(numbers) != 3:
        return None
    if len(numbers[0]) == 4:
        return _moment([*map(int, numbers), *clock], zone)
    first, second, full_year = int(numbers[0]), int(numbers[1]), _year(numbers[2])
    return _Candidates(
        _moment([full_year, second, first, *clock], zone), _moment([full_year, first, second, *clock], zone)
    )


def _year(text: str) -> int:
    return int(text) + (0 if len(text) != 2 else 1900 if int(text) >= FIRST_YEAR % 100 else 2000)


def _moment(parts: list[int], zone: tzinfo | None) -> datetime | None:
    year, month, day, hour, minute, second = parts
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        return None

"""Dates as forums and spreadsheets write them, in Spanish or English.

The whole column, or else the GM, decides whether the day or the month comes first. dateparser is not used: it swaps
the two in a row that does not fit the order given, and it is over 100 times slower.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext as _

from rules.text import fold
from transfer.past_posts.problems import AmbiguousDates, at_row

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
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
_ZONES |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "art": -3}
_NAMED_ZONE = re.compile(r"[(\[]?\b([a-z]+(?:/[a-z_-]+){1,2})\b[)\]]?")

# The dot of "18.30" stands after a date and a space, and "25.03.24" is no time.
_DOT = r"(?:(?<=.{6}[ t]\d\d)|(?<=.{6} \d))\.(?!\d\d\.\d{4})"
_TIME = re.compile(
    rf"(?<![\d:])(?P<hour>\d\d?)(?:(?:[:h]|{_DOT})(?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?"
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


def is_date(cell: Any) -> bool:
    """Whether it is surely one. A bare number may be anything."""
    if not isinstance(cell, date) and (len(str(cell)) > 100 or re.fullmatch(r"[\d\s]*[.,]?\d*", str(cell))):
        return False
    reading = _reading(cell)
    return bool(reading.day_first or reading.month_first)


def read_dates(
    cells: Sequence[tuple[str, Any]], zone: tzinfo, order: str | None, warnings: list[str]
) -> list[datetime | None]:
    """Takes each cell with its row, and adds to `warnings`. A time with no zone of its own is in `zone`."""
    readings = [_reading(cell) for _row, cell in cells]
    order = order or _order(cells, readings)
    moments: list[datetime | None] = []
    for (row, cell), reading in zip(cells, readings, strict=True):
        moment = reading.day_first if order == DAY_FIRST else reading.month_first
        if moment is None:
            moment = reading.day_first or reading.month_first
            if moment:
                message = _("“%(date)s” has its day and month the other way round from the rest. Check it.")
            elif str(cell):
                message = _("“%(date)s” is not a date, so the row is left out. Write it like 2024-03-25 18:30.")
            else:
                message = _("it has no date, so it is left out.")
            warnings.append(at_row(row, message % {"date": str(cell)[:60]}))
        moments.append(moment and (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC))
    return moments


def _order(cells: Sequence[tuple[str, Any]], readings: list[_Candidates]) -> str:
    days = sum(bool(reading.day_first and not reading.month_first) for reading in readings)
    months = sum(bool(reading.month_first and not reading.day_first) for reading in readings)
    if bool(days) == bool(months):
        for (row, cell), reading in zip(cells, readings, strict=True):
            if reading.day_first and reading.month_first and reading.day_first != reading.month_first:
                message = _("“%(date)s” could have the day first or the month first, and no other date settles it.")
                raise AmbiguousDates(at_row(row, message % {"date": cell}))
    return DAY_FIRST if days >= months else MONTH_FIRST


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
    if (found := _NAMED_ZONE.search(text)) and found[1] in _zone_names():
        zone, text = ZoneInfo(_zone_names()[found[1]]), text.replace(found[0], "").strip()
    text = re.sub(r"\(((?:utc|gmt|[a-z]{2,3}t)[^()]*)\)$", r"\1", text)
    # The last one, since a date with dots may look like a time.
    for found in list(_TIME.finditer(text))[-1:]:
        if day := _day(f"{text[: found.start()]} {text[found.end() :]}", _clock(found), _zone(found) or zone):
            return day
    return None if ":" in text else _day(text, clock, zone)


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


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

"""Dates as forums and spreadsheets write them, in Spanish or English.

The whole column, or else the GM, decides whether the day or the month comes first. dateparser reads each cell.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext as _

from rules.text import fold
from transfer.past_posts.problems import AmbiguousDates, at_row

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

DAY_FIRST, MONTH_FIRST = "day", "month"
FIRST_YEAR, LAST_YEAR = 1970, 2100
LONGEST = 100

_DAY_AND_MONTH = re.compile(r"(?<![\d:/.-])(\d\d?)[ ,/.-]{1,3}(\d\d?)[ ,/.-]{1,3}\d\d(?:\d\d)?(?![\d:])")
_YEAR_FIRST = re.compile(r"(?<![\d:+-])\d{4}[/.-](\d\d?)?")
_NAMED_ZONE = re.compile(r"[(\[]?\b([a-z]+(?:/[a-z_-]+){1,2})\b[)\]]?")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
# Spellings that dateparser does not know, or would misread.
_RESPELLINGS = (
    (r"\b([ap])\. ?m\b\.?", r"\1m"),
    # A time with dots stands after a date and a space, so "25.03.24" is none.
    (r"(?<=.{6}[ t])(\d\d?)\.(\d\d)\.(\d\d)(?![\d.])(?!.*:)", r"\1:\2:\3"),
    (r"(?<=.{6}[ t])(\d\d?)\.(\d\d)(?![\d.])(?!.*\d:)", r"\1:\2"),
    (r"^((?:19|20)\d{6})(\d{4}|\d{6})(z?)$", r"\1t\2\3"),
    (r"(?<=\d) ?(?:hs|hrs|horas)\b\.?", ""),
    # The day of the week says nothing. "mar" may be March, and is left to the parser.
    (r"\b(?:mon|mart|mier|juev|vier|tues|thurs?)\b\.?,? ?", ""),
    (r"\bsetiembre\b|\bset\b", "septiembre"),
)


def is_date(cell: Any) -> bool:
    """Whether it is surely one. A bare number may be anything."""
    if isinstance(cell, date):
        return True
    text = str(cell)
    # "15 + 3 = 18" is a roll.
    if len(text) > LONGEST or "=" in text or re.fullmatch(r"[\d\s]*[.,]?\d*|\D*\d*\D*", text):
        return False
    return _moment(cell, _only_order(cell) or DAY_FIRST) is not None


def read_dates(
    cells: Sequence[tuple[str, Any]], zone: tzinfo, order: str | None, warnings: list[str]
) -> list[datetime | None]:
    """Takes each cell with its row, and adds to `warnings`. A time with no zone of its own is in `zone`."""
    order = order or _order(cells)
    moments: list[datetime | None] = []
    for row, cell in cells:
        own_order, message = _only_order(cell) or order, ""
        moment = _moment(cell, own_order)
        if not str(cell):
            message = _("it has no date, so it is left out.")
        elif not moment:
            message = _("“%(date)s” is not a date, so the row is left out. Write it like 2024-03-25 18:30.")
        elif own_order != order:
            message = _("“%(date)s” has its day and month the other way round from the rest. Check it.")
        if message:
            warnings.append(at_row(row, message % {"date": str(cell)[:60]}))
        moments.append(moment and (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC))
    return moments


def _numbers(cell: Any) -> tuple[int, int]:
    """The first two of a date such as 01/02/2024, and zeros for any other."""
    found = _DAY_AND_MONTH.search(_respelt(cell))
    return (int(found[1]), int(found[2])) if found else (0, 0)


def _only_order(cell: Any) -> str | None:
    first, second = _numbers(cell)
    return DAY_FIRST if second <= 12 < first <= 31 else MONTH_FIRST if first <= 12 < second <= 31 else None


def _order(cells: Sequence[tuple[str, Any]]) -> str:
    orders = [_only_order(cell) for _row, cell in cells]
    days, months = orders.count(DAY_FIRST), orders.count(MONTH_FIRST)
    if bool(days) == bool(months):
        for row, cell in cells:
            first, second = _numbers(cell)
            if first != second and max(first, second) <= 12 and _moment(cell, DAY_FIRST):
                message = _("“%(date)s” could have the day first or the month first, and no other date settles it.")
                raise AmbiguousDates(at_row(row, message % {"date": cell}))
    return DAY_FIRST if days >= months else MONTH_FIRST


def _moment(cell: Any, order: str) -> datetime | None:
    if isinstance(cell, date):
        moment: datetime | None = cell if isinstance(cell, datetime) else datetime(cell.year, cell.month, cell.day)
    else:
        moment = _parsed(_respelt(cell), order)
    return moment.replace(microsecond=0) if moment and FIRST_YEAR <= moment.year <= LAST_YEAR else None


def _respelt(cell: Any) -> str:
    text = fold(str(cell)[:LONGEST]).strip("'")
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    return text


def _parsed(text: str, order: str) -> datetime | None:
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if re.fullmatch(r"\d{9,10}(\.\d+)?|\d{13}", text):
        return datetime.fromtimestamp(int(text[:10].partition(".")[0]), UTC)
    if (found := _NAMED_ZONE.search(text)) and found[1] in _zone_names():
        moment = _parsed(text.replace(found[0], "").strip(), order)
        return moment and moment.replace(tzinfo=moment.tzinfo or ZoneInfo(_zone_names()[found[1]]))
    # The longest exports are in ISO 8601, which this reads a thousand times sooner.
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper())
    if found := _YEAR_FIRST.search(text):
        layout, month = "YMD", found[1]
    else:
        found = _DAY_AND_MONTH.search(text)
        layout, month = ("DMY", found and found[2]) if order == DAY_FIRST else ("MDY", found and found[1])
    moment = _parser(layout).get_date_data(text).date_obj
    # Given numbers that do not fit the order, dateparser tries others, and would take 32/01/24 for 2032.
    return None if moment and month and (moment.month != int(month) or max(_numbers(text)) > 31) else moment


@cache
def _parser(layout: str) -> "DateDataParser":
    from dateparser.date import DateDataParser

    # Strictly, so that no part of a date is ever taken from today's.
    return DateDataParser(
        languages=["es", "en"], settings={"DATE_ORDER": layout, "STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    )


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}

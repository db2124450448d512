"""The game's date and time, which is kept as minutes since the calendar began and has no time zone."""

from datetime import datetime, timedelta

from core.filters import date_format

MINUTE = timedelta(minutes=1)
LAST_MINUTE = (datetime.max - datetime.min) // MINUTE


def to_minutes(moment: datetime) -> int:
    return (moment - datetime.min) // MINUTE


def to_moment(minutes: int) -> datetime:
    return datetime.min + minutes * MINUTE


def game_time(minutes: int) -> str:
    return date_format(to_moment(minutes), "WEEKDAY_DATETIME_FORMAT")

"""Whether a value from an archive is one that its column could hold."""

import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from datetime import UTC, datetime
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from campaigns.ids import new_key
from core.fields import default_of
from posts.markup.sanitise import sanitise
from posts.wording import Wording
from rules.refusals import Refusal
from rules.results import Note, Ref
from transfer.archive.format import InvalidValue
from transfer.archive.tables import Column

_KEY = re.compile("[a-z0-9]+")
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*)", re.I)
MAX_HTML_DEPTH = 500
# Below each column's real maximum, because some counters keep growing after the import.
MAX_NUMBER = {"PositiveIntegerField": 2**31 - 2**20, "BigIntegerField": 2**62}


def require(condition: object) -> None:
    if not condition:
        raise InvalidValue(_("it is not a value of the right kind."))


def is_key(value: Any) -> bool:
    return isinstance(value, str) and bool(_KEY.fullmatch(value))


def reader_of(column: Column) -> Callable[[Any], Any]:
    """A function from the archive's value to the column's. It raises InvalidValue."""
    if isinstance(column, models.JSONField):
        return lambda value: value
    if isinstance(column, models.DateTimeField):
        return _moment
    kind = bool if isinstance(column, models.BooleanField) else int if isinstance(column, models.IntegerField) else str
    choices = {choice for choice, _label in column.choices or ()}
    if choices and (column.blank or default_of(column) == "") and column.name != "system":
        choices.add("")
    most = MAX_NUMBER.get(column.get_internal_type())

    def read(value: Any) -> Any:
        require(type(value) is kind and (not choices or value in choices))
        require(most is None or value <= most)
        require(column.default is not new_key or is_key(value))
        try:
            for validator in () if value == "" else column.validators:
                validator(value)
        except ValidationError as error:
            raise InvalidValue(error.messages[0]) from None
        return _safe_html(value) if column.name.endswith("html") else value

    return read


def _moment(value: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        raise InvalidValue(_("it is not a date.")) from None
    # A year at either end would overflow in someone's time zone.
    require(moment.tzinfo and 1000 < moment.year < 9000)
    return moment.astimezone(UTC)


def _safe_html(html: str) -> str:
    # Deep nesting is refused, because the time to parse it grows with the square of the depth.
    if html.count("<") > MAX_HTML_DEPTH:
        opened: list[str] = []
        for slash, name in _TAG.findall(html):
            if slash and opened and opened[-1] == name:
                opened.pop()
            elif not slash and name not in ("br", "hr", "img"):
                opened.append(name)
            require(len(opened) <= MAX_HTML_DEPTH)
    return sanitise(html) if html else ""


def require_displayable(load: Callable[[Any], Any], data: Any, kind: type, wording: Wording) -> Any:
    """A stored result or note must have the engine's own types throughout, and only phrases that have a wording."""
    try:
        loaded = load(data)
        require(_fits(loaded, kind, wording))
    except (InvalidValue, LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError):
        raise InvalidValue(_("it is not a card that this Candil can show.")) from None
    return loaded


def _fits(value: Any, kind: Any, wording: Wording) -> bool:
    origin, inner = _origin_and_args(kind)
    if origin in (Union, UnionType):
        return any(_fits(value, option, wording) for option in inner)
    if origin is tuple:
        return isinstance(value, tuple) and all(_fits(item, inner[0], wording) for item in value)
    if origin in (dict, Mapping):
        return isinstance(value, dict) and _fits(tuple(value.values()), tuple[Any, ...], wording)
    if kind is Any:
        return _fits(value, tuple[Any, ...] if isinstance(value, tuple) else type(value), wording)
    if not isinstance(value, kind):
        return False
    if is_dataclass(value) and not all(_fits(getattr(value, name), hint, wording) for name, hint in _hints(kind)):
        return False
    if isinstance(value, Note | Ref):
        wording.word(value)
    elif isinstance(value, Refusal):
        wording.refusal(value)
    return True


@cache
def _origin_and_args(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)


@cache
def _hints(kind: Any) -> list[tuple[str, Any]]:
    hints = get_type_hints(kind)
    return [(field.name, hints[field.name]) for field in fields(kind)]

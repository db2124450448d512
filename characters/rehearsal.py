"""What the rehearsal keys of every system share.

A cast may set any column of the sheet's model by its name, and `expect` may ask for any plain field of the frozen
sheet. A system's own `rehearsal.py` adds only its lists, its other spellings and its derived scores.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import models

from characters.adapter import adapter_named
from characters.storage import plain_values
from core.fields import stored_fields
from rules.extras import write_pools
from rules.system import System
from rules.tags.names import matching
from rules.words import Name, spell
from rules.world import World

T = TypeVar("T")
_KINDS = {int: "a whole number", bool: "true or false", str: "a text", list: "a list", dict: "a table"}


class CastError(ValueError):
    """A rehearsal's cast or expectation holds an unknown key or an impossible value."""


class UnknownKey(CastError):
    def __init__(self, typed: object, names: Sequence[Name], *, ambiguous: bool) -> None:
        self.typed, self.names = typed, names
        spelt = ", ".join(spell(name, "es") for name in names)
        super().__init__(f"{'ambiguous' if ambiguous else 'unknown'} key {typed!r}; there are {spelt}")


class WrongKind(CastError):
    def __init__(self, key: str, value: object, kind: type) -> None:
        self.key, self.kind = key, kind
        super().__init__(f"{key} must be {_KINDS[kind]}, not {value!r}")


def checked(key: str, value: Any, kind: type[T]) -> T:
    if type(value) is not kind:
        raise WrongKind(key, value, kind)
    return value


def take(keys: dict[str, Any], key: str, kind: type) -> Any:
    """Remove that key and return its value, or an empty one."""
    return checked(key, keys.pop(key, kind()), kind)


def named(text: object, options: Iterable[tuple[Name, T]]) -> T:
    """The one option that the text names, in any way that a tag accepts."""
    options = list(options)
    if len(found := matching(str(text).replace("_", " "), options)) != 1:
        raise UnknownKey(text, [name for name, _option in found or options], ambiguous=bool(found))
    return found[0][1]


def with_extras(keys: Mapping[str, Any], **spelled: str) -> dict[str, Any]:
    """An extra's keys as their columns take them. `spelled` gives the column of each shorter key."""
    keys = {spelled.get(key, key): value for key, value in keys.items()}
    if isinstance(pools := keys.get("pools"), dict):
        keys["pools"] = write_pools({name.replace("_", " "): checked(name, size, int) for name, size in pools.items()})
    if isinstance(immune := keys.get("immune"), list):
        keys["immune"] = ", ".join(checked("immune", harm, str) for harm in immune)
    return keys


def fill(row: models.Model, keys: Mapping[str, Any], traits: Iterable[Any] = ()) -> None:
    """Set a column for each key, which is the column's name or names one of these traits."""
    columns = {one.name: one for one in stored_fields(type(row)) if not (one.is_relation or one.primary_key)}
    for key, value in keys.items():
        column = columns[key if key in columns else named(key, [(trait.name, trait.key) for trait in traits])]
        is_number = isinstance(column, models.IntegerField)
        kind = int if is_number else bool if isinstance(column, models.BooleanField) else str
        setattr(row, column.name, checked(key, value, kind))


def save(row: models.Model) -> None:
    try:
        row.full_clean()
    except ValidationError as error:
        raise CastError("; ".join(f"{key}: {' '.join(said)}" for key, said in error.message_dict.items())) from None
    row.save()


def expected_value(world: World[Any], id: str, key: str) -> object:
    values = {**plain_values(world[id].sheet), **adapter_named(System.of(world).key).derived_values(world, id)}
    if key not in values:
        raise CastError(f"unknown key {key!r}; there are {', '.join(sorted(values))}")
    return values[key]

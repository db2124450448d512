"""Copying between the rows of a sheet and the engine's frozen dataclasses, for every system.

A frozen field is stored in the model's column of the same name, so a new column needs no code here or in a system's
`storage.py`. Those files hold only the fields that have another shape, such as lists and health tracks.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar, get_type_hints

from django.db.models import QuerySet

from characters.models import Character, SheetRow
from core import reads
from rules.words import spell

F = TypeVar("F")  # one of the engine's frozen dataclasses
R = TypeVar("R", bound=SheetRow)

_PLAIN_TYPES = (int, str, bool, int | None, str | None)
_field_types: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def plain_values(frozen: Any) -> dict[str, Any]:
    """The fields that fit in one column: a number, a text, a yes or no, a StrEnum, or a character's key."""
    hints = _field_types(frozen.__class__).items()
    values = {name: getattr(frozen, name) for name, hint in hints if hint in _PLAIN_TYPES or _is_enum(hint)}
    return {name: value.value if isinstance(value, StrEnum) else value for name, value in values.items()}


def _is_enum(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, StrEnum)


class Loader:
    """Reads the sheets of some characters of one campaign, with one query for each table."""

    def __init__(self, characters: Sequence[Character]) -> None:
        self.campaign_id = characters[0].campaign_id
        self.ids = [character.pk for character in characters]
        self.keys = {character.pk: character.key for character in characters}
        self.tables: dict[type[SheetRow], dict[int | None, list[Any]]] = {}

    def rows(self, model: type[R], id: int) -> list[R]:
        """That character's rows. The first call for a table reads it for all the characters."""
        if model not in self.tables:
            self.tables[model] = defaultdict(list)
            for row in reads.select(model, f"character_id IN {reads.listed(self.ids)} ORDER BY id"):
                self.tables[model][row.character_id].append(row)
        return self.tables[model][id]

    def freeze(self, frozen: type[F], row: SheetRow, **values: Any) -> F:
        """Each field that `values` does not give is read from the row's column of the same name."""
        for name, hint in _field_types(frozen).items():
            if name in values:
                continue
            column: Any = row._meta.get_field(name)
            value = getattr(row, column.attname)
            values[name] = self._key(value) if column.is_relation else hint(value) if _is_enum(hint) else value
        return frozen(**values)

    def _key(self, id: int | None) -> str | None:
        if id and id not in self.keys:
            self.keys = dict(Character.objects.filter(campaign=self.campaign_id).values_list("pk", "key"))
        return self.keys[id] if id else None


def store_columns(row: Any, before: object, after: object) -> None:
    """Set on a sheet's row the plain fields that have changed. The caller saves it."""
    for name, value in plain_values(after).items():
        if value != getattr(before, name):
            column = row._meta.get_field(name)
            setattr(row, column.attname, id_of(value, row.character) if column.is_relation and value else value)


def store_list(related: Any, wanted: Iterable[Mapping[str, Any]], *identity: str, **shared: Any) -> None:
    """Make one of a character's lists, or its rows that have the `shared` values, hold the wanted column values.

    A row stays, and is updated, if it agrees with a wanted one in the `identity` columns, which by default are all.
    """
    missing = list(wanted)
    for row in related.filter(**shared):
        same = next((one for one in missing if all(getattr(row, name) == one[name] for name in identity or one)), None)
        if same is None:
            row.delete()
            continue
        missing.remove(same)
        for name, value in same.items():
            setattr(row, name, value)
        row.save()
    for values in missing:
        related.create(**values, **shared)


def store_gear(
    rows: QuerySet[Any],
    character: Character,
    wanted: Iterable[Any],
    house: Any,
    figures: Callable[[Any], dict[str, Any]],
) -> None:
    """Make a character's rows of weapons or protections hold these. `figures` gives the columns of an unlisted one."""
    missing = list(wanted)
    for row in rows:
        if (gear := row.in_play(house)) in missing:
            missing.remove(gear)
        elif gear:
            row.delete()
    for gear in missing:
        row = rows.model(character=character, name=spell(gear.name, "es"))
        # One that the rules or the campaign list goes on taking its figures from there.
        if row.in_play(house) != gear:
            for column, value in figures(gear).items():
                setattr(row, column, value)
        row.save()


def id_of(key: str, neighbour: Character) -> int:
    """The id of the character with that key, in the same campaign as `neighbour`."""
    return Character.objects.values_list("pk", flat=True).get(campaign=neighbour.campaign_id, key=key)

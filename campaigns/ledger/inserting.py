"""Inserting thousands of rows under the lock.

`bulk_create` prepares and escapes each value in Python, which was half the time of a long void.
Here all the rows travel as one JSON text, and the database takes it apart.
"""

import json
from collections.abc import Sequence
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import DEFAULT_DB_ALIAS, connections, models

from core.fields import column_name, stored_fields
from core.sql import quoted

Fields = Sequence["models.Field[Any, Any]"]

_PLAIN = (models.BooleanField, models.CharField, models.ForeignKey, models.IntegerField, models.TextField)


def insert_all(rows: Sequence[models.Model]) -> None:
    """Like `bulk_create`, for rows of one model whose columns are plain, JSON or moments. Their ids are set."""
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = [field for field in stored_fields(type(rows[0])) if not field.primary_key]
    table, columns = quoted(meta.db_table), ", ".join(quoted(column_name(field)) for field in fields)
    if connection.vendor == "postgresql":
        select = f"SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s)"
        values: list[Any] = _as_objects(rows, fields)
    else:
        items = ", ".join(f"json_extract(value, '$[{place}]')" for place in range(len(fields)))
        select = f"SELECT {items} FROM json_each(%s) ORDER BY key"
        values = _as_arrays(rows, fields, connection)
    with connection.cursor() as cursor:
        text = json.dumps(values, cls=DjangoJSONEncoder, ensure_ascii=False)
        cursor.execute(f"INSERT INTO {table} ({columns}) {select} RETURNING id", [text])
        # Ids are drawn in the order of the rows, but SQLite may return them in any.
        for row, (pk,) in zip(rows, sorted(cursor.fetchall()), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def _as_objects(rows: Sequence[models.Model], fields: Fields) -> list[dict[str, Any]]:
    names = [(column_name(field), field.attname) for field in fields]
    objects = [{column: getattr(row, name) for column, name in names} for row in rows]
    for column in (column_name(field) for field in fields if isinstance(field, models.DateTimeField)):
        for one in objects:
            # The encoder would drop its microseconds.
            one[column] = one[column] and one[column].isoformat()
    return objects


def _as_arrays(rows: Sequence[models.Model], fields: Fields, connection: Any) -> list[list[Any]]:
    """SQLite keeps JSON and moments as text, in the form that their fields give them."""
    arrays = [[getattr(row, field.attname) for field in fields] for row in rows]
    for place, field in enumerate(fields):
        if not isinstance(field, _PLAIN):
            for one in arrays:
                one[place] = field.get_db_prep_save(one[place], connection)
    return arrays

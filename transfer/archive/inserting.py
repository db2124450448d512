"""Writing rows exactly as they are given, with ids that were reserved beforehand."""

from array import array
from collections.abc import Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction

from core.fields import column_name, stored_fields
from core.sql import quoted


def reserve_ids(model: type[models.Model], how_many: int) -> Sequence[int]:
    """Take ids from the table's sequence, in rising order. A deleted row needs one too, as a void may restore it."""
    connection, table = connections[DEFAULT_DB_ALIAS], model._meta.db_table
    if not how_many:
        return ()
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = "pg_get_serial_sequence(%s, 'id')::regclass"
            cursor.execute(f"SELECT nextval((SELECT {sequence})) FROM generate_series(1, %s)", [table, how_many])
            return array("q", (pk for (pk,) in cursor))
        cursor.execute("UPDATE sqlite_sequence SET seq = seq + %s WHERE name = %s", [how_many, table])
        if not cursor.rowcount:
            cursor.execute("INSERT INTO sqlite_sequence (seq, name) VALUES (%s, %s)", [how_many, table])
        cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone()
        return range(last - how_many + 1, last + 1)


def insert(model: type[models.Model], rows: Sequence[dict[str, Any]]) -> None:
    """Not `bulk_create`, which would stamp new dates, and do its slow part while holding SQLite's write lock."""
    connection, columns = connections[DEFAULT_DB_ALIAS], stored_fields(model)
    names, marks = ", ".join(quoted(column_name(column)) for column in columns), ", ".join(["%s"] * len(columns))
    values = [[column.get_db_prep_save(row[column.attname], connection) for column in columns] for row in rows]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quoted(model._meta.db_table)} ({names}) VALUES ({marks})", values)

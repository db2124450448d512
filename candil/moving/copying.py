"""Copying the original database into the default one.

The tables are made, filled and checked in one transaction, so a move that fails or is killed leaves nothing behind.
"""

from itertools import islice
from typing import Any

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.models.functions import Cast
from tqdm import tqdm

from candil.moving import ORIGINAL
from core.fields import all_models, column_name, primary_key, stored_fields
from core.sql import quoted, table_names

ROWS_AT_ONCE = 1000

Model = type[models.Model]


def move() -> int:
    """Copy every row, and return how many there were."""
    tables = [model for model in all_models() if model._meta.managed and not model._meta.proxy]
    with connections[ORIGINAL].cursor() as cursor:
        cursor.execute("PRAGMA query_only=ON")
    with transaction.atomic():
        _require_empty()
        call_command("migrate", interactive=False, verbosity=0)
        names = ", ".join(quoted(model._meta.db_table) for model in tables)
        with connection.cursor() as cursor:
            # Migrating has written some rows, such as the permissions. TRUNCATE refuses while their checks are pending.
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED")
            cursor.execute(f"TRUNCATE {names}")
            for model in tqdm(tables, "Copying", unit="table", disable=None, leave=False):
                _copy(model)
                _continue_numbering(model)
            cursor.execute(f"ANALYZE {names}")
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        return sum(map(_compare, tqdm(tables, "Checking", unit="table", disable=None, leave=False)))


def _require_empty() -> None:
    if tables := table_names():
        raise CommandError(f"that database is not empty: it has tables such as {tables[0]}. Create a new one.")
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        if (encoding := cursor.fetchone()[0]) != "UTF8":
            raise CommandError(f"that database's encoding is {encoding}. Create one with UTF8.")


def _columns(model: Model) -> "list[models.Field[Any, Any]]":
    """The primary key comes first."""
    return sorted(stored_fields(model), key=lambda field: not field.primary_key)


def _rows(model: Model, alias: str) -> models.QuerySet[Any]:
    return models.QuerySet(model, using=alias).order_by("pk")


def _copy(model: Model) -> None:
    """With COPY, since saving a row would stamp its dates again. The search index follows by its triggers."""
    fields = _columns(model)
    # JSON goes as text, which keeps its null apart from SQL's.
    read = [
        Cast(one.attname, models.TextField()) if isinstance(one, models.JSONField) else one.attname for one in fields
    ]
    columns = ", ".join(quoted(column_name(one)) for one in fields)
    statement = f"COPY {quoted(model._meta.db_table)} ({columns}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for row in _rows(model, ORIGINAL).values_list(*read).iterator(ROWS_AT_ONCE):
            copy.write_row([_prepared(field, value, row[0]) for field, value in zip(fields, row, strict=True)])


def _prepared(field: "models.Field[Any, Any]", value: Any, pk: Any) -> Any:
    # SQLite enforces neither of these.
    if isinstance(value, str) and ("\0" in value or len(value) > (field.max_length or len(value))):
        fault = "a null character" if "\0" in value else f"{len(value)} characters, and {field.max_length} fit"
        raise CommandError(
            f"PostgreSQL cannot hold row {pk} of {field.model._meta.db_table}: its {field.name} has {fault}. "
            "Correct it on the site, and try again."
        )
    return value if isinstance(field, models.JSONField) else field.get_db_prep_save(value, connection)


def _continue_numbering(model: Model) -> None:
    """From the last id ever given, not the highest that is left: a void puts a deleted row back under its own."""
    table = model._meta.db_table
    with connections[ORIGINAL].cursor() as old, connection.cursor() as new:
        old.execute("SELECT seq FROM sqlite_sequence WHERE name = %s AND seq > 0", [table])
        if last := old.fetchone():
            sequence = [quoted(table), column_name(primary_key(model))]
            new.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*sequence, last[0]])


def _compare(model: Model) -> int:
    """Read every row from both databases as the site would, and return how many there are."""
    names, table = [field.attname for field in _columns(model)], model._meta.db_table
    originals, copies = (_rows(model, alias).values_list(*names) for alias in (ORIGINAL, DEFAULT_DB_ALIAS))
    rows, count = originals.iterator(ROWS_AT_ONCE), 0
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        copied = {row[0]: row for row in copies.filter(pk__in=[row[0] for row in batch])}
        if wrong := [row[0] for row in batch if copied.get(row[0]) != row]:
            raise CommandError(f"the copy of row {wrong[0]} of {table} differs from the original.")
        count += len(batch)
    if copies.count() != count:
        raise CommandError(f"{table} changed while it was being copied.")
    return count

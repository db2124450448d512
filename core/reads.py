"""SQL written by hand, for the reads that every page, poll or post makes.

Django takes several times as long to build a small queryset as the database does to answer it. Use a queryset anywhere
else. Only whole numbers may be written into a statement: any text goes in `params`.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model

from core.fields import column_name, stored_fields
from core.sql import quoted

M = TypeVar("M", bound=Model)


def select(model: type[M], where: str, *params: object, without: tuple[str, ...] = ()) -> list[M]:
    """`where` may end with an order and a limit. The fields in `without` are deferred."""
    sql = f"SELECT {columns(model, without)} FROM {model._meta.db_table} WHERE {where}"
    return list(model._default_manager.raw(sql, params))


def values(sql: str, *params: object) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)  # type: ignore[arg-type]
        return cursor.fetchall()


@cache
def columns(model: type[Model], without: tuple[str, ...] = ()) -> str:
    table, fields = model._meta.db_table, stored_fields(model)
    return ", ".join(f"{table}.{quoted(column_name(field))}" for field in fields if field.name not in without)


def listed(ids: Iterable[int]) -> str:
    """For `IN`, which takes no empty list."""
    return f"({', '.join(f'{id:d}' for id in ids) or 'NULL'})"

"""Querysets that are turned into SQL once, for the few reads that every page makes.

Building and compiling a queryset takes Django five to ten times what the database takes to answer it. Only the SQL is
kept here, never a row.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, wraps
from itertools import count
from operator import itemgetter
from typing import Any, Generic, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.db.models.base import ModelBase
from django.db.models.query import ModelIterable, get_related_populators  # type: ignore[attr-defined]

P = ParamSpec("P")
Row = TypeVar("Row")
Build = Callable[..., QuerySet[Any, Any]]

# Stand-in numbers start here: they fit an integer column, and no query has one of its own.
_STAND_INS = 2_111_000_000


class _Statement:
    """A function's SQL for one shape of arguments, found by calling it with stand-ins."""

    def __init__(self, build: Build, shape: tuple[Any, ...]) -> None:
        numbers = count()
        places: dict[Any, int] = {}

        def stand_in(kind: Any) -> Any:
            if isinstance(kind, tuple):
                return [stand_in(kind[0]) for _ in range(kind[1])]
            if kind not in (int, str):
                return kind
            place = next(numbers)
            places[value := kind(_STAND_INS + place)] = place
            return value

        queryset = build(*map(stand_in, shape))
        self.of_models = queryset._iterable_class is ModelIterable
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self.sql, params = self.compiler.as_sql(with_col_aliases=True)
        except EmptyResultSet:
            self.sql = ""
            return
        self.params = [(places.get(param), param) for param in params]
        if places.keys() - set(params):
            raise TypeError(f"{build.__name__} must hand each argument to the query as it is.")
        self.columns = [column for column, *_ in self.compiler.select]
        self.converters = self.compiler.get_converters(self.columns)
        self.by_pk = not queryset.ordered or list(queryset.query.order_by or queryset.model._meta.ordering) == ["pk"]
        # A UNION's rows are put in order afterwards.
        unordered = queryset if queryset.query.is_sliced or not self.by_pk else queryset.order_by()
        self.as_a_part = unordered.query.get_compiler(DEFAULT_DB_ALIAS).as_sql(with_col_aliases=True)[0]
        if self.of_models:
            self._learn_the_models()

    def _learn_the_models(self) -> None:
        info = self.compiler.klass_info
        self.model = info["model"]
        self.own = slice(info["select_fields"][0], info["select_fields"][-1] + 1)
        self.names = [column.target.attname for column in self.columns[self.own]]
        self.related = get_related_populators(info, self.compiler.select, DEFAULT_DB_ALIAS)

    def bind(self, values: Sequence[Any]) -> list[Any]:
        return [constant if place is None else values[place] for place, constant in self.params]

    def results(self, rows: Sequence[Sequence[Any]]) -> list[Any]:
        converted = self.compiler.apply_converters(rows, self.converters) if rows and self.converters else rows
        return list(map(self._instance if self.of_models else tuple, converted))

    def _instance(self, row: Sequence[Any]) -> Any:
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[self.own])
        for populator in self.related:
            populator.populate(row, instance)
        for name, place in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[place])
        return instance


_statement = lru_cache(maxsize=256)(_Statement)
_ahead: ContextVar[tuple[dict["Read[Any]", list[Any]], ...]] = ContextVar("ahead", default=())


@dataclass(frozen=True)
class Read(Generic[Row]):
    """A query with its values. It runs each time that it is iterated."""

    statement: _Statement
    values: tuple[Any, ...]

    def __iter__(self) -> Iterator[Row]:
        for found in _ahead.get():
            if self in found:
                return iter(found.pop(self))
        statement = self.statement
        return iter(statement.results(_fetch(statement.sql, statement.bind(self.values))) if statement.sql else ())

    def first(self) -> Row | None:
        return next(iter(self), None)


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, Read[Row]]:
    """For a function that makes a queryset of models or of tuples out of its positional arguments alone.

    They may be whole numbers, strings, or lists of either for `__in`, which it must pass on untouched; or None, True,
    False and models' classes, on which it may branch.
    """

    @wraps(build)
    def read(*args: Any) -> Read[Row]:
        shape: list[Any] = []
        values: list[Any] = []
        for arg in args:
            if arg is None or isinstance(arg, bool | ModelBase):
                shape.append(arg)
            elif isinstance(arg, list):
                # Filled up with repeats, so that lists of any length take few statements.
                length = len(arg) and max(8, 1 << (len(arg) - 1).bit_length())
                shape.append((_kind(arg[0]) if arg else int, length))
                values += arg + arg[-1:] * (length - len(arg))
            else:
                shape.append(_kind(arg))
                values.append(arg)
        return Read(_statement(build, tuple(shape)), tuple(values))

    return read  # type: ignore[return-value]


def _kind(value: Any) -> type:
    if not isinstance(value, int | str):
        raise TypeError(f"A prepared query takes whole numbers and strings, not {type(value).__name__}.")
    return str if isinstance(value, str) else int


@contextmanager
def reading_ahead(*reads: Read[Any]) -> Iterator[None]:
    """Fetch these in one trip to the database. The first time that each is asked for inside, its rows are at hand.

    Each must be unordered or ordered by `pk`, with that as its first column. Any write discards what is left.
    """
    wanted = [read for read in reads if read.statement.sql and not any(read in found for found in _ahead.get())]
    found: dict[Read[Any], list[Any]] = {}
    if wanted:
        sql, parts = _united(tuple(read.statement for read in wanted))
        rows = _fetch(sql, [value for read in wanted for value in read.statement.bind(read.values)])
        own: list[list[list[Any]]] = [[] for _ in wanted]
        for row in rows:
            own[row[0]].append([row[place] for place in parts[row[0]]])
        for read, its_rows in zip(wanted, own, strict=True):
            found[read] = read.statement.results(sorted(its_rows, key=itemgetter(0)))

    def discard_on_writing(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not sql.startswith("SELECT"):
            found.clear()
        return execute(sql, *rest)

    token = _ahead.set((*_ahead.get(), found))
    try:
        with connections[DEFAULT_DB_ALIAS].execute_wrapper(discard_on_writing):
            yield
    finally:
        _ahead.reset(token)


@lru_cache(maxsize=128)
def _united(statements: tuple[_Statement, ...]) -> tuple[str, list[list[int]]]:
    """A UNION ALL, and where each statement's columns are. Those of one type are shared, since blanks cost too."""
    if not all(statement.by_pk for statement in statements):
        raise TypeError("A UNION keeps no order but that of the first column.")
    # Each is a type, and which of that type it is.
    columns: dict[tuple[str, int], int] = {}
    parts = []
    for statement in statements:
        types = [_type_of(column) for column in statement.columns]
        wanted = [(kind, types[:at].count(kind)) for at, kind in enumerate(types)]
        parts.append([columns.setdefault(column, len(columns) + 1) for column in wanted])
    selects = []
    for number, (statement, places) in enumerate(zip(statements, parts, strict=True)):
        # PostgreSQL takes each column's type from the first SELECT.
        chosen = (f"c{place}" if place in places else f"CAST(NULL AS {kind})" for (kind, _), place in columns.items())
        named = f"WITH own ({', '.join(f'c{place}' for place in places)}) AS ({statement.as_a_part}) SELECT * FROM own"
        selects.append(f"SELECT {number}, {', '.join(chosen)} FROM ({named}) part")
    return " UNION ALL ".join(selects), parts


def _type_of(column: Any) -> str:
    kind: str = column.output_field.cast_db_type(connections[DEFAULT_DB_ALIAS])
    return "text" if kind.startswith("varchar") else kind


def _fetch(sql: str, params: Sequence[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        # Django's own cursor writes the values into the SQL, which the server must then plan anew each time. It is
        # kept while queries are being logged, since a prepared statement leaves no text for the log.
        if connection.vendor == "postgresql" and not connection.queries_logged:
            cursor.cursor.close()
            cursor.cursor, sql = _binding_cursor(connection.connection), _numbered(sql)
        cursor.execute(sql, params)
        return cursor.fetchall()


def _binding_cursor(connection: Any) -> Any:
    import psycopg

    cursor, moment = psycopg.RawCursor(connection), psycopg.adapters.types["timestamptz"].oid
    # Django's loader, in Python, only sets the zone that the connection has already.
    if loader := psycopg.adapters.get_loader(moment, psycopg.pq.Format.TEXT):
        cursor.adapters.register_loader(moment, loader)
    return cursor


@lru_cache(maxsize=512)
def _numbered(sql: str) -> str:
    places = count(1)
    return re.sub("%([s%])", lambda found: f"${next(places)}" if found[1] == "s" else "%", sql)

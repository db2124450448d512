"""For the few statements that are written by hand. Both databases take the same quoting."""

from django.db import DEFAULT_DB_ALIAS, connections

_TABLES = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name",
    "postgresql": "SELECT tablename FROM pg_tables WHERE schemaname = ANY (current_schemas(false)) ORDER BY tablename",
}


def quoted(name: str) -> str:
    """The name of a table or a column."""
    return '"' + name.replace('"', '""') + '"'


def table_names(using: str = DEFAULT_DB_ALIAS) -> list[str]:
    with connections[using].cursor() as cursor:
        cursor.execute(_TABLES[connections[using].vendor])
        return [name for (name,) in cursor.fetchall()]

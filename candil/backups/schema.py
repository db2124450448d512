"""Whether a database is older or newer than this Candil. Its migrations say so better than a version number."""

from collections.abc import Iterable
from pathlib import Path

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections

from core.sql import table_names


def applied(using: str = DEFAULT_DB_ALIAS) -> set[str]:
    if "django_migrations" not in table_names(using):
        return set()
    with connections[using].cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return {f"{app}.{name}" for app, name in cursor.fetchall()}


def known() -> set[str]:
    """By their files. So a squashed migration's file must stay, for as long as a database may name it."""
    return {
        f"{app.label}.{file.stem}"
        for app in apps.get_app_configs()
        for file in Path(app.path, "migrations").glob("[!_]*.py")
    }


def unknown_migrations(migrations: Iterable[str]) -> str:
    """A short list, for a message, of the migrations that this Candil lacks. Empty if there are none."""
    unknown = sorted(set(migrations) - known())
    return ", ".join(unknown[:3]) + (f" and {len(unknown) - 3} more" if len(unknown) > 3 else "")

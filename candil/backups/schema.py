"""Whether a database is older or newer than this Candil. Its migrations say so better than a version number."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def applied() -> set[str]:
    return {f"{app}.{name}" for app, name in MigrationRecorder(connection).applied_migrations()}


def known() -> set[str]:
    found = MigrationLoader(None).disk_migrations
    replaced = (key for migration in found.values() for key in migration.replaces)
    return {f"{app}.{name}" for app, name in (*found, *replaced)}


def unknown_migrations(migrations: Iterable[str]) -> str:
    """A short list, for a message, of the migrations that this Candil lacks. Empty if there are none."""
    unknown = sorted(set(migrations) - known())
    return ", ".join(unknown[:3]) + (f" and {len(unknown) - 3} more" if len(unknown) > 3 else "")

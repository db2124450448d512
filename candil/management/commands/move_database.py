from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from candil import environment, moving
from candil.backups import restoring, schema
from jobs import locks

EXAMPLE = "postgres://user:password@host:5432/name"


class Command(BaseCommand):
    help = "Copy a stopped site from SQLite to an empty PostgreSQL database, and check the copy."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url", metavar="URL", help=EXAMPLE)

    def handle(self, url: str, **options: Any) -> str:
        target = _settings_of(url.strip())
        try:
            with locks.exclusive_lock(settings.DATA_DIR):
                _require_current_site()
                self.stdout.write("Copying the site. A large one takes some minutes.")
                rows = moving.move(target)
        except locks.LockTaken:
            raise CommandError(restoring.RUNNING) from None
        except (CommandError, DatabaseError, psycopg.Error) as error:
            raise CommandError(f"{str(error).strip()}\nNothing was changed.") from error
        return (
            f"Copied {rows} rows, and checked each against the original.\n"
            "Set DATABASE_URL to that address, and start the site again.\n"
            f"{settings.DATABASES['default']['NAME']} is as it was, and gets none of what is written from then on."
        )


def _settings_of(url: str) -> dict[str, Any]:
    with suppress(ImproperlyConfigured):
        if (target := environment.database(url, settings.DATA_DIR))["ENGINE"].endswith("postgresql") and target["NAME"]:
            return target
    raise CommandError(f"the new database's address must look like {EXAMPLE}.")


def _require_current_site() -> None:
    if connection.vendor != "sqlite":
        raise CommandError("DATABASE_URL names a PostgreSQL database already. Leave it unset until the site has moved.")
    if not (applied := schema.applied()):
        raise CommandError(f"there is no site in {settings.DATA_DIR}. Check CANDIL_DATA.")
    if unknown := schema.unknown_migrations(applied):
        raise CommandError(f"the site comes from a newer Candil than this one, which does not know {unknown}.")
    if schema.known() - applied:
        raise CommandError("the database is not ready for this version: run `candil prepare` first.")

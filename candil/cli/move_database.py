"""Copy a stopped site from SQLite to an empty PostgreSQL database, and check the copy."""

import argparse
import os
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import DatabaseError, connections

from candil import environment
from candil.backups import restoring, schema
from candil.cli import startup
from candil.moving import ORIGINAL, TARGET
from jobs import locks

EXAMPLE = "postgres://user:password@host:5432/name"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help=EXAMPLE)


def run(args: argparse.Namespace) -> None:
    startup.fail_on_sigterm()
    os.environ[TARGET] = _checked(args.url.strip())
    startup.load_settings("candil.moving.settings")
    # Imported only now, so that no other command waits for them.
    import psycopg

    from candil.moving import copying

    try:
        with locks.exclusive_lock(settings.DATA_DIR):
            _require_current_site()
            startup.say("Copying the site. A large one takes some minutes.")
            rows = copying.move()
    except locks.LockTaken:
        raise CommandError(restoring.RUNNING) from None
    except (CommandError, DatabaseError, psycopg.Error) as error:
        raise CommandError(f"{str(error).strip()}\nNothing was changed.") from error
    startup.say(
        f"Copied {rows} rows, and checked each against the original.",
        "Set DATABASE_URL to that address, and start the site again.",
        f"{settings.DATABASES[ORIGINAL]['NAME']} is as it was, and gets none of what is written from then on.",
    )


def _checked(url: str) -> str:
    with suppress(ImproperlyConfigured):
        target = environment.database(url, environment.data_folder())
        if target["ENGINE"].endswith("postgresql") and target["NAME"]:
            return url
    raise CommandError(f"the new database's address must look like {EXAMPLE}.")


def _require_current_site() -> None:
    if connections[ORIGINAL].vendor != "sqlite":
        raise CommandError("DATABASE_URL names a PostgreSQL database already. Leave it unset until the site has moved.")
    if not (applied := schema.applied(ORIGINAL)):
        raise CommandError(f"there is no site in {settings.DATA_DIR}. Check CANDIL_DATA.")
    if unknown := schema.unknown_migrations(applied):
        raise CommandError(f"the site comes from a newer Candil than this one, which does not know {unknown}.")
    if schema.known() - applied:
        raise CommandError("the database is not ready for this version: run `candil prepare` first.")

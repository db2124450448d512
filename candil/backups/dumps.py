"""Making PostgreSQL's dumps independent of the version of `pg_dump` that wrote them."""

import re
from collections.abc import Collection
from pathlib import Path

from django.core.management import CommandError

SETTING = re.compile(rb"SET (\w+) = ")
# Commands of psql that its older versions do not have. They guard against a hostile server, and this one is the site's.
RESTRICTION = (b"\\restrict ", b"\\unrestrict ")
LAST_WORDS = b"-- PostgreSQL database dump complete"


def fit(dump: Path, known_settings: Collection[str]) -> None:
    """Leave out what would stop a restore: `pg_dump` sets the options of its own version, whatever the server's."""
    fitted, in_rows, complete = dump.with_suffix(".fitted"), False, False
    with dump.open("rb") as source, fitted.open("wb") as target:
        for line in source:
            if in_rows:
                in_rows = line.rstrip(b"\r\n") != b"\\."
            elif line.startswith(b"COPY "):
                in_rows = True
            elif line.startswith(LAST_WORDS):
                complete = True
            elif line.startswith(RESTRICTION) or _sets_unknown_option(line, known_settings):
                continue
            target.write(line)
    if not complete:
        raise CommandError("the dump of the database stops short. Nothing was changed.")
    fitted.replace(dump)


def _sets_unknown_option(line: bytes, known_settings: Collection[str]) -> bool:
    found = SETTING.match(line)
    return found is not None and found[1].decode().lower() not in known_settings

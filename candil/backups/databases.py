"""Copying each kind of database out, and putting a copy in its place."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from candil.backups import dumps
from core.sql import quoted, table_names

# How PostgreSQL's own programs are told each of the database's settings.
LIBPQ_VARIABLES = {"NAME": "PGDATABASE", "passfile": "PGPASSFILE"} | {
    key: f"PG{key.upper()}"
    for key in ("HOST", "PORT", "USER", "PASSWORD", "service", "sslmode", "sslrootcert", "sslcert", "sslkey")
}


class SQLite:
    name, file = "SQLite", "candil.sqlite3"

    @property
    def path(self) -> Path:
        return Path(settings.DATABASES["default"]["NAME"])

    def size(self) -> int:
        return self.path.stat().st_size

    def copy_to(self, copy: Path) -> None:
        raw = copy.with_suffix(".raw")
        # In one step, which reads as of one moment and holds up no writer.
        with closing(sqlite3.connect(self.path, timeout=30)) as live, closing(sqlite3.connect(raw)) as target:
            live.backup(target)
        # What was deleted lingers in the search indexes until they are merged, and in free pages until it is vacuumed.
        with closing(sqlite3.connect(raw, isolation_level=None)) as database:
            database.execute("PRAGMA journal_mode=OFF")
            indexes = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE % USING fts5%'"
            for (name,) in database.execute(indexes).fetchall():
                index = quoted(name)
                database.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")
            database.execute("VACUUM INTO ?", [str(copy)])
        raw.unlink()
        self.verify(copy)

    def verify(self, copy: Path) -> None:
        with closing(sqlite3.connect(copy)) as database:
            verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
            database.execute("SELECT 1 FROM django_migrations").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)

    def others_connected(self) -> bool:
        """SQLite cannot list its connections. The lock on the data folder covers this case."""
        return False

    def set_aside(self, folder: Path) -> None:
        connection.close()
        folder.mkdir(parents=True)
        for path in self._files():
            shutil.copy2(path, folder)

    def replace_with(self, copy: Path) -> None:
        connection.close()
        # The copy is moved next to the database first, because a rename is atomic only within one disk.
        arriving = shutil.move(copy, f"{self.path}.new")
        # The old database's log would be replayed into the new one.
        for path in self._files():
            if path != self.path:
                path.unlink()
        os.replace(arriving, self.path)

    def _files(self) -> list[Path]:
        return [path for ending in ("", "-wal", "-shm") if (path := Path(f"{self.path}{ending}")).exists()]


class PostgreSQL:
    name, file = "PostgreSQL", "candil.sql"

    def size(self) -> int:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            return int(cursor.fetchone()[0])

    def copy_to(self, copy: Path) -> None:
        self._run("pg_dump", "--clean", "--if-exists", "--no-owner", "--no-privileges", "--file", str(copy))
        self.verify(copy)

    def verify(self, copy: Path) -> None:
        """Adapt the dump to this server. The server checks the rest, as it loads the dump in one transaction."""
        dumps.fit(copy, self._psql("--command", "SELECT lower(name) FROM pg_settings").split())

    def others_connected(self) -> bool:
        # This process's own connection would be counted.
        connection.close()
        others = "datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()"
        return self._psql("--command", f"SELECT count(*) FROM pg_stat_activity WHERE {others}").strip() != "0"

    def replace_with(self, copy: Path) -> None:
        # The copy drops only the tables that it has, and a later version may have added others.
        tables = map(quoted, table_names())
        with tempfile.TemporaryDirectory() as folder:
            drops = Path(folder, "drops.sql")
            drops.write_text("".join(f"DROP TABLE {table} CASCADE;\n" for table in tables), encoding="utf-8")
            self._psql("--single-transaction", "--file", str(drops), "--file", str(copy))

    def _psql(self, *options: str) -> str:
        return self._run("psql", "--no-psqlrc", "--quiet", "--tuples-only", "--set", "ON_ERROR_STOP=1", *options)

    def _run(self, program: str, *options: str) -> str:
        # The password goes in the environment, where other users of the machine cannot see it.
        given = settings.DATABASES["default"] | settings.DATABASES["default"]["OPTIONS"]
        variables = {variable: str(given[key]) for key, variable in LIBPQ_VARIABLES.items() if given.get(key)}
        command = [program, "--no-password", *options]
        environment = {**os.environ, "PGOPTIONS": "-c client_min_messages=error", **variables}
        try:
            done = subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")
        except FileNotFoundError:
            raise CommandError(f"{program} is not installed. It comes in the package postgresql-client.") from None
        if "server version mismatch" in done.stderr:
            raise CommandError(f"{program} is older than the server. Install a newer one. {done.stderr.strip()}")
        if done.returncode:
            raise CommandError(f"{program} failed: {done.stderr.strip()}")
        return done.stdout


def in_use() -> SQLite | PostgreSQL:
    return SQLite() if connection.vendor == "sqlite" else PostgreSQL()

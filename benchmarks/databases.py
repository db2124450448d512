"""Where the benchmark keeps its data. Each run works on a copy of what was built, which stays as it was."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg


class SQLite:
    title = "SQLite"
    process = None

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def url(self, name: str) -> str:
        return f"sqlite:///{self.folder / name}.sqlite3"

    def has(self, name: str) -> bool:
        return (self.folder / f"{name}.sqlite3").exists()

    def create(self, name: str, like: str | None = None) -> None:
        self.drop(name)
        for file in self.folder.glob(f"{like}.sqlite3*") if like else ():
            shutil.copy(file, file.with_stem(name))
        os.sync()

    def drop(self, name: str) -> None:
        for file in self.folder.glob(f"{name}.sqlite3*"):
            file.unlink()


class PostgreSQL:
    title = "PostgreSQL"

    def __init__(self, server: str, process: int | None = None) -> None:
        """`process` is the server's id, if it is our own."""
        self.server, self.process = server, process

    def url(self, name: str) -> str:
        return urlsplit(self.server)._replace(path=f"/bench_{name}").geturl()

    def has(self, name: str) -> bool:
        return self._run(f"SELECT FROM pg_database WHERE datname = 'bench_{name}'") > 0

    def create(self, name: str, like: str | None = None) -> None:
        self.drop(name)
        self._run(f"CREATE DATABASE bench_{name}" + (f" TEMPLATE bench_{like} STRATEGY file_copy" if like else ""))

    def drop(self, name: str) -> None:
        self._run(f"DROP DATABASE IF EXISTS bench_{name} WITH (FORCE)")

    def _run(self, statement: str) -> int:
        with psycopg.connect(self.server, autocommit=True) as connection:
            return connection.execute(statement.encode()).rowcount


Database = SQLite | PostgreSQL


@contextmanager
def postgresql(folder: Path) -> Iterator[PostgreSQL]:
    """The server at DATABASE_URL, or else one of our own with its stock settings, on loopback."""
    if url := os.environ.get("DATABASE_URL"):
        yield PostgreSQL(url)
        return
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        raise SystemExit("PostgreSQL is not installed. Install it, set DATABASE_URL, or use ARGS='--only sqlite'.")
    cluster = folder / "cluster"
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None

    def run(program: str, *arguments: str) -> None:
        command = [str(Path(found).with_name(program)), "-D", str(cluster), *arguments]
        subprocess.run(command, check=True, user=user, cwd=tempfile.gettempdir(), stdout=subprocess.DEVNULL)

    if not (cluster / "PG_VERSION").exists():
        cluster.mkdir(exist_ok=True)
        if user:
            shutil.chown(cluster, user)
        run("initdb", "-U", "candil", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    run("pg_ctl", "-w", "-l", str(cluster / "log"), "-o", f"-h 127.0.0.1 -p {port} -k {cluster}", "start")
    try:
        yield PostgreSQL(
            f"postgres://candil@127.0.0.1:{port}/postgres", int((cluster / "postmaster.pid").read_text().split()[0])
        )
    finally:
        run("pg_ctl", "-m", "fast", "stop")

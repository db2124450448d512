"""The steps of starting a site, which the subcommands share."""

import argparse
import os
import signal
import socket
import sqlite3
import sys
from contextlib import AbstractContextManager

import django
import waitress
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection

from candil.backups import saving, schema
from candil.environment import DEFAULT_PORT, LOOPBACK
from candil.warming import warm_up
from core import disk, files
from jobs import locks


def port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text} is not a port: use a number up to 65535")
    return int(text)


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=port, default=DEFAULT_PORT, help="%(default)s by default; 0 takes any free one")


def load_settings(settings_module: str = "candil.settings") -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = settings_module
    os.environ.pop("CANDIL_DEBUG", None)
    django.setup()


def mark_in_use() -> None:
    try:
        locks.mark_in_use(settings.DATA_DIR)
    except locks.LockTaken:
        raise CommandError("a backup is being restored. Wait until it has finished.") from None


def set_up(settings_module: str = "candil.settings") -> None:
    load_settings(settings_module)
    open_site()


def open_site() -> None:
    """Refuse a site that is being restored, or whose database is newer than this Candil."""
    disk.keep_reserve()
    mark_in_use()
    if unknown := schema.unknown_migrations(schema.applied()):
        raise CommandError(
            f"the database was upgraded by a newer Candil than this one, which does not know {unknown}. "
            "Nothing was changed. Install the newer version again, or `candil restore` a backup from before it: "
            f"look in {files.describe(settings.DATA_DIR / saving.FOLDER)}."
        )


def upgrade(*, backup: bool = True) -> None:
    """Bring the database and the static files up to this version of Candil."""
    from candil import assets, bucket_setup
    from notices.push import keys
    from transfer.archive import leftovers

    with locks.startup_lock(settings.DATA_DIR), locks.across_machines("startup"):
        if settings.BUCKET:
            bucket_setup.check()
            if copied := bucket_setup.copy_data_folder():
                say(f"Files copied from the data folder to the bucket: {copied}.")
        applied = schema.applied()
        if schema.known() - applied:
            if applied and backup:
                _save_before_upgrading(len(applied))
            warm_up()  # migrating makes a great many objects
            call_command("migrate", interactive=False, verbosity=0)
        assets.collect()
        with disk.ignore_if_full():
            call_command("clearsessions")
            leftovers.sweep()
            keys.private_key()


def _save_before_upgrading(migrations: int) -> None:
    # Named by the number of migrations, so that repeated failures neither fill the disk nor replace the good copy.
    path = saving.usual_folder() / f"before-upgrade-{migrations}.zip"
    try:
        saving.keep(path, uploads=False)
    except (OSError, sqlite3.DatabaseError, CommandError) as error:
        raise CommandError(
            f"cannot save {path}, so the database was not upgraded: {error}\n"
            "If you have a backup of your own, `candil prepare --no-backup` upgrades without this one."
        ) from error
    say(f"Upgrading the database. The one from before is kept in {files.describe(path)}")


def listen(host: str, port: int) -> socket.socket:
    """The port is taken first, so that a second server fails before it touches the first one's data."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise CommandError(
            f"cannot listen on {host}, port {port}: {error.strerror}. Is Candil already running? "
            "You can choose another address with --port or --host."
        ) from error


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


_signals: list[int] = []


def exit_on_sigterm() -> None:
    """Make `kill` and a service manager stop Candil as Ctrl+C does."""

    def stop(number: int, frame: object) -> None:
        _signals.append(number)
        sys.exit(0)

    signal.signal(signal.SIGTERM, stop)


def fail_on_sigterm() -> None:
    """So that `kill` leaves nothing half made, and does not count as a success."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def asked_to_stop() -> bool:
    """Whether SIGTERM has come. Its handler's exit is lost if it interrupts a finaliser, as it may during start-up."""
    return bool(_signals)


def serve_on(listener: socket.socket) -> None:
    connection.close()
    server = waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        ident="Candil",
        threads=8,
        # Every open tab holds a connection. Windows can watch only 512 sockets.
        connection_limit=500 if sys.platform == "win32" else 900,
        asyncore_use_poll=True,
        max_request_body_size=settings.LARGEST_REQUEST,
        # Behind a proxy Django reads the forwarded headers itself, as it does under gunicorn.
        clear_untrusted_proxy_headers=not settings.PROXIES,
    )
    warm_up()
    if not asked_to_stop():
        server.run()


def worker() -> AbstractContextManager[None]:
    """The worker's loops run in their threads for as long as this is open."""
    from candil.worker import in_background

    return in_background()


def say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)


def offer_owner_link(address: str) -> None:
    from accounts.actions import owner_link

    if link := owner_link():
        say(
            "",
            "Open this link to create the owner's account. It works once:",
            f"  {address}{link.get_absolute_url()}",
            "",
        )

"""The steps that subcommands share."""

import argparse
import os
import signal
import socket
import sys

import django
import waitress
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8000
DEFAULT_ADDRESS = f"http://{LOOPBACK}:{DEFAULT_PORT}"
LARGEST_REQUEST = 64 * 1024 * 1024


def port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text} is not a port: use a number up to 65535")
    return int(text)


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=port, default=DEFAULT_PORT, help="%(default)s by default; 0 takes any free one")


def set_up(settings_module: str = "candil.settings") -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = settings_module
    os.environ.pop("CANDIL_DEBUG", None)
    django.setup()


def upgrade() -> None:
    """Bring the database and the static files up to this version of Candil."""
    from candil import assets

    call_command("migrate", interactive=False, verbosity=0)
    assets.collect()


def listen(host: str, port: int) -> socket.socket:
    """Taken before anything else, so that a second start stops before it touches the first one's data."""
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


def stop_politely() -> None:
    """Make `kill` and a service manager stop Candil as Ctrl+C does."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


def serve_on(listener: socket.socket) -> None:
    connections.close_all()
    waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        ident="Candil",
        threads=8,
        # Every open tab holds a connection. Windows can watch only 512 sockets.
        connection_limit=500 if sys.platform == "win32" else 900,
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_REQUEST,
        # Behind a proxy Django reads the forwarded headers itself, as it does under gunicorn.
        clear_untrusted_proxy_headers=not settings.PROXIES,
    ).run()


def say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)


def offer_owner_link(address: str) -> None:
    from candil.accounts.actions import owner_link

    if link := owner_link():
        say(
            "",
            "Open this link to create the owner's account. It works once:",
            f"  {address}{link.get_absolute_url()}",
            "",
        )

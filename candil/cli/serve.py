"""Run the site."""

import argparse
import ipaddress
import os
import socket
from contextlib import nullcontext

from django.conf import settings
from django.core.management import CommandError

from candil.cli import startup
from candil.environment import LOOPBACK


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default=LOOPBACK, help="only this machine by default; 0.0.0.0 lets other machines in")
    startup.add_port(parser)
    parser.add_argument("--no-worker", action="store_true", help="leave deadlines and notices to `candil worker`")


def run(args: argparse.Namespace) -> None:
    startup.exit_on_sigterm()
    with startup.listen(args.host, args.port) as listener:
        allow_hosts(listener)
        os.environ.setdefault("CANDIL_LOG_FILE", "candil.log")
        startup.set_up()
        startup.say(f"Candil keeps its data in {settings.DATA_DIR}")
        startup.upgrade()
        address = settings.SITE_URL or startup.address_of(listener)
        startup.offer_owner_link(address)
        startup.say(f"Candil is running at {address}/ (Ctrl+C stops it)")
        with nullcontext() if args.no_worker else startup.worker():
            startup.serve_on(listener)


def allow_hosts(listener: socket.socket) -> None:
    """Friends on the same network may know this machine by any of its names and addresses."""
    if os.environ.get("CANDIL_URL") or os.environ.get("CANDIL_HOSTS"):
        return
    host = listener.getsockname()[0]
    if ipaddress.ip_address(host).is_loopback:
        os.environ["CANDIL_HOSTS"] = host
    elif os.environ.get("EMAIL_URL"):
        # Otherwise a stranger could choose the host that a mailed password link points at.
        raise CommandError("a site that sends mail must know its own address: set CANDIL_URL.")
    else:
        os.environ["CANDIL_HOSTS"] = "*"

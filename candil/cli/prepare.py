"""Get the site ready for another server, such as gunicorn, without serving it."""

import argparse

from django.conf import settings

from candil.cli import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-backup", action="store_true", help="upgrade the database without saving it first")


def run(args: argparse.Namespace) -> None:
    startup.set_up()
    startup.upgrade(backup=not args.no_backup)
    startup.offer_owner_link(settings.SITE_URL or startup.DEFAULT_ADDRESS)

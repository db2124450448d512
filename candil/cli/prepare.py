"""Get the site ready for another server, such as gunicorn, without serving it."""

import argparse

from django.conf import settings

from candil.cli import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> None:
    startup.set_up()
    startup.upgrade()
    startup.offer_owner_link(settings.SITE_URL or startup.DEFAULT_ADDRESS)

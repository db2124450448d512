from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from candil.cli import startup


class Command(BaseCommand):
    help = "Get the site ready for another server, such as gunicorn, without serving it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--no-backup", action="store_true", help="upgrade the database without saving it first")

    def handle(self, no_backup: bool, **options: Any) -> None:
        startup.upgrade(backup=not no_backup)
        startup.offer_owner_link(settings.PRINTED_URL)

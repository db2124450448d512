from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import translation

from accounts import access
from accounts.models import User
from transfer.archive.format import ArchiveError
from transfer.archive.importing import import_campaign
from transfer.management.helpers import open_input, progress_bar


class Command(BaseCommand):
    help = "Make a new campaign from an archive. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the archive's zip")
        parser.add_argument("--gm", metavar="ACCOUNT", help="who will be its game master; the site's owner by default")

    @translation.override("en")
    def handle(self, file: Path, gm: str | None, **options: Any) -> str:
        with open_input(file) as archive:
            user = access.user_named(gm) if gm else User.objects.filter(is_superuser=True).order_by("pk").first()
            if user is None:
                wanted = f"no account is called {gm}" if gm else "there is no owner yet"
                raise CommandError(f"{wanted} on the site in {settings.DATA_DIR}. Name an account with --gm.")
            try:
                with progress_bar("rows") as progress:
                    imported = import_campaign(user, archive, progress)
            except ArchiveError as error:
                raise CommandError(str(error)) from error
        if imported.unexplained:
            self.stdout.write(f"Some sheets do not match their history. Differences: {imported.unexplained}.")
        self.stdout.write(f"{imported.campaign} has been imported, with {user} as its game master.")
        table = f"{settings.PRINTED_URL}{imported.campaign.get_absolute_url()}table/"
        return f"The links that give the players their seats back are made at {table}"

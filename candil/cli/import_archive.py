"""Make a new campaign from an archive. The site may be running."""

import argparse
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from candil.cli import startup, transfers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="the archive's zip")
    parser.add_argument("--gm", metavar="ACCOUNT", help="who will be its game master; the site's owner by default")


def run(args: argparse.Namespace) -> None:
    transfers.set_up()
    from accounts import access
    from accounts.models import User
    from transfer.archive.format import ArchiveError
    from transfer.archive.importing import import_campaign

    with transfers.opened(args.file) as file:
        user = access.user_named(args.gm) if args.gm else User.objects.filter(is_superuser=True).order_by("pk").first()
        if user is None:
            wanted = f"no account is called {args.gm}" if args.gm else "there is no owner yet"
            raise CommandError(f"{wanted} on the site in {settings.DATA_DIR}. Name an account with --gm.")
        try:
            with transfers.progress_bar("rows") as progress:
                imported = import_campaign(user, file, progress)
        except ArchiveError as error:
            raise CommandError(str(error)) from error
    campaign, address = imported.campaign, settings.SITE_URL or startup.DEFAULT_ADDRESS
    if imported.unexplained:
        startup.say(f"Some sheets do not match their history. Differences: {imported.unexplained}.")
    startup.say(
        f"{campaign} has been imported, with {user} as its game master.",
        f"The links that give the players their seats back are made at {address}{campaign.get_absolute_url()}table/",
    )

"""Write a campaign's archive. The site may be running."""

import argparse
from pathlib import Path

from django.core.management import CommandError

from candil.cli import startup, transfers


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", help="its name, its key or its address")
    parser.add_argument("file", nargs="?", type=Path, help="the zip to write; named after the campaign by default")


def run(args: argparse.Namespace) -> None:
    transfers.set_up()
    from chronicle.files import file_name
    from transfer.archive.exporting import export_campaign

    viewer = transfers.gm_of(args.campaign)
    path = args.file or Path()
    path = path / file_name(viewer.campaign, "candil.zip") if path.is_dir() else path
    if path.exists():
        raise CommandError(f"{path} exists already. Name another file.")
    # Under another name until it is whole, so that nobody keeps half an archive.
    partial = path.with_name(f"{path.name}.part")
    try:
        with partial.open("wb") as file, transfers.progress_bar("rows") as progress:
            export_campaign(viewer, file, progress)
        partial.replace(path)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}.") from error
    finally:
        partial.unlink(missing_ok=True)
    startup.say(f"{viewer.campaign} is in {path}. It holds every secret of the campaign.")

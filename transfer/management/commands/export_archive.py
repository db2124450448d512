from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import translation

from chronicle.files import file_name
from transfer.archive.exporting import export_campaign
from transfer.management.helpers import gm_of, progress_bar


class Command(BaseCommand):
    help = "Write a campaign's archive. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its name, its key or its address")
        parser.add_argument(
            "file", nargs="?", type=Path, default=Path(), help="the zip to write; named after the campaign by default"
        )

    @translation.override("en")
    def handle(self, campaign: str, file: Path, **options: Any) -> str:
        viewer = gm_of(campaign)
        path = file / file_name(viewer.campaign, "candil.zip") if file.is_dir() else file
        if path.exists():
            raise CommandError(f"{path} exists already. Name another file.")
        # It has another name until it is whole, so that nobody keeps half an archive.
        partial = path.with_name(f"{path.name}.part")
        try:
            with partial.open("wb") as output, progress_bar("rows") as progress:
                export_campaign(viewer, output, progress)
            partial.replace(path)
        except OSError as error:
            raise CommandError(f"cannot write {path}: {error.strerror}.") from error
        finally:
            partial.unlink(missing_ok=True)
        return f"{viewer.campaign} is in {path}. It holds every secret of the campaign."

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from candil.backups import restoring


class Command(BaseCommand):
    help = "Put the site back as a backup has it. The site must be stopped, and is saved first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `candil backup`")

    def handle(self, file: Path, **options: Any) -> str:
        if not (path := file.expanduser()).is_file():
            raise CommandError(f"there is no file {path}.")
        try:
            kept = restoring.restore(path)
        except OSError as error:
            raise CommandError(f"cannot restore {path}: {error}") from error
        if kept:
            self.stdout.write(f"The site as it was until now is kept in {kept}")
        return f"Restored into {settings.DATA_DIR}. Start the site again."

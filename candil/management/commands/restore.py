from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from candil.backups import restoring, saving
from core import files


class Command(BaseCommand):
    help = "Put the site back as a backup has it. The site must be stopped, and is saved first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `candil backup`")

    def handle(self, file: Path, **options: Any) -> str:
        path = file.expanduser()
        try:
            kept = restoring.restore(path if path.is_file() else _in_bucket(path))
        except OSError as error:
            raise CommandError(f"cannot restore {path}: {error}") from error
        if kept:
            self.stdout.write(f"The site as it was until now is kept in {files.describe(kept)}")
        return f"Restored into {settings.DATA_DIR}. Start the site again."


def _in_bucket(path: Path) -> Path:
    if not settings.BUCKET:
        raise CommandError(f"there is no file {path}.")
    found = {file.path.name: file.path for file in files.shared().under(settings.DATA_DIR / saving.FOLDER)}
    if path.name not in found:
        raise CommandError("\n  ".join([f"there is no file {path}. Backups in the bucket: {len(found)}.", *found]))
    return found[path.name]

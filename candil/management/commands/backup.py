import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from candil.backups import saving, schema
from candil.cli import startup
from core import files


class Command(BaseCommand):
    help = "Save the whole site in one file. The site may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "to", nargs="?", type=Path, help="a folder or a new file; by default, backups/ beside the data"
        )

    def handle(self, to: Path | None, **options: Any) -> str:
        startup.mark_in_use()
        if not schema.applied():
            raise CommandError(f"there is no site in {settings.DATA_DIR}. Check CANDIL_DATA and DATABASE_URL.")
        path = to.expanduser().resolve() if to else saving.usual_folder()
        if path.is_dir():
            path = saving.unused_name(path, "candil")
        elif path.exists():
            raise CommandError(f"{path} exists already. Choose another name.")
        elif path.suffix != ".zip":
            raise CommandError(f"there is no folder {path}. Create it, or name a file that ends in .zip.")
        try:
            if to:
                saving.save(path)
                place, size = str(path), path.stat().st_size
            else:
                place, size = files.describe(path), saving.keep(path)
        except OSError as error:
            raise CommandError(f"cannot write {path}: {error.strerror or error}.") from error
        except sqlite3.DatabaseError as error:
            raise CommandError(f"cannot copy the database: {error}. No backup was made.") from error
        return f"Saved {place} ({size / 1e6:.1f} MB). It holds every secret of the site: keep it safe."

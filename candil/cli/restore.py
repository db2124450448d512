"""Put the site back as a backup has it. The site must be stopped, and is saved first."""

import argparse
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from candil.backups import restoring
from candil.cli import startup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="made by `candil backup`")


def run(args: argparse.Namespace) -> None:
    if not (path := args.file.expanduser()).is_file():
        raise CommandError(f"there is no file {path}.")
    startup.load_settings()
    try:
        kept = restoring.restore(path)
    except OSError as error:
        raise CommandError(f"cannot restore {path}: {error}") from error
    if kept:
        startup.say(f"The site as it was until now is kept in {kept}")
    startup.say(f"Restored into {settings.DATA_DIR}. Start the site again.")

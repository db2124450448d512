from argparse import ArgumentParser
from contextlib import chdir
from io import StringIO
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.commands import makemessages

CATALOGUE = settings.PACKAGE_DIR / "locale/es/LC_MESSAGES/django.po"
NOT_SOURCE = ["benchmarks", "build", "dist", "docs", "static", "tests", "venv"]


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def faults(source: Catalog, spanish: Catalog) -> list[str]:
    """The messages of the source that have no Spanish, or a Spanish whose placeholders do not fit."""
    found = []
    for message in source:
        if not message.id:
            continue
        where = ", ".join(path for path, _ in message.locations)
        translated = spanish.get(message.id, message.context)
        forms = translated.string if translated else None
        if not translated or translated.fuzzy or not forms or not all(forms):
            found.append(f"{where}: no Spanish for {message.id!r}")
        else:
            found += [f"{where}: {error} in {message.id!r}" for error in translated.check(spanish)]
    return found


class Extract(makemessages.Command):
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching", "--width=120"]
    msgattrib_options = [*makemessages.Command.msgattrib_options, "--width=120"]

    def __init__(self, *, write: bool) -> None:
        super().__init__()
        self.write = write
        self.source = Catalog()

    def write_po_file(self, potfile: str, locale: str) -> None:
        # The template's header has blanks to fill in, which Babel cannot read.
        _header, _, messages = Path(potfile).read_text(encoding="utf-8").partition("\n\n")
        self.source = read_po(StringIO(messages))
        if self.write:
            super().write_po_file(potfile, locale)


class Command(BaseCommand):
    help = "Bring the Spanish catalogue up to date and list what it lacks. Needs a checkout and GNU gettext."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="leave the catalogue as it is")

    def handle(self, *args: Any, **options: Any) -> None:
        extract = Extract(write=not options["check"])
        with chdir(settings.ASSETS_DIR):
            call_command(
                extract, locale=["es"], ignore_patterns=NOT_SOURCE, no_obsolete=True, add_location="file", verbosity=0
            )
        if found := faults(extract.source, read(CATALOGUE)):
            raise CommandError("\n".join([f"{len(found)} to mend in {CATALOGUE}:", *found]))
        self.stdout.write(f"All {len(extract.source)} messages have their Spanish.")

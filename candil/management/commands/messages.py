import subprocess
from argparse import ArgumentParser
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.test import override_settings

CATALOGUE = settings.PACKAGE_DIR / "locale/es/LC_MESSAGES/django.po"
NOT_SOURCE = ["benchmarks", "build", "dist", "docs", "locale", "static", "tests", "venv"]
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"'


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


def extract(folder: Path) -> Path:
    """The source's messages, as a catalogue with no Spanish. `makemessages` would reflow the real one."""
    with chdir(settings.ASSETS_DIR), override_settings(LOCALE_PATHS=[folder]):
        call_command("makemessages", locale=["es"], ignore_patterns=NOT_SOURCE, add_location="file", verbosity=0)
    found = folder / "es/LC_MESSAGES/django.po"
    # Its header has blanks to fill in, which Babel cannot read.
    _header, _, messages = found.read_text(encoding="utf-8").partition("\n\n")
    found.write_text(f"{HEADER}\n\n{messages}", encoding="utf-8")
    return found


def merge(source: Path) -> None:
    options = ["--add-location=file", "--width=120", "--output-file", str(CATALOGUE), str(CATALOGUE)]
    subprocess.run(["msgmerge", "--quiet", "--no-fuzzy-matching", *options, source], check=True)
    subprocess.run(["msgattrib", "--no-obsolete", *options], check=True)


class Command(BaseCommand):
    help = "Bring the Spanish catalogue up to date and list what it lacks. Needs a checkout and GNU gettext."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="leave the catalogue as it is")

    def handle(self, *args: Any, **options: Any) -> None:
        with TemporaryDirectory() as folder:
            extracted = extract(Path(folder))
            source = read(extracted)
            if not options["check"]:
                merge(extracted)
        if found := faults(source, read(CATALOGUE)):
            raise CommandError("\n".join([f"{len(found)} to mend in {CATALOGUE}:", *found]))
        self.stdout.write(f"All {len(source)} messages have their Spanish.")

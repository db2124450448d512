from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.test import override_settings

from candil.rehearsals.cases import BadFile, read_cases
from candil.rehearsals.playing import play_case


def _make_tables() -> None:
    """Straight from the models they are ready ten times sooner. They lack only the search index."""
    if settings.DATABASES["default"]["NAME"] != ":memory:":
        raise CommandError(
            "Rehearsals choose their own database. Run `python manage.py rehearse FILE`, without --settings."
        )
    with override_settings(MIGRATION_MODULES={app.label: None for app in apps.get_app_configs()}):
        call_command("migrate", run_syncdb=True, verbosity=0, skip_checks=True)
    call_command("createcachetable", verbosity=0)


class Command(BaseCommand):
    help = "Play rehearsal files with their scripted dice, in a throwaway database, and report each miss."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        _make_tables()
        outcomes = [passed for file in files for passed in self._play_file(Path(file))]
        self.stdout.write(f"{outcomes.count(True)} passed, {outcomes.count(False)} failed")
        if not all(outcomes):
            raise SystemExit(1)

    def _play_file(self, file: Path) -> Iterator[bool]:
        try:
            cases = read_cases(file)
        except BadFile as error:
            self.stdout.write(f"{file}: {error}")
            yield False
            return
        for number, case in enumerate(cases, 1):
            report = play_case(case)
            for line in [*report.told, *report.misses]:
                self.stdout.write(f"{file}: {case.get('name', f'case {number}')}: {line}")
            yield not report.misses

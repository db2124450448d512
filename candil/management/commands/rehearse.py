from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import ConnectionHandler
from django.test.utils import override_settings

from candil.rehearsals.cases import BadFile, read_cases
from candil.rehearsals.playing import play_case


@contextmanager
def throwaway_site() -> Iterator[None]:
    """A database in memory stands in for the site's, which is never opened."""
    in_memory = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
    real, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], ConnectionHandler(in_memory)[DEFAULT_DB_ALIAS]
    storages = {
        **settings.STORAGES,
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }
    try:
        # Tables made straight from the models are ready ten times sooner. They lack only the search index.
        unmigrated = {app.label: None for app in apps.get_app_configs()}
        with override_settings(STORAGES=storages, MIGRATION_MODULES=unmigrated):
            call_command("migrate", run_syncdb=True, verbosity=0, skip_checks=True)
            call_command("createcachetable", verbosity=0)
            yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real


class Command(BaseCommand):
    help = "Play rehearsal files with their scripted dice, in a throwaway database, and report each miss."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        with throwaway_site():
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

import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from textwrap import indent
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import translation

from transfer.management.helpers import gm_of, open_input, progress_bar
from transfer.spreadsheet.actions import add_posts
from transfer.spreadsheet.plans import plan_import
from transfer.spreadsheet.problems import AmbiguousDates, SheetError
from transfer.spreadsheet.sheets import Sheet, read_sheet


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ArgumentTypeError(f"{name} is not a time zone: write it like Europe/Madrid") from None


class Command(BaseCommand):
    help = "Add past posts from a spreadsheet with the columns scene, date, character and text."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a CSV or XLSX file")
        parser.add_argument("--campaign", help="the name, key or address of the campaign to add them to")
        parser.add_argument("--dry-run", action="store_true", help="only print what was read; it needs no site")
        parser.add_argument("--first", choices=["day", "month"], help="what comes first in a date such as 01/02/2024")
        parser.add_argument(
            "--time-zone", type=zone, default=settings.TIME_ZONE, help="of its dates; %(default)s by default"
        )

    @translation.override("en")
    def handle(self, file: Path, campaign: str | None, dry_run: bool, time_zone: ZoneInfo, **options: Any) -> None:
        if not (campaign or dry_run):
            raise CommandError("name the campaign with --campaign, or see what the file holds with --dry-run.")
        try:
            with open_input(file) as opened:
                sheet = read_sheet(opened.read(), time_zone, options["first"])
            self._report(sheet, time_zone, dry_run)
            if campaign:
                self._add(sheet, campaign, dry_run)
        except AmbiguousDates as error:
            raise CommandError(f"{error} Say which with --first day or --first month.") from error
        except SheetError as error:
            raise CommandError(str(error)) from error

    def _report(self, sheet: Sheet, time_zone: ZoneInfo, dry_run: bool) -> None:
        for entry in sheet.entries if dry_run else ():
            when = entry.moment.astimezone(time_zone).strftime("%Y-%m-%d %H:%M")
            heading = [entry.scene, when, entry.name or "(narrator)", *([f"to {entry.to}"] if entry.to else [])]
            self.stdout.write(_printable(f"{' | '.join(heading)}\n{indent(entry.text, '    ')}\n\n"))
        scenes, names = {entry.scene for entry in sheet.entries}, {entry.name for entry in sheet.entries} - {""}
        self.stdout.write(f"Posts: {len(sheet.entries)}. Scenes: {len(scenes)}. Characters: {len(names)}.")
        if sheet.ignored_columns:
            self.stderr.write(_printable(f"Columns left out: {', '.join(sheet.ignored_columns)}."))
        if sheet.rows_without_text:
            rows = ", ".join(sheet.rows_without_text)
            self.stderr.write(_printable(f"Rows left out, since they have no text: {rows}."))

    def _add(self, sheet: Sheet, campaign: str, dry_run: bool) -> None:
        viewer = gm_of(campaign)
        plan = plan_import(viewer, sheet)
        for warning in plan.warnings:
            self.stderr.write(_printable(warning))
        added = len(plan.entries)
        if not dry_run:
            with progress_bar("posts") as progress:
                added = add_posts(viewer, plan, {}, progress)
        done = "Would be added" if dry_run else "Added"
        self.stdout.write(f"{done} to {viewer.campaign}: {added}. There already: {plan.already_here}.")


def _printable(text: str) -> str:
    """A file's control characters must not drive the terminal, nor an old console's encoding stop the listing."""
    shown = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text)
    return shown.encode(sys.stdout.encoding, errors="replace").decode(sys.stdout.encoding)

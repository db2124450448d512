"""Add past posts from a spreadsheet with the columns scene, date, character and text."""

import argparse
import os
import re
import sys
import tempfile
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.core.management import CommandError

from candil import environment
from candil.cli import startup, transfers

if TYPE_CHECKING:
    from transfer.spreadsheet.sheets import Sheet


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise argparse.ArgumentTypeError(f"{name} is not a time zone: write it like Europe/Madrid") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a CSV or XLSX file")
    parser.add_argument("--campaign", help="the name, key or address of the campaign to add them to")
    parser.add_argument("--dry-run", action="store_true", help="only print what was read; it needs no site")
    parser.add_argument("--first", choices=["day", "month"], help="what comes first in a date such as 01/02/2024")
    site_zone = os.environ.get("CANDIL_TIME_ZONE") or "UTC"
    parser.add_argument("--time-zone", type=zone, default=site_zone, help="of its dates; %(default)s by default")


def run(args: argparse.Namespace) -> None:
    if not (args.campaign or args.dry_run):
        raise CommandError("name the campaign with --campaign, or see what the file holds with --dry-run.")
    with tempfile.TemporaryDirectory(prefix="candil-") as folder:
        if not args.campaign:
            environment.isolate(folder)
        transfers.set_up()
        from transfer.spreadsheet.problems import SheetError, WhichOrder
        from transfer.spreadsheet.sheets import read_sheet

        try:
            with transfers.opened(args.file) as file:
                sheet = read_sheet(file.read(), args.time_zone, args.first)
            _report(sheet, args)
            if args.campaign:
                _add(sheet, args)
        except WhichOrder as error:
            raise CommandError(f"{error} Say which with --first day or --first month.") from error
        except SheetError as error:
            raise CommandError(str(error)) from error


def _report(sheet: "Sheet", args: argparse.Namespace) -> None:
    for entry in sheet.entries if args.dry_run else ():
        when = entry.moment.astimezone(args.time_zone).strftime("%Y-%m-%d %H:%M")
        heading = [entry.scene, when, entry.name or "(narrator)", *([f"to {entry.to}"] if entry.to else [])]
        startup.say(_printable(" | ".join(heading)), _printable(indent(entry.text, "    ")), "")
    scenes, names = {entry.scene for entry in sheet.entries}, {entry.name for entry in sheet.entries} - {""}
    startup.say(f"Posts: {len(sheet.entries)}. Scenes: {len(scenes)}. Characters: {len(names)}.")
    if sheet.ignored_columns:
        _warn(f"Columns left out: {', '.join(sheet.ignored_columns)}.")
    if sheet.rows_without_text:
        _warn(f"Rows left out, since they have no text: {', '.join(sheet.rows_without_text)}.")


def _add(sheet: "Sheet", args: argparse.Namespace) -> None:
    from transfer.spreadsheet.actions import move_in
    from transfer.spreadsheet.plans import plan_move

    viewer = transfers.gm_of(args.campaign)
    plan = plan_move(viewer, sheet)
    for warning in plan.warnings:
        _warn(warning)
    added = len(plan.entries)
    if not args.dry_run:
        with transfers.progress_bar("posts") as progress:
            added = move_in(viewer, plan, {}, progress)
    done = "Would be added" if args.dry_run else "Added"
    startup.say(f"{done} to {viewer.campaign}: {added}. There already: {plan.already_here}.")


def _warn(text: str) -> None:
    print(_printable(text), file=sys.stderr)


def _printable(text: str) -> str:
    """A file's control characters must not drive the terminal, nor an old console's encoding stop the listing."""
    shown = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text)
    return shown.encode(sys.stdout.encoding, errors="replace").decode(sys.stdout.encoding)

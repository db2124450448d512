import re
import sys
import tempfile
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from textwrap import indent
from typing import IO, Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import translation

from campaigns.access import Viewer
from posts.writing.plan import vocabulary
from rules.systems import SYSTEMS
from rules.text import fold
from transfer.management.helpers import gm_of, open_input, progress_bar
from transfer.past_posts import plans
from transfer.past_posts.actions import import_posts
from transfer.past_posts.converted import PastPost, convert_rows
from transfer.past_posts.pictures import Pictures
from transfer.past_posts.preview import ROWLESS_SHOWN
from transfer.past_posts.problems import AmbiguousDates, SheetError, UnclearLayout
from transfer.past_posts.readers import Directory
from transfer.past_posts.reading import columns, read_sheet, uploads
from transfer.past_posts.rows import Answers, Sheet
from transfer.past_posts.undoing import undo_import

_CHOICES = {"npc": plans.NEW_NPC, "pc": plans.NEW_PC, "seat": plans.SEAT, "narrator": plans.NARRATOR}


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ArgumentTypeError(f"{name} is not a time zone: write it like Europe/Madrid") from None


def pair(typed: str) -> tuple[str, str]:
    left, _equals, right = typed.rpartition("=")
    if not left or not right:
        raise ArgumentTypeError(f"{typed} needs an = between its two parts")
    return left.strip(), right.strip()


def column(typed: str) -> tuple[str, str]:
    title, role = pair(typed)
    if role not in columns.ROLES:
        raise ArgumentTypeError(f"a column holds one of: {', '.join(columns.ROLES)}")
    return title, role


class Command(BaseCommand):
    help = "Add or correct past posts, from a spreadsheet, a Discord or forum export, or a copied thread."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", metavar="file", type=Path, nargs="*", help="CSV, XLSX, JSON, text, or a zip of them")
        add("--campaign", help="the name, key or address of the campaign to add them to")
        add("--dry-run", action="store_true", help="only print what was read; it needs no site")
        add("--first", choices=["day", "month"], help="what comes first in a date such as 01/02/2024")
        add("--time-zone", type=zone, default=settings.TIME_ZONE, help="of its dates; %(default)s by default")
        roles = ", ".join(columns.ROLES)
        add("--column", type=column, action="append", metavar="TITLE=ROLE", help=f"what a column holds: {roles}")
        add("--scene", default="", help="the scene of a file that names none")
        add("--character", default="", help="who wrote the posts of a file that names nobody")
        who = f"whom a name stands for: a character, or one of {', '.join(_CHOICES)}"
        add("--speaker", type=pair, action="append", metavar="NAME=WHO", help=who)
        add("--hidden-rows", action="store_true", help="import a workbook's hidden rows too")
        add("--undo", action="store_true", help="undo the campaign's last import")

    @translation.override("en")
    def handle(self, files: list[Path], campaign: str | None, dry_run: bool, **options: Any) -> None:
        if options["undo"] and (files or dry_run or not campaign):
            raise CommandError("--undo takes --campaign, and nothing else.")
        if not (files or options["undo"]):
            raise CommandError("name at least one file.")
        if not (campaign or dry_run):
            raise CommandError("name the campaign with --campaign, or see what the file holds with --dry-run.")
        viewer = gm_of(campaign) if campaign else None
        try:
            if viewer and options["undo"]:
                return self._undo(viewer)
            with _as_one(files) as (file, name), tempfile.TemporaryDirectory(prefix="candil-") as folder:
                return self._import(viewer, file, name, Path(folder), dry_run, options | {"first_file": files[0].name})
        except AmbiguousDates as error:
            raise CommandError(f"{error} Say which with --first day or --first month.") from error
        except UnclearLayout as error:
            titles = ", ".join(one.title for one in error.layout.columns)
            how = f"Use --column TITLE=ROLE ({', '.join(columns.ROLES)}), --scene or --character."
            raise CommandError(_printable(f"{error.layout.file}: {error}\nIts columns: {titles}.\n{how}")) from error
        except SheetError as error:
            raise CommandError(_printable(str(error))) from error

    def _import(
        self, viewer: Viewer | None, file: IO[bytes], name: str, folder: Path, dry_run: bool, options: dict[str, Any]
    ) -> None:
        names = plans.keys_by_name(viewer) if viewer else {}
        answers = Answers(
            first=options["first"],
            hidden_rows=options["hidden_rows"],
            columns=dict(options["column"] or ()),
            scene={"": options["scene"]},
            character={"": options["character"]},
        )
        sheet = read_sheet(file, name, options["time_zone"], answers, names)
        pictures = Pictures(sheet.pictures, folder)
        verbs = vocabulary(viewer.campaign.system if viewer else min(SYSTEMS))
        past_posts = convert_rows(sheet, verbs, pictures, names, language=settings.LANGUAGE_CODE)
        if dry_run:
            self._list(past_posts, options["time_zone"])
        speakers = {fold(past_post.row.name): past_post.row.name for past_post in past_posts if past_post.row.name}
        scenes = {fold(past_post.row.scene) for past_post in past_posts}
        self.stdout.write(f"Posts: {len(past_posts)}. Scenes: {len(scenes)}. Characters: {len(speakers)}.")
        if viewer is None:
            return self._warn(sheet, list(Directory(speakers).warnings(past_posts)))
        choices = {typed: _choice(who, names) for typed, who in options["speaker"] or ()}
        plan = plans.Plan(viewer, past_posts, choices)
        rowless = (
            f"No longer in the file, and left as it is: {post.scene} | {post.created_at:%Y-%m-%d} | {post.plain[:60]}"
            for post in plan.rowless_posts(ROWLESS_SHOWN)
        )
        self._warn(sheet, [*plan.warnings, *rowless])
        added, corrected = plan.added, plan.corrected
        if not dry_run:
            with progress_bar("posts") as progress:
                done = import_posts(
                    viewer, past_posts, pictures, options["first_file"], choices=choices, progress=progress
                )
            added, corrected = done.added, done.corrected
        said = f"{'Would be added' if dry_run else 'Added'} to {viewer.campaign}: {added}."
        said += f" Corrected: {corrected}." if corrected else ""
        return self.stdout.write(f"{said} There already: {plan.already_here}.")

    def _list(self, past_posts: list[PastPost], time_zone: ZoneInfo) -> None:
        for past_post in sorted(past_posts, key=lambda past_post: past_post.row.moment):
            row, to = past_post.row, ("GM",) if past_post.sealed else past_post.row.found.to or ()
            when = row.moment.astimezone(time_zone).strftime("%Y-%m-%d %H:%M")
            heading = [row.scene, when, row.name or "(narrator)", *(f"to {names}" for names in to)]
            self.stdout.write(_printable(f"{' | '.join(heading)}\n{indent(past_post.text, '    ')}\n\n"))

    def _warn(self, sheet: Sheet, more: list[str]) -> None:
        left_out = {
            "Columns left out": sheet.ignored_columns,
            "Files left out, since they hold no posts": sheet.ignored_files,
            "Rows left out, since they have no text": sheet.rows_without_text,
            "Hidden rows left out, which --hidden-rows imports": sheet.hidden_rows,
        }
        notes = [f"{what}: {', '.join(which)}." for what, which in left_out.items() if which]
        for warning in (*notes, *sheet.warnings, *more):
            self.stderr.write(_printable(warning))

    def _undo(self, viewer: Viewer) -> None:
        source = viewer.campaign.imports.last()
        if source is None:
            raise CommandError(f"nothing has been imported into {viewer.campaign}.")
        with progress_bar("posts") as progress:
            kept = undo_import(viewer, source, progress)
        self.stdout.write(_printable(f"Undone: {source}." + (f" In use, and kept: {', '.join(kept)}." if kept else "")))


@contextmanager
def _as_one(paths: list[Path]) -> Iterator[tuple[IO[bytes], str]]:
    with ExitStack() as stack:
        if len(paths) == 1:
            yield stack.enter_context(open_input(paths[0])), paths[0].name
        else:
            packed = stack.enter_context(tempfile.TemporaryFile())
            uploads.pack(_each_opened(paths), packed)
            yield packed, ""


def _each_opened(paths: list[Path]) -> Iterator[tuple[str, IO[bytes]]]:
    for path in paths:
        with open_input(path) as file:
            yield path.name, file


def _choice(who: str, keys: dict[str, str]) -> str:
    if choice := keys.get(fold(who)) or _CHOICES.get(fold(who)):
        return choice
    raise CommandError(f"no character is called {who}. Name one, or say {', '.join(_CHOICES)}.")


def _printable(text: str) -> str:
    """A file's control characters must not drive the terminal, nor an old console's encoding stop the listing."""
    shown = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text)
    return shown.encode(sys.stdout.encoding, errors="replace").decode(sys.stdout.encoding)

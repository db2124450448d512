"""From an upload to its posts. A row that cannot be read is left out and named, and the rest go in."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime, tzinfo
from pathlib import PurePosixPath
from typing import IO, Any

from django.utils.translation import gettext as _

from characters.models import NAME_LENGTH
from rules import limits
from rules.text import composed, fold
from transfer.decoding import CSV_ENCODINGS, decode
from transfer.past_posts.problems import Layout, SheetError, UnclearLayout, at_row
from transfer.past_posts.reading import dates, discord, grids, pasted, uploads, workbooks
from transfer.past_posts.reading.grids import Grid, Line
from transfer.past_posts.reading.tables import Table, answer_for, header_score, text_of
from transfer.past_posts.rows import NARRATORS, Answers, Found, PostRow, Sheet
from transfer.past_posts.texts.html import page_as_text

MAX_POSTS = 100_000
MAX_NAMES = 500
MAX_SCENES = 1000
TITLE_LENGTH = 150
# What a spreadsheet shows in place of a text that it took for a formula, or of a date too wide for its cell.
_BROKEN_CELL = re.compile(r"#[¿¡]?(?:NOMBRE|NAME|VALOR|VALUE|REF|DIV/0|N/[AD]|NUM|NULO|NULL|ERROR)[?!]?|Err:\d+|#{4,}")


def read_sheet(
    file: IO[bytes], name: str, zone: tzinfo, answers: Answers | None = None, names: Collection[str] = ()
) -> Sheet:
    """`names` are the campaign's characters, folded. The file must stay open while its pictures are read.

    Raises SheetError.
    """
    reader = _Reader(zone, answers or {}, names)
    if uploads.is_zip(file):
        reader.read_zip(list(uploads.Unpacker().members(file, f"{name}/" if name else "")))
    else:
        reader.read(uploads.single(file, name), "")
    return reader.finish()


class _Reader:
    def __init__(self, zone: tzinfo, answers: Answers, names: Collection[str]) -> None:
        self.zone, self.answers, self.known_names = zone, answers, names
        self.sheet = Sheet()
        self.found: list[tuple[str, Found]] = []
        # Tables that may hold no posts at all, such as a workbook's notes.
        self.doubtful: list[Table] = []

    def read_zip(self, members: list[uploads.Member]) -> None:
        self.sheet.pictures = {one.path: one.read for one in members if one.suffix in uploads.PICTURES}
        # Discord's attachments are saved in such a folder, and are no part of the story.
        files = [one for one in members if one.suffix not in uploads.PICTURES and "_Files/" not in one.path]
        for member in sorted(files, key=lambda one: _in_natural_order(one.path)):
            name, before = PurePosixPath(member.path).name, len(self.found)
            try:
                if member.suffix in uploads.TEXTS:
                    self.read(member, f" ({name})" if len(files) > 1 else "")
            except UnclearLayout:
                raise
            except SheetError as error:
                self.sheet.warnings.append(f"{name}: {error}")
            if len(self.found) == before:
                self.sheet.ignored_files.append(name)
            _require_few(len(self.found))

    def read(self, member: uploads.Member, suffix: str) -> None:
        data, file = member.read(), member.path
        if data.startswith(b"PK\x03\x04"):
            for grid in workbooks.worksheets(data):
                self._table(grid, file, suffix)
            return
        try:
            text = re.sub(r"\r\n?", "\n", decode(data, CSV_ENCODINGS).replace("\ufeff", "").replace("\0", ""))
        except UnicodeError:
            raise workbooks.wrong_kind() from None
        if member.suffix == ".json" or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
            self._json(text, file, suffix)
        else:
            self._text(page_as_text(text) if member.suffix in (".html", ".htm") else text, file, suffix)

    def _json(self, text: str, file: str, suffix: str) -> None:
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            raise SheetError(_("That JSON file is damaged, or was cut short. Export it again.")) from None
        if discord.is_export(data):
            self._add(file, discord.story_in_json(data, suffix))
        else:
            self._table(_json_grid(data), file, suffix)

    def _text(self, text: str, file: str, suffix: str) -> None:
        score, separator = grids.best_separator(text, lambda cells: header_score(cells, self.answers))
        scene = answer_for(file, self.answers.get("scene", {})) or PurePosixPath(file).stem
        if score < 3 and (posts := pasted.posts_in(text, scene, suffix, datetime.now(self.zone).date())):
            if not scene:
                raise UnclearLayout(_("Say which scene these posts belong to."), Layout(file, []))
            self._add(file, posts)
            for post in posts:
                if line := pasted.vague_date_in(post):
                    message = _("another post may begin at “%(line)s”. If so, write its full date there.")
                    self.sheet.warnings.append(at_row(post.row, message % {"line": line}))
        else:
            self._table(grids.csv_grid(text, separator), file, suffix)

    def _table(self, grid: Grid, file: str, suffix: str) -> None:
        table = Table(grid, file, self.answers)
        if "text" in table.missing or len(table.missing) > 2:
            self.doubtful += [table] if len(table.titles) > 1 and table.lines else []
        else:
            table.require_clear(self.known_names)
            self._add(file, table.posts(self.sheet, suffix))

    def _add(self, file: str, posts: list[Found]) -> None:
        for post in posts:
            post = replace(post, scene=composed(text_of(post.scene)), name=_speaker(post.name), text=text_of(post.text))
            if not post.text and not post.attachments:
                self.sheet.rows_without_text.append(post.row)
            elif fault := _fault(post):
                self.sheet.warnings.append(at_row(post.row, fault))
            else:
                self.found.append((file, post))
                self.sheet.warnings += _broken_cells(post)

    def finish(self) -> Sheet:
        _require_few(len(self.found))
        sheet, files = self.sheet, defaultdict(list)
        cells = [(post.row, post.date) for _file, post in self.found]
        moments = dates.read_dates(cells, self.zone, self.answers.get("first"), sheet.warnings)
        titles, names = _titles(self.found), dict[str, str]()
        for (file, post), moment in zip(self.found, moments, strict=True):
            if moment:
                name = names.setdefault(fold(post.name), post.name)
                files[file].append(PostRow(post, file, titles[fold(post.scene), post.thread], name, moment))
        _require_few(0, len(titles), len(names))
        sheet.rows = list(_without_overlaps([_oldest_first(rows) for rows in files.values()]))
        if sheet.rows:
            for table in self.doubtful:
                if table.file in files:
                    message = _("this worksheet has no header that names its columns, so it is left out.")
                    sheet.warnings.append(at_row(table.lines[0].label, message))
            return sheet
        if self.doubtful and not sheet.layouts:
            min(self.doubtful, key=lambda table: len(table.missing)).require_clear(self.known_names)
        if sheet.hidden_rows:
            return sheet
        nothing = _("No posts were found. Each needs a name, a date and a text.")
        raise SheetError(" ".join([nothing, *sheet.warnings[:3]]))


def _in_natural_order(path: str) -> list[str]:
    """So that a channel's "[part 10]" comes after its "[part 2]"."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", path.rpartition(".")[0])]


def _json_grid(data: Any) -> Grid:
    """A Discourse topic or query, a table from phpMyAdmin, or any list of objects."""
    match data:
        case {"title": str(title), "post_stream": {"posts": list(posts)}}:
            wanted = ("username", "created_at", "raw", "cooked", "post_type")
            topic = {"title": title, "archetype": data.get("archetype")}
            data = [topic | {key: one[key] for key in wanted if key in one} for one in posts if isinstance(one, dict)]
        case {"columns": list(titles), "rows": list(rows)}:
            data = [dict(zip(map(str, titles), row, strict=False)) for row in rows if isinstance(row, list)]
        case [*_, {"type": "table", "data": list(rows)}]:
            data = rows
    objects = [one for one in data if isinstance(one, dict)] if isinstance(data, list) else []
    keys = list(dict.fromkeys(key for one in objects for key in one))[: grids.MAX_COLUMNS]
    yield Line("0", keys)
    for number, one in enumerate(objects, 1):
        values = (one.get(key) for key in keys)
        yield Line(str(number), [", ".join(map(str, value)) if isinstance(value, list) else value for value in values])


def _speaker(typed: str) -> str:
    # "Ana:" and "Ana." are Ana; "Jr." keeps its stop.
    name = re.sub(r"\s*[:,;]$|(?<=\w{3})\.$", "", composed(text_of(typed)))
    return "" if fold(name) in NARRATORS else name.replace("[", "(").replace("]", ")")


def _fault(post: Found) -> str:
    if not post.scene:
        return _("it has no scene, so it is left out.")
    lengths = (
        (_("scene"), post.scene, TITLE_LENGTH),
        (_("character"), post.name, NAME_LENGTH),
        (_("text"), post.text, limits.POST_LENGTH),
    )
    for column, value, most in lengths:
        if len(value) > most:
            message = _("the column “%(column)s” has more than %(limit)s characters, so the row is left out.")
            return message % {"column": column, "limit": most}
    return ""


def _broken_cells(post: Found) -> Iterator[str]:
    for cell in (post.scene, post.name, post.unstyled or post.text, *(post.to or ())):
        if _BROKEN_CELL.fullmatch(cell):
            message = _("“%(cell)s” is a spreadsheet's error, in place of what was typed. Correct that cell.")
            yield at_row(post.row, message % {"cell": cell})


def _require_few(posts: int, scenes: int = 0, names: int = 0) -> None:
    if posts > MAX_POSTS or scenes > MAX_SCENES or names > MAX_NAMES:
        message = _("One import may hold %(posts)s posts, %(scenes)s scenes and %(names)s characters. Split it.")
        raise SheetError(message % {"posts": MAX_POSTS, "scenes": MAX_SCENES, "names": MAX_NAMES})


def _titles(found: list[tuple[str, Found]]) -> dict[tuple[str, str], str]:
    """By folded title and thread. Two channels of one name may have had different readers, so they stay apart."""
    titles: dict[tuple[str, str], str] = {}
    threads: Counter[str] = Counter()
    for _file, post in found:
        if (key := (fold(post.scene), post.thread)) not in titles:
            threads[key[0]] += bool(post.thread)
            number = threads[key[0]] if post.thread else 1
            titles[key] = f"{post.scene[: TITLE_LENGTH - 8]} ({number})" if number > 1 else post.scene
    return titles


def _oldest_first(rows: list[PostRow]) -> list[PostRow]:
    """If a file runs from newest to oldest, posts with the same date are in that order too."""
    moments = [row.moment for row in rows]
    return rows[::-1] if moments[0] > moments[-1] and moments == sorted(moments, reverse=True) else rows


def _without_overlaps(files: list[list[PostRow]]) -> Iterator[PostRow]:
    """A post that is in two files, such as a channel's JSON and its CSV, comes once, with the stricter readers."""
    kept: dict[object, PostRow] = {}
    for rows in files:
        seen: Counter[object] = Counter()
        for row in rows:
            # Discord's JSON has a person's nickname, and its CSV their account.
            name = "" if row.found.dialect == "discord" else row.name
            seen[same := (fold(row.scene), row.moment, name, row.found.text)] += 1
            first = kept.setdefault((same, seen[same]), row)
            if row.found.to and first is not row:
                to = (*(first.found.to or ()), *row.found.to)
                kept[same, seen[same]] = replace(first, found=replace(first.found, to=to))
    yield from kept.values()

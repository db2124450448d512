"""Posts in rows under a header: a spreadsheet, a forum's tables, or a Discord channel saved as CSV."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime, time
from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext as _

from campaigns.text_lists import join_names
from rules import limits
from rules.text import composed, fold
from transfer.past_posts.problems import Column, Layout, UnclearLayout, at_row
from transfer.past_posts.reading import columns, dates, discord
from transfer.past_posts.reading.grids import MAX_COLUMNS, TITLE_ROWS, Cells, Grid, Line
from transfer.past_posts.reading.workbooks import Styled
from transfer.past_posts.rows import Answers, Found, Sheet

SAMPLES = 3
_DISCOURSE_ARCHIVE = re.compile(r"user_archive-(.+?)-\d{6}-\d{6}")
_DISCOURSE_WHISPER = "4"


def text_of(cell: Any) -> str:
    text = "" if cell is None else unicodedata.normalize("NFC", str(cell)).encode(errors="replace").decode()
    # The apostrophe is how a spreadsheet keeps a line of dialogue from being a formula.
    return re.sub(r"^'(?=[-+=@])", "", re.sub(r"\r\n?", "\n", text.replace("\0", "")).strip())


def answer_for(file: str, given: dict[str, str]) -> str:
    return given.get(file) or given.get("", "")


def header_score(cells: Cells, answers: Answers) -> int:
    titles = [text_of(cell) for cell in cells[:MAX_COLUMNS]]
    return len(set(columns.roles_of(titles, answers.get("columns", {}))).intersection(columns.REQUIRED))


class Table:
    def __init__(self, grid: Grid, file: str, answers: Answers) -> None:
        self.file, self.answers = file, answers
        self.lines = [line for line in grid if line.broken or any(text_of(cell) for cell in line.cells)]
        self.titles = self._take_header()
        self.roles = columns.roles_of(self.titles, answers.get("columns", {}))
        # A site's own name for a column, such as "post_text".
        self.named = {title.lower(): at for at, title in enumerate(self.titles)}
        self.channel = discord.channel_of(file) if {"author", "content", "attachments"} <= self.named.keys() else None
        author = _DISCOURSE_ARCHIVE.search(file)
        self.given = {
            "scene": answer_for(file, answers.get("scene", {})) or (self.channel.name if self.channel else ""),
            "character": answer_for(file, answers.get("character", {})) or (author[1] if author else ""),
        }
        self.missing = [role for role in columns.REQUIRED if role not in self.roles and not self.given.get(role)]

    def _take_header(self) -> list[str]:
        """A column with no title is called by its number."""
        top = self.lines[:TITLE_ROWS]
        if not top:
            return []
        scores = [header_score(line.cells, self.answers) for line in top]
        filled = [sum(bool(text_of(cell)) for cell in line.cells) for line in top]
        at = scores.index(max(scores))
        if max(scores) < 2 or any(map(dates.is_date, top[at].cells)):
            at = next(at for at, count in enumerate(filled) if count >= min(max(filled), 3))
        titles = [composed(text_of(cell)) for cell in top[at].cells[:MAX_COLUMNS]]
        if any(map(dates.is_date, top[at].cells)):
            titles, at = [""] * len(titles), at - 1
        del self.lines[: at + 1]
        return [title or f"#{number}" for number, title in enumerate(titles, 1)]

    def layout(self, unclear: Collection[int] = ()) -> Layout:
        found = []
        for at, (title, role) in enumerate(zip(self.titles, self.roles, strict=True)):
            values = dict.fromkeys(text[:60] for text in self._column(at) if text)
            found.append(Column(title, "" if at in unclear else role or columns.IGNORE, list(values)[:SAMPLES]))
        return Layout(self.file, [column for column in found if column.samples or column.role != columns.IGNORE])

    def _column(self, at: int) -> Iterator[str]:
        return (text_of(line.cells[at]) if at < len(line.cells) else "" for line in self.lines)

    def require_clear(self, names: Collection[str]) -> None:
        """`names` are the campaign's characters, folded. Raises UnclearLayout."""
        has_speakers = "character" in self.roles
        speakers = list(self._column(self.roles.index("character"))) if has_speakers else [""] * len(self.lines)
        names = {*names, *map(fold, speakers)} - {""}
        unclear = [
            at
            for at, (title, role) in enumerate(zip(self.titles, self.roles, strict=True))
            if not role and columns.looks_like_readers(title, zip(self._column(at), speakers, strict=True), names)
        ]
        if self.missing == ["character"]:
            message = _("No column says who wrote these posts. Say which does, or whose they all are.")
        elif self.missing:
            message = _("No row names the columns scene, date, character and text. Missing: %(missing)s.")
            message %= {"missing": join_names([str(columns.ROLES[role]) for role in self.missing])}
        elif unclear:
            message = _("The column “%(column)s” may say who reads each post. Say what it holds.")
            message %= {"column": self.titles[unclear[0]]}
        else:
            return
        raise UnclearLayout(message, self.layout(unclear))

    def posts(self, sheet: Sheet, suffix: str) -> list[Found]:
        """What is left out is noted in the sheet, with `suffix` after each row's number."""
        layout = self.layout()
        sheet.layouts.append(layout)
        for column in layout.columns:
            if column.role == columns.IGNORE and not self.channel and column.title not in sheet.ignored_columns:
                sheet.ignored_columns.append(column.title)
        posts, scene = [], self.given["scene"]
        for line, following in zip_longest(self.lines, self.lines[1:]):
            row = line.label + suffix
            if text_of(self._cell(line, "date")) == self.titles[self.roles.index("date")]:
                continue  # the header again, where two files were joined
            if fault := self._fault(line, following):
                sheet.warnings.append(at_row(row, fault))
                continue
            # A title that is written once leaves the rows below empty.
            scene = text_of(self._cell(line, "scene")) or scene
            if line.hidden and not self.answers.get("hidden_rows"):
                sheet.hidden_rows.append(row)
            else:
                posts.append(self._post(line, row, scene))
        return discord.story_in_csv(posts, self.channel) if self.channel else posts

    def _fault(self, line: Line, following: Line | None) -> str:
        if line.broken:
            return _("a quotation mark is out of place, so it is left out.")
        if any(text_of(cell) for cell in line.cells[len(self.titles) :]):
            return _("it has more cells than the header, so it is left out. A text with a separator needs quotes.")
        ends_early = any(at >= len(line.cells) for at, _role in self._privacy())
        if ends_early and following and not following.broken and not self._is_dated(following):
            return _("it goes on in the next row, with its readers, so it is left out. A text in lines needs quotes.")
        return ""

    def _is_dated(self, line: Line) -> bool:
        cell = self._cell(line, "date")
        return dates.is_date(cell) or text_of(cell).isdecimal()

    def _cell(self, line: Line, role: str) -> Any:
        at = self.roles.index(role) if role in self.roles else len(line.cells)
        return line.cells[at] if at < len(line.cells) else None

    def _post(self, line: Line, row: str, scene: str) -> Found:
        cells = [text_of(cell) for cell in line.cells] + [""] * len(self.titles)
        own = {title: cells[at] for title, at in self.named.items()}
        signs = self._signs(cells)
        if "post_type" in own:
            signs.append(("to", "yes" if own["post_type"] == _DISCOURSE_WHISPER else ""))
        cell = self._cell(line, "text")
        plain = text_of(cell)
        text = text_of(cell.marked) if isinstance(cell, Styled) else plain
        post = Found(
            row,
            scene,
            _when(self._cell(line, "date"), self._cell(line, "time")),
            text_of(self._cell(line, "character")) or own.get("post_username") or self.given["character"],
            text,
            columns.readers_from(signs) if signs else None,
            unstyled="" if text == plain else plain,
        )
        if self.channel:
            return replace(post, attachments=discord.attachments_in(own["attachments"]))
        if "post_text" in own:
            # Without a topic's title, each reply has the subject again.
            title = html.unescape(scene if "topic_title" in own else scene.removeprefix("Re: "))
            name, thread = html.unescape(post.name), own.get("topic_id", "")
            return replace(post, scene=title, name=name, dialect="phpbb", id=own.get("post_id", ""), thread=thread)
        return replace(post, id=own.get("url", "")) if "is_pm" in own else post

    def _signs(self, cells: list[str]) -> list[tuple[str, str]]:
        """What each column says of the readers. "Reader 1" and "Reader 2" make one list."""
        lists = defaultdict(list)
        for at, role in self._privacy():
            numbered = re.fullmatch(r"(\w\D*)\d+", self.titles[at])
            lists[role, numbered[1] if numbered else at].append(cells[at].replace("\n", ", "))
        return [
            (role, composed(", ".join(filter(None, names)))[: limits.TAG_LENGTH])
            for (role, _key), names in lists.items()
        ]

    def _privacy(self) -> list[tuple[int, str]]:
        return [(at, role) for at, role in enumerate(self.roles) if role in columns.PRIVACY]


def _when(day: Any, hour: Any) -> Any:
    """With the hour, if that has a column of its own."""
    if isinstance(day, datetime) and not text_of(hour):
        return day
    day = day.date() if isinstance(day, datetime) else day
    return f"{text_of(day)} {hour.isoformat() if isinstance(hour, time) else text_of(hour)}".strip()

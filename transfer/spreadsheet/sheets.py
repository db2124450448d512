"""Reading past posts from a spreadsheet. It needs no database."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime, time, tzinfo
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.text_lists import join_names
from characters.models import NAME_LENGTH
from rules import limits
from rules.text import composed, fold
from transfer.spreadsheet.dates import read_dates
from transfer.spreadsheet.grids import TITLE_ROWS, Cells, Grid, grids
from transfer.spreadsheet.problems import SheetError, at_row

MAX_MEGABYTES = 20
MAX_POSTS = 50_000
MAX_NAMES = 500
MAX_SCENES = 1000
TITLE_LENGTH = 150

# What each column may be called, the likeliest first: beside "character", "author" is the player.
HEADERS = {
    "scene": "escena, scene, hilo, thread, tema, topic, capitulo, chapter, titulo, title",
    "date": "fecha, date, fecha hora, date time, datetime, timestamp, publicado, posted, dia, day, cuando, when",
    "character": "personaje, character, pj, speaker, nombre, name, autor, author, quien, who",
    "text": "texto, text, mensaje, message, contenido, content, cuerpo, body, post",
    "time": "hora, time",
    "to": "destinatarios, destinatario, addressees, addressee, recipients, recipient, para, to, solo para, only for, "
    "visible para, visible to, privado, private, secreto, secret, susurro, whisper",
}
_SPELLINGS = {name: (column, rank) for column, names in HEADERS.items() for rank, name in enumerate(names.split(", "))}
_SMALL_WORDS = {"de", "del", "la", "el", "y", "of", "the", "and", "at"}
REQUIRED = {
    "scene": gettext_lazy("scene"),
    "date": gettext_lazy("date"),
    "character": gettext_lazy("character"),
    "text": gettext_lazy("text"),
}
EVERYONE = {"", "todos", "todas", "all", "everyone", "publico", "public", "no", "false", "falso", "0", "-"}
YES = {"si", "yes", "true", "verdadero", "1", "x"}
_LIKE_READERS = re.compile(r"destinat|recipi|priva|secret|susurr|whisper|ocult|hidden|visib|lector|reader|is.pm")
_NARRATORS = {"", "narrador", "narradora", "narrator", "director", "directora", "director de juego", "dj", "master"}
_NARRATORS |= {"gm", "dm", "game master", "storyteller"}


@dataclass(frozen=True)
class PostRow:
    row: str
    scene: str
    moment: datetime
    # Empty for the narrator.
    name: str
    text: str
    # Whom it is for, as typed. Empty for everyone.
    to: str


@dataclass
class Sheet:
    # Oldest first. A scene or a name is spelt throughout as it first appears.
    entries: list[PostRow] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)
    rows_without_text: list[str] = field(default_factory=list)


def read_sheet(data: bytes, zone: tzinfo, order: str | None = None) -> Sheet:
    """Raises SheetError."""
    reader = _Reader()
    for grid in grids(data, lambda cells: len(_header(cells).keys() & REQUIRED)):
        reader.read(grid)
    if missing := REQUIRED.keys() - reader.best_header:
        message = _("No row names the columns scene, date, character and text. Missing: %(missing)s.")
        names = [str(label) for column, label in REQUIRED.items() if column in missing]
        raise SheetError(message % {"missing": join_names(names)})
    if not reader.rows:
        raise SheetError(_("There are no posts under the header: no row has anything in the column for the text."))
    moments = read_dates([(row["row"], row.pop("date")) for row in reader.rows], zone, order)
    entries = [PostRow(moment=moment, **row) for row, moment in zip(reader.rows, moments, strict=True)]
    # If the file runs from newest to oldest, posts with the same date are in that order too.
    if moments[0] > moments[-1] and moments == sorted(moments, reverse=True):
        entries.reverse()
    reader.sheet.entries = sorted(entries, key=lambda entry: entry.moment)
    return reader.sheet


def _header(cells: Cells) -> dict[str, int]:
    """Where each known column is, if this row is the header."""
    found = []
    for at, cell in enumerate(cells):
        if isinstance(cell, str) and len(cell) < 60:
            words = [word for word in re.findall(r"[^\W_]+", fold(cell).partition("(")[0]) if word not in _SMALL_WORDS]
            if whole := _SPELLINGS.get(" ".join(words)):
                found.append((whole[1], at, whole[0]))
            elif len(words) == 2 and (known := [_SPELLINGS[word] for word in words if word in _SPELLINGS]):
                # "Post date" and "Nombre del personaje" are matched by one of their words. "Post id" must not match.
                column, rank = min(known, key=lambda one: one[1])
                if (rank < 2 or (column == "scene" and len(known) == 2)) and "id" not in words:
                    found.append((100, at, column))
    return {column: at for _rank, at, column in sorted(found, reverse=True)}


def _text(cell: Any) -> str:
    text = "" if cell is None else unicodedata.normalize("NFC", str(cell)).encode(errors="replace").decode()
    # The apostrophe is how a spreadsheet keeps a line of dialogue from being a formula.
    return re.sub(r"^'(?=[-+=@])", "", re.sub(r"\r\n?", "\n", text.replace("\0", "")).strip())


class _Reader:
    def __init__(self) -> None:
        self.sheet = Sheet()
        self.rows: list[dict[str, Any]] = []
        self.best_header: set[str] = set()
        self.scenes: dict[str, str] = {}
        self.names: dict[str, str] = {}

    def read(self, grid: Grid) -> None:
        rows = ((row, cells) for row, cells in grid if any(_text(cell) for cell in cells))
        for _number, (_row, titles) in zip(range(TITLE_ROWS), rows, strict=False):
            columns = _header(titles)
            self.best_header = max(self.best_header, columns.keys() & REQUIRED, key=len)
            if columns.keys() >= REQUIRED.keys():
                break
        else:
            return
        readers = [at for at, title in enumerate(titles) if "to" in _header([title])]
        unused = [_text(title) for at, title in enumerate(titles) if at not in (*columns.values(), *readers)]
        if unclear := [title for title in unused if _LIKE_READERS.search(fold(title))]:
            message = _("The column “%(column)s” may say who reads each post. Say what it holds.")
            raise SheetError(message % {"column": unclear[0]})
        self.sheet.ignored_columns += [title for title in unused if title and title not in self.sheet.ignored_columns]
        width, scene = max(at for at, title in enumerate(titles) if _text(title)) + 1, ""
        for row, cells in rows:
            values = {column: cells[at] if at < len(cells) else None for column, at in columns.items()}
            values["to"] = _strictest([_text(cells[at]) for at in readers if at < len(cells)])
            if _text(values["date"]) == _text(titles[columns["date"]]):
                continue  # the header again, where two files were joined
            if any(_text(cell) for cell in cells[width:]):
                message = _("it has more cells than the header. A text with a separator in it needs quotation marks.")
                raise SheetError(at_row(row, message))
            # Merged cells, and a title written once, leave the rows below empty.
            scene = composed(_text(values["scene"])) or scene
            if _text(values["text"]):
                self._add(row, scene, values)
            else:
                self.sheet.rows_without_text.append(row)

    def _add(self, row: str, scene: str, values: dict[str, Any]) -> None:
        name, text = composed(_text(values["character"])), _text(values["text"])
        # "Ana:" and "Ana." are Ana; "Jr." keeps its stop.
        name = re.sub(r"\s*[:,;]$|(?<=\w{3})\.$", "", name)
        name = "" if fold(name) in _NARRATORS else name.replace("[", "(").replace("]", ")")
        if not scene:
            raise SheetError(at_row(row, _("it has no scene.")))
        lengths = (("scene", scene, TITLE_LENGTH), ("character", name, NAME_LENGTH), ("text", text, limits.POST_LENGTH))
        for column, value, most in lengths:
            if len(value) > most:
                message = _("the column “%(column)s” has more than %(limit)s characters.")
                raise SheetError(at_row(row, message % {"column": REQUIRED[column], "limit": most}))
        self.rows.append(
            {
                "row": row,
                "scene": self.scenes.setdefault(fold(scene), scene),
                "date": _when(values["date"], values.get("time")),
                "name": name and self.names.setdefault(fold(name), name),
                "text": text,
                "to": composed(_text(values.get("to")))[: limits.TAG_LENGTH],
            }
        )
        if len(self.rows) > MAX_POSTS or len(self.scenes) > MAX_SCENES or len(self.names) > MAX_NAMES:
            message = _("One file may hold %(posts)s posts, %(scenes)s scenes and %(names)s characters. Split it.")
            raise SheetError(message % {"posts": MAX_POSTS, "scenes": MAX_SCENES, "names": MAX_NAMES})


def _strictest(signs: list[str]) -> str:
    private = [sign for sign in signs if fold(sign) not in EVERYONE]
    lists = {sign for sign in private if fold(sign) not in YES}
    return lists.pop() if len(lists) == 1 else "GM" if private else ""


def _when(day: Any, hour: Any) -> Any:
    """With the hour, if that has a column of its own."""
    if isinstance(day, datetime) and not _text(hour):
        return day
    day = day.date() if isinstance(day, datetime) else day
    return f"{_text(day)} {hour.isoformat() if isinstance(hour, time) else _text(hour)}".strip()

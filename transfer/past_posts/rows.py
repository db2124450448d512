"""What every kind of file is read into."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, TypedDict

from transfer.past_posts.problems import Layout

Dialect = Literal["forum", "discord", "phpbb"]

NARRATORS = {"narrador", "narradora", "narrator", "director", "directora", "director de juego", "dj", "master"}
NARRATORS |= {"gm", "dm", "game master", "storyteller"}
# As a list of readers: nobody but the GM and whoever speaks.
GM_ONLY = "GM"
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;&\n]|\s(?:y|e|and)\s)\s*")


def names_in(typed: str) -> list[str]:
    return [name for part in _BETWEEN_NAMES.split(typed) if (name := part.strip("\"'@ "))]


class Answers(TypedDict, total=False):
    """What the GM has said about the files."""

    first: str
    hidden_rows: bool
    # Each column's role, by its title.
    columns: dict[str, str]
    # For a file that does not say it, by the file's name. The empty name stands for every file.
    scene: dict[str, str]
    character: dict[str, str]


@dataclass(frozen=True, slots=True)
class Found:
    """A post as its file gives it."""

    row: str
    scene: str
    date: Any
    name: str
    text: str
    # Lists of readers, as typed; a reader must be in all of them. None if the file has no place to name any.
    to: tuple[str, ...] | None = None
    dialect: Dialect = "forum"
    # The other site's ids for the post and for its thread.
    id: str = ""
    thread: str = ""
    # The name and the address of each.
    attachments: tuple[tuple[str, str], ...] = ()
    # The text without a workbook's bold and italics, if it has any.
    unstyled: str = ""


@dataclass(frozen=True, slots=True)
class PostRow:
    found: Found
    file: str
    # A scene or a name is spelt throughout as it first appears. The narrator has no name.
    scene: str
    name: str
    moment: datetime


@dataclass
class Sheet:
    # In the order of the files, each with its oldest post first.
    rows: list[PostRow] = field(default_factory=list)
    # How to read each picture that came with the files, by its path.
    pictures: dict[str, Callable[[], bytes]] = field(default_factory=dict)
    layouts: list[Layout] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)
    ignored_files: list[str] = field(default_factory=list)
    rows_without_text: list[str] = field(default_factory=list)
    hidden_rows: list[str] = field(default_factory=list)

"""The rulebooks that come with Candil. Each is a file beside this one, with a `[pack]` table that describes it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rulebook.sections import BY_SYSTEM
from rules.book import Book, read_book
from rules.words import Words


@dataclass(frozen=True)
class Pack:
    key: str
    title: Words
    text: Words
    systems: tuple[str, ...]
    book: Book


def packs_for(system: str) -> dict[str, Pack]:
    return {pack.key: pack for pack in every_pack() if system in pack.systems}


@cache
def every_pack() -> tuple[Pack, ...]:
    return tuple(_read(file) for file in sorted(Path(__file__).parent.glob("*.toml")))


def _read(file: Path) -> Pack:
    tables = tomllib.loads(file.read_text(encoding="utf-8"))
    about = tables.pop("pack")
    sections = [key for system in about["systems"] if system in BY_SYSTEM for key in BY_SYSTEM[system].keys]
    book = read_book(tables, sections)
    return Pack(file.stem, Words(**about["title"]), Words(**about["text"]), tuple(about["systems"]), book)

"""The rulebooks that come with Candil. Each is a file beside this one, with a `[pack]` table that describes it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from rulebook.sections import BY_SYSTEM
from rules.book import Book, Creature, read_book
from rules.words import Words


@dataclass(frozen=True)
class Pack:
    key: str
    title: Words
    text: Words
    systems: tuple[str, ...]
    book: Book
    # A sheet holds one name for each thing, so these are translated as a creature is copied: {"garras": "claws"}.
    english: Mapping[str, str]

    def book_in(self, language: str | None) -> Book:
        if not (language or "").startswith("en"):
            return self.book
        entries = (
            replace(entry, cast=self._in_english(entry.cast)) if isinstance(entry, Creature) else entry
            for entry in self.book.entries
        )
        return replace(self.book, entries=tuple(entries))

    def _in_english(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self._in_english(key): self._in_english(item) for key, item in value.items()}
        return list(map(self._in_english, value)) if isinstance(value, list) else self.english.get(value, value)


def packs_for(system: str) -> dict[str, Pack]:
    return {pack.key: pack for pack in every_pack() if system in pack.systems}


@cache
def every_pack() -> tuple[Pack, ...]:
    return tuple(_read(file) for file in sorted(Path(__file__).parent.glob("*.toml")))


def _read(file: Path) -> Pack:
    tables = tomllib.loads(file.read_text(encoding="utf-8"))
    about = tables.pop("pack")
    sections = [key for system in about["systems"] if system in BY_SYSTEM for key in BY_SYSTEM[system].keys]
    title, text, book = Words(**about["title"]), Words(**about["text"]), read_book(tables, sections)
    return Pack(file.stem, title, text, tuple(about["systems"]), book, about.get("english", {}))

"""A whole book as a TOML file."""

from typing import Any

import tomli_w

from campaigns.models import Campaign
from rulebook.loading import book_of
from rulebook.sections import sections_of
from rules.book import KINDS, Book, read_toml, write_entry

MAX_MEGABYTES = 16


def exported(campaign: Campaign) -> str:
    book, tables = book_of(campaign), dict[str, Any](sections_of(campaign).export(campaign))
    for key, kind in KINDS.items():
        if entries := book.all(kind):
            tables[key] = dict(map(write_entry, entries))
    return tomli_w.dumps(tables)


def read(campaign: Campaign, text: str) -> Book:
    """Raises BadBook. A pack's file may be imported too, so its `[pack]` table is passed over."""
    sections = sections_of(campaign).keys
    book = read_toml(text.replace("\r\n", "\n").replace("\r", "\n"), (*sections, "pack"))
    return Book(book.entries, {key: tables for key, tables in book.sections.items() if key in sections})

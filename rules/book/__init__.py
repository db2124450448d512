"""A campaign's rulebook, as values. What its entries do is in `rules.effects`."""

from rules.book.entries import (
    KINDS,
    Being,
    Book,
    Condition,
    Creature,
    Entry,
    Item,
    Lasting,
    Power,
    Table,
    Usable,
)
from rules.book.reading import BadBook, Mistake, read_book, read_entry, read_toml, write_entry

__all__ = [
    "KINDS",
    "BadBook",
    "Being",
    "Book",
    "Condition",
    "Creature",
    "Entry",
    "Item",
    "Lasting",
    "Mistake",
    "Power",
    "Table",
    "Usable",
    "read_book",
    "read_entry",
    "read_toml",
    "write_entry",
]

"""What bringing some entries into a book would change."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from campaigns.ids import new_key
from rules.book import Book, Entry
from rules.text import fold
from rules.words import spellings


@dataclass(frozen=True)
class Plan:
    before: Book
    # New entries, and new versions under the keys of those that they replace.
    written: tuple[Entry, ...] = ()
    removed: tuple[Entry, ...] = ()
    # How many of the entries brought are in the book already, just as they are.
    unchanged: int = 0
    # See `rulebook.sections`.
    sections: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def after(self) -> Book:
        entries = {entry.key: entry for entry in (*self.before.entries, *self.written)}
        for entry in self.removed:
            del entries[entry.key]
        return Book(tuple(entries.values()))

    @property
    def added(self) -> list[Entry]:
        return [entry for entry in self.written if not self.before.get(Entry, entry.key)]

    @property
    def changed(self) -> list[tuple[Entry, Entry]]:
        return [(old, new) for new in self.written if (old := self.before.get(Entry, new.key))]


def merging(book: Book, brought: Book, *, drop_the_rest: bool = False) -> Plan:
    """An entry replaces the one of its kind and name, so that whoever had that one has the new one."""
    written, kept = [], set[str]()
    for entry in brought.entries:
        old = book.named(type(entry), entry.name)
        # Two may fit one old entry, by its Spanish and its English name. The check then finds the clash.
        new = replace(entry, key=old.key if old and old.key not in kept else new_key())
        kept.add(new.key)
        if new != old:
            written.append(new)
    removed = tuple(entry for entry in book.entries if entry.key not in kept) if drop_the_rest else ()
    return Plan(book, tuple(written), removed, len(brought.entries) - len(written), brought.sections)


def overlaid(books: Iterable[Book]) -> Book:
    """One book of several, in which the later ones win."""
    whole = Book()
    for book in books:
        whole = Book(merging(whole, book).after.entries, {**whole.sections, **book.sections})
    return whole


def clashing(entries: Iterable[Entry], among: Iterable[Entry]) -> list[Entry]:
    """Those that share a name with another of their kind, in either language and whatever the case and accents."""
    times = Counter(name for entry in among for name in _names(entry))
    return [entry for entry in entries if any(times[name] > 1 for name in _names(entry))]


def _names(entry: Entry) -> set[tuple[str, str]]:
    return {(entry.kind, fold(spelling)) for spelling in spellings(entry.name)}

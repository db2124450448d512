"""Where one entry names another: in its tags, or in a creature's lists."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from rules.book import Being, Book, Condition, Creature, Entry, Item, Power, Table
from rules.book.scripts import tags_in
from rules.effects.naming import written
from rules.systems import SYSTEMS
from rules.tags.names import matching
from rules.tags.pieces import split, unquote
from rules.tags.vocabulary import Vocabulary
from rules.words import Name, Words

# By a verb's key: the kinds that it may name, and the first of its pieces that may be the name.
NAMING_VERBS: dict[str, tuple[tuple[type[Entry], ...], int]] = {
    "condition": ((Condition,), 1),
    "give": ((Item,), 1),
    "drop": ((Item,), 0),
    "stash": ((Item,), 0),
    "take": ((Item,), 0),
    "spawn": ((Creature,), 0),
    "use": ((Power, Item), 0),
    "table": ((Table,), 0),
    "transform": ((Being,), 1),
}
# The cast keys of a creature that list entries.
LISTS: dict[str, type[Entry]] = {"powers": Power, "conditions": Condition, "items": Item}
# The fields of a being that name entries.
OF_A_BEING: dict[str, type[Entry]] = {"powers": Power, "choices": Power, "felled": Condition}
TAG = re.compile(r"\[([^\[\]]*)\]")


def named_by(entry: Entry, book: Book) -> list[Entry]:
    """The other entries of the book that this one needs."""
    tags = (tag for script in entry.scripts.values() for tag in tags_in(script))
    found = [named[1] for tag in tags if (named := named_in(tag, book))]
    if isinstance(entry, Creature):
        found += filter(None, (book.named(kind, name) for key, kind in LISTS.items() for name in _listed(entry, key)))
        found += filter(None, [book.named(Being, str(entry.cast.get("being", "")))])
    if isinstance(entry, Being):
        for key, kind in OF_A_BEING.items():
            names = getattr(entry, key)
            found += filter(None, (book.named(kind, name) for name in ([names] if isinstance(names, str) else names)))
    return list({one.key: one for one in found if one.key != entry.key}.values())


def naming(entry: Entry, book: Book) -> list[Entry]:
    """The other entries of the book that need this one."""
    return [other for other in book.entries if entry in named_by(other, book)]


def with_all_they_need(entries: Iterable[Entry], book: Book) -> list[Entry]:
    """In the book's order."""
    left, keys = list(entries), set[str]()
    while left:
        if (entry := left.pop()).key not in keys:
            keys.add(entry.key)
            left += named_by(entry, book)
    return [entry for entry in book.entries if entry.key in keys]


def named_in(tag: str, book: Book) -> tuple[str, Entry] | None:
    """The entry that a tag names, and the words that name it."""
    found = _vocabulary().find(tag)
    if not found or found[0].key not in NAMING_VERBS:
        return None
    kinds, first = NAMING_VERBS[found[0].key]
    pieces = split(found[1])[first:]
    for piece in pieces:
        if entry := next(filter(None, (book.named(kind, unquote(piece)) for kind in kinds)), None):
            return piece, entry
    if not pieces or pieces[0] != unquote(pieces[0]):
        return None
    if (memo := (__name__, kinds, pieces[0])) not in book.memo:
        book.memo[memo] = matching(pieces[0], [(one.name, one) for kind in kinds for one in book.all(kind)])
    return (pieces[0], book.memo[memo][0][1]) if len(book.memo[memo]) == 1 else None


def renamed_in_tag(tag: str, old: Entry, name: str, book: Book) -> str:
    """`book` still has the old name."""
    named = named_in(tag, book)
    if not named or named[1].key != old.key:
        return tag
    # Past the verb, which may be spelt like the name.
    start = len(tag.split(maxsplit=1)[0]) + len(tag) - len(tag.lstrip())
    piece = re.compile(rf"(?<!\w){re.escape(named[0])}(?=\s*(?:,|$))")
    return tag[:start] + piece.sub(lambda _: written(name, "es"), tag[start:], count=1)


def _renamed_in_text(text: str, old: Entry, name: str, book: Book) -> str:
    return TAG.sub(lambda tag: f"[{renamed_in_tag(tag[1], old, name, book)}]", text)


def renamed_in(entry: Entry, old: Entry, name: str, book: Book) -> Entry:
    def renamed(text: Name) -> Name:
        if isinstance(text, Words):
            return Words(_renamed_in_text(text.es, old, name, book), _renamed_in_text(text.en, old, name, book))
        return _renamed_in_text(text, old, name, book)

    if isinstance(entry, Table):
        return replace(entry, rows={span: renamed(row) for span, row in entry.rows.items()})
    if isinstance(entry, Creature):
        return replace(entry, cast=dict(entry.cast) | dict(_renamed_lists(entry, old, name, book)))
    fields: dict[str, Any] = {field: renamed(script) for field, script in entry.scripts.items()}
    for key, kind in OF_A_BEING.items() if isinstance(entry, Being) else ():
        if isinstance(old, kind) and isinstance(names := getattr(entry, key), str):
            fields[key] = name if book.named(kind, names) == old else names
        elif isinstance(old, kind):
            fields[key] = tuple(name if book.named(kind, one) == old else one for one in names)
    return replace(entry, **fields)


def _renamed_lists(creature: Creature, old: Entry, name: str, book: Book) -> Iterator[tuple[str, Any]]:
    def renamed(one: Any) -> Any:
        return name if isinstance(one, str) and book.named(type(old), one) == old else one

    if isinstance(old, Being) and "being" in creature.cast:
        yield "being", renamed(creature.cast["being"])
    for key, kind in LISTS.items():
        if isinstance(old, kind) and isinstance(listed := creature.cast.get(key), dict):
            yield key, {renamed(one): amount for one, amount in listed.items()}
        elif isinstance(old, kind) and isinstance(listed, list):
            yield key, [renamed(one) for one in listed]


def _listed(creature: Creature, key: str) -> list[str]:
    listed = creature.cast.get(key)
    return [name for name in listed if isinstance(name, str)] if isinstance(listed, dict | list) else []


@cache
def _vocabulary() -> Vocabulary:
    """Every system has the verbs that name entries."""
    return Vocabulary(next(iter(SYSTEMS.values())).verbs)

"""From a campaign's rows to the engine's Book, which each process keeps until the rows change."""

import json
import logging
from dataclasses import dataclass
from functools import lru_cache

from django.db import connection

from campaigns.models import Campaign
from rules import book as engine
from rules.book import Book

logger = logging.getLogger(__name__)

EMPTY = Book()
MAX_CACHED_BOOKS = 64
MAX_CACHED_ENTRIES = 10_000


@dataclass
class _CachedBook:
    # One value, so that a thread never sees the stamp of one book beside another.
    stamped: tuple[int, Book] = (0, EMPTY)


def book_of(campaign: Campaign) -> Book:
    """It takes no query if the campaign never had an entry, and one if nothing has changed."""
    if not campaign.uses_rulebook:
        return EMPTY
    cached = _cached_book(campaign.key)
    stamp, book = cached.stamped
    if stamp != stamp_of(campaign):
        rows = list(campaign.entries.order_by("pk").values_list("digest", "key", "kind", "name", "definition"))
        book = Book(tuple(filter(None, (_entry(*row[1:]) for row in rows))))
        cached.stamped = sum(row[0] for row in rows), book
    return book


def stamp_of(campaign: Campaign) -> int:
    """A number that changes whenever an entry does. Written by hand, since every post and page asks for it."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT SUM(digest) FROM rulebook_entry WHERE campaign_id = %s", [campaign.pk])
        return int(cursor.fetchone()[0] or 0)


@lru_cache(maxsize=MAX_CACHED_BOOKS)
def _cached_book(campaign_key: str) -> _CachedBook:
    return _CachedBook()


@lru_cache(maxsize=MAX_CACHED_ENTRIES)
def _entry(key: str, kind: str, name: str, definition: str) -> engine.Entry | None:
    """A row that cannot be read, which only an archive changed by hand can bring, must not stop the game."""
    try:
        return engine.read_entry(kind, name, json.loads(definition), key=key, checked=True)
    except (engine.BadBook, KeyError, ValueError, RecursionError):
        logger.warning("The rulebook entry %s cannot be read.", key)
        return None

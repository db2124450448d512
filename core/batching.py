"""Long writes go in short transactions, since SQLite has one write lock for the whole site."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

# Most of the cost of writing or deleting a post is that of its words in the search index.
CHARACTERS_AT_ONCE = 150_000


def batches(items: Iterable[T], most: int, characters: Callable[[T], int]) -> Iterator[list[T]]:
    """Split the items into lists of at most `most`, and fewer if their texts are long."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += characters(item)
        if len(batch) == most or size >= CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@contextmanager
def pause_afterwards() -> Iterator[None]:
    """Sleep after a transaction. SQLite has no queue, so other writers only get its lock while it is left free."""
    began = time.monotonic()
    yield
    time.sleep((time.monotonic() - began) / 2)

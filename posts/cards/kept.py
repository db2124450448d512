"""Cards as they were drawn. Django's local cache would pickle each, and want its key spelt out as a string."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from django.conf import settings

MOST_KEPT = 2000
# In characters. With the count, it bounds the memory taken; nearly every card is a fifth of it.
LARGEST_KEPT = 10_000


@lru_cache(MOST_KEPT)
def _shelf(key: Hashable) -> list[str]:
    return []


def kept(key: Hashable, draw: Callable[[], str]) -> str:
    """The key holds all that `draw` reads, so nothing is ever invalidated: a change makes another key."""
    shelf = _shelf(key)
    if shelf:
        return shelf[0]
    html = draw()
    # Under DEBUG, templates are being worked on.
    if len(html) <= LARGEST_KEPT and not settings.DEBUG:
        shelf.append(html)
    return html


def forget() -> None:
    _shelf.cache_clear()

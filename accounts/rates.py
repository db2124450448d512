"""How often one person may send things. Signing in has allauth's own limits.

A process counts in memory, and adds its count to the database every few requests. All processes then share one limit,
give or take those few, and someone who posts at a human pace never costs a query.

allauth's limiter is not a public API, and the limiters on PyPI need Redis or Memcached to share a count.
"""

import logging
import threading
import time
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.db.models import F

from accounts.models import Tally

logger = logging.getLogger(__name__)

SHARE_EVERY = 10


@dataclass
class _Count:
    shared: int = 0
    own: int = 0
    logged: bool = False


_lock = threading.Lock()
_counts: dict[int, dict[str, _Count]] = {}


def now() -> float:
    return time.time()


def seconds_left() -> int:
    return 60 - int(now()) % 60


def allow(action: str, who: str) -> bool:
    """Count one request in this minute of the clock."""
    limit, minute, key = settings.RATE_LIMITS[action], int(now() // 60), f"{action} by {who}"
    with _lock:
        if minute not in _counts:
            _counts.clear()
        count = _counts.setdefault(minute, {}).setdefault(key, _Count())
        if count.shared + count.own >= limit:
            if not count.logged:
                logger.warning("Over the limit of %d a minute: %s", limit, key)
            count.logged = True
            return False
        count.own += 1
        if count.own < SHARE_EVERY:
            return True
        count.shared, count.own = count.shared + SHARE_EVERY, 0
    shared = _share(key, minute)
    with _lock:
        count.shared = max(count.shared, shared)
    return True


@transaction.atomic
def _share(key: str, minute: int) -> int:
    Tally.objects.filter(minute__lt=minute).delete()
    tally, created = Tally.objects.select_for_update().get_or_create(
        key=key, minute=minute, defaults={"count": SHARE_EVERY}
    )
    if created:
        return SHARE_EVERY
    Tally.objects.filter(pk=tally.pk).update(count=F("count") + SHARE_EVERY)
    return tally.count + SHARE_EVERY

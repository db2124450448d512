"""Counting the die faces that one reader may see. A long count is cached, and later visits add the new rolls."""

from collections import Counter
from hashlib import sha256

from django.core.cache import cache
from django.db.models import Max

from campaigns.access import Viewer
from campaigns.ledger.models import Event
from characters.roster import Roster
from chronicle import access
from chronicle.log.rows import visible_rolls
from core import disk
from jobs.access import rights_of

# Fewer rolls than this are quicker to count again than to store.
WORTH_KEEPING = 500
KEPT_SECONDS = 30 * 24 * 3600

# Counts by (roller's key, member who wrote the tag, sides, face).
Faces = Counter[tuple[str, int | None, int, int]]


def count_faces(viewer: Viewer) -> Faces:
    key, events = _cache_key(viewer), viewer.campaign.events
    latest = events.aggregate(latest=Max("pk"))["latest"] or 0
    counted_to, kept = cache.get(key, (0, {}))
    # A reveal is the one way in which an old roll gains readers.
    if counted_to and events.filter(pk__gt=counted_to, kind=Event.Kind.REVEAL).exists():
        counted_to, kept = 0, {}
    cards = access.cards(viewer).filter(event__gt=counted_to, event__lte=latest)
    rolls = visible_rolls(viewer).filter(event__in=cards.values("event"))
    faces: Faces = Counter(kept)
    read = 0
    for roller, by, dice in rolls.values_list("roller", "event__by", "faces").iterator():
        faces.update((roller, by, sides, face) for face, sides in dice)
        read += 1
    if read >= WORTH_KEEPING:
        with disk.ignore_if_full():
            cache.set(key, (latest, faces), KEPT_SECONDS)
    return faces


def _cache_key(viewer: Viewer) -> str:
    """The key includes the reader's rights, so a change in which rolls they may see starts a new count."""
    roster = Roster.of(viewer)
    sight = sorted(rights_of(viewer)), sorted(filter(roster.knows, roster.people))
    return f"faces:{viewer.campaign.key}:{sha256(repr(sight).encode()).hexdigest()}"

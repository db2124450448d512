"""Posts that were written elsewhere, and go before a scene's own.

Their sequence is below zero and follows their date. A marker starts at zero, so they are nobody's unread, and the
worker finds no notice in them. Call these under the campaign's lock.
"""

from datetime import datetime

from django.db import connection
from django.db.models import Max

from posts.models import Post, Scene
from posts.models.scenes import page_of

# Each second has room for this many posts, since a file may give only the day.
PLACES_A_SECOND = 2**20
# In seconds since 1970, a moment later than any date that is accepted.
_END_OF_HISTORY = 2**33


def place_by_date(scene_id: int, moment: datetime) -> int:
    """The sequence that follows all the scene's history up to that moment."""
    first = (int(moment.timestamp()) - _END_OF_HISTORY) * PLACES_A_SECOND
    same_second = Post.objects.filter(scene=scene_id, sequence__gte=first, sequence__lt=first + PLACES_A_SECOND)
    last: int | None = same_second.aggregate(last=Max("sequence"))["last"]
    return first if last is None else last + 1


def renumber(scene_id: int, start: int | None, most: int) -> int | None:
    """Give up to `most` posts their number and page again, from the sequence `start`. Returns where to go on, if any.

    Only posts that have a number count, so the pages still tell nothing of private ones.
    """
    posts = Post.objects.filter(scene=scene_id)
    count = 0
    if start is not None:
        count = posts.filter(sequence__lt=start).exclude(number=None).values_list("number", flat=True).last() or 0
        posts = posts.filter(sequence__gte=start)
    rows = list(posts.values_list("pk", "sequence", "number", "page")[: most + 1])
    changes = []
    for pk, _sequence, number, page in rows[:most]:
        count += number is not None
        if (place := (None if number is None else count, page_of(count))) != (number, page):
            changes.append((*place, pk))
    # bulk_update would hold the lock twenty times as long.
    with connection.cursor() as cursor:
        cursor.executemany("UPDATE posts_post SET number = %s, page = %s WHERE id = %s", changes)
    if len(rows) > most:
        return rows[most][1]
    Scene.objects.filter(pk=scene_id).update(numbered=count)
    return None

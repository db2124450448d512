"""Moving a member's marker. It follows the order of the posts: reading the last page does not read those before."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from django.db import connection
from django.db.models import Subquery

from campaigns.access import Viewer, require_member
from campaigns.models import Member
from core import disk
from posts import access
from posts.models import Addition, Marker, Post, Scene, Voice
from posts.unread.queries import additions_in, bound_of, unread_posts, unread_scenes


@dataclass(frozen=True)
class UnreadPosition:
    """Where the first unread post is, relative to the posts being shown."""

    # The first unread post's key, if it is being shown.
    here: str = ""
    # The keys of the posts shown that were read already, but have gained something by an edit.
    added: tuple[str, ...] = ()
    before: bool = False
    after: bool = False


def _progress(viewer: Viewer, scene: Scene) -> tuple[int | None, int | None, bool]:
    """Where a member's marker is, where the first unread post after it, and whether they have additions in any scene.

    As a queryset, this took a seventh of a page's time.
    """
    marker = "(SELECT sequence FROM posts_marker WHERE member_id = %(member)s AND scene_id = %(scene)s)"
    sql = f"""
        SELECT {marker}, candidate.sequence, candidate.author_id,
            EXISTS (SELECT 1 FROM posts_addition WHERE member_id = %(member)s)
        FROM (SELECT 1) one_row LEFT JOIN (
            SELECT sequence, author_id FROM posts_post
            WHERE {access.posts_sql(viewer, scene)} AND sequence > COALESCE({marker}, 0) AND NOT deleted
                AND (author_id <> %(member)s OR voice = %(bare)s)
            ORDER BY sequence LIMIT 1
        ) candidate ON TRUE
    """
    assert viewer.member
    with connection.cursor() as cursor:
        cursor.execute(sql, {"member": viewer.member.pk, "scene": scene.pk, "bare": Voice.NONE.value})
        at, first, author, has_additions = cursor.fetchone()
    if author == viewer.member.pk:  # a lone card of their own, which is news only if it was automatic
        first = unread_posts(viewer, scene).values_list("sequence", flat=True).first()
    return at, first, bool(has_additions)


def read(viewer: Viewer, scene: Scene, posts: Sequence[Post], *, delivered: bool = True) -> UnreadPosition:
    """Mark these consecutive posts as read, unless earlier ones are unread. At most two queries for the marker."""
    if viewer.role is None or viewer.member is None or not posts:
        return UnreadPosition()
    at, first, has_additions = _progress(viewer, scene)
    start, last, counts = posts[0].sequence, posts[-1].sequence, delivered and not viewer.read_only
    if counts and (first is None or first >= start) and (at is None or at < last):
        with disk.ignore_if_full():
            _advance(viewer.member, scene, last, exists=at is not None)
    additions: dict[int, int] = {}
    if has_additions:
        additions = dict(additions_in(viewer, scene).values_list("post__sequence", "pk"))
    added = [post for post in posts if post.sequence in additions]
    if counts and added:
        with disk.ignore_if_full():
            Addition.objects.filter(pk__in=[additions[post.sequence] for post in added]).delete()
    unread = [*additions] if first is None else [*additions, first]
    return UnreadPosition(
        here=next((post.key for post in posts if post.sequence == first), ""),
        added=tuple(post.key for post in added if first is None or post.sequence < first),
        before=any(sequence < start for sequence in unread),
        after=bool(unread) and min(unread) > last,
    )


def _advance(member: Member, scene: Scene, sequence: int, *, exists: bool) -> None:
    if exists:
        # Another tab may have gone further meanwhile.
        sql = "UPDATE posts_marker SET sequence = %s WHERE member_id = %s AND scene_id = %s AND sequence < %s"
        with connection.cursor() as cursor:
            cursor.execute(sql, [sequence, member.pk, scene.pk, sequence])
    else:
        # An imported post's sequence is below zero, and a marker there would make the rest of the history unread.
        Marker.objects.bulk_create(
            [Marker(member=member, scene=scene, sequence=max(sequence, 0))], ignore_conflicts=True
        )


def mark_unread_from(viewer: Viewer, scene: Scene, post: Post) -> None:
    """Move the marker back to just before this post. It never moves forward."""
    ahead = Marker.objects.filter(member=require_member(viewer), scene=scene, sequence__gte=post.sequence)
    ahead.update(sequence=post.sequence - 1)


def mark_read(viewer: Viewer, scene: Scene) -> None:
    mark_read_up_to([viewer], [bound_of(viewer, scene)])


def mark_read_up_to(viewers: Iterable[Viewer], bounds: Collection[str]) -> None:
    """Mark one user's scenes as read, each as far as its `Unread.bound`. What came later stays unread."""
    keys = {parts[0]: parts[1:] for bound in bounds if len(parts := bound.split(".")) == 3}
    for unread in unread_scenes(viewers):
        if unread.scene.key not in keys:
            continue
        scene, member = unread.scene, require_member(unread.viewer)
        post, amendment = keys[scene.key]
        if last := access.posts(unread.viewer, scene).filter(key=post).values_list("sequence", flat=True).first():
            _advance(member, scene, last, exists=member.markers.filter(scene=scene).exists())
        if unread.amendment:
            seen = Subquery(scene.amendments.filter(key=amendment).values("sequence"))
            member.additions.filter(amendment__scene=scene, amendment__sequence__lte=seen).delete()

"""Moving a member's marker. It follows the order of the posts: reading the last page does not read those before."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet, Subquery

from campaigns.access import Viewer, require_member
from campaigns.prepared import Read, prepared
from posts import access
from posts.models import Marker, Post, Scene
from posts.unread.finding import marker, past_the_marker, unread_scenes


@dataclass(frozen=True)
class Place:
    """Where the first unread post was, seen from some posts that are being shown."""

    # Its key, if it is one of them.
    here: str = ""
    before: bool = False
    after: bool = False


@prepared
def _progress(member: int, scene: int, *sight: Any) -> QuerySet[Scene, Any]:
    first_unread = Subquery(past_the_marker(access.posts_in(*sight), member, scene).values("sequence")[:1])
    return Scene.objects.filter(pk=scene).order_by().values_list(marker(member=member, scene=scene), first_unread)


def progress(viewer: Viewer, scene: Scene) -> Read[tuple[int | None, int | None]]:
    """One row: where a member's marker is, and where their first unread post."""
    assert viewer.member
    return _progress(viewer.member.pk, scene.pk, *access.sight(viewer, scene))


def read(viewer: Viewer, scene: Scene, posts: Sequence[Post], *, delivered: bool = True) -> Place:
    """These posts, which follow one another, are being shown. One query, and one more if the marker moves."""
    if viewer.role is None or viewer.member is None or not posts:
        return Place()
    [(at, first)] = progress(viewer, scene)
    last = posts[-1].sequence
    if first is not None and first < posts[0].sequence:
        return Place(before=True)
    if delivered and not viewer.read_only:
        if at is None:
            Marker.objects.bulk_create(
                [Marker(member=viewer.member, scene=scene, sequence=last)], ignore_conflicts=True
            )
        elif at < last:
            # Another tab may have gone further meanwhile.
            Marker.objects.filter(member=viewer.member, scene=scene, sequence__lt=last).update(sequence=last)
    here = next((post.key for post in posts if post.sequence == first), "")
    return Place(here=here, after=first is not None and first > last)


def mark_unread_from(viewer: Viewer, scene: Scene, post: Post) -> None:
    """What was unread before it stays so."""
    ahead = Marker.objects.filter(member=require_member(viewer), scene=scene, sequence__gte=post.sequence)
    ahead.update(sequence=post.sequence - 1)


def mark_read(viewer: Viewer, scene: Scene) -> None:
    member = require_member(viewer)
    if last := access.posts(viewer, scene).values_list("sequence", flat=True).last():
        _put([Marker(member=member, scene=scene, sequence=last)])


def mark_all_read(viewers: Iterable[Viewer]) -> None:
    """Every scene of one person's seats."""
    _put(
        [
            Marker(member=require_member(unread.viewer), scene=unread.scene, sequence=unread.sequence)
            for unread in unread_scenes(viewers)
        ]
    )


def _put(markers: list[Marker]) -> None:
    Marker.objects.bulk_create(
        markers, update_conflicts=True, unique_fields=["member", "scene"], update_fields=["sequence"]
    )

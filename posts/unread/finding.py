"""No query here counts: each walks a scene's index from the marker, and stops at the first post that will do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse

from campaigns.access import Viewer
from characters.roster import Roster
from posts import access
from posts.models import Marker, Post, Scene

# All that a list of unread scenes shows of each.
_OF_A_SCENE = ("key", "campaign", "title", "closed", "out_of_character", "audience")


@dataclass(frozen=True)
class Unread:
    viewer: Viewer
    scene: Scene
    # Of the newest unread post.
    last_at: datetime
    sequence: int

    @property
    def url(self) -> str:
        return reverse("posts:first_unread", args=[self.viewer.campaign.key, self.scene.key])


def marker(**which: Any) -> Subquery:
    return Subquery(Marker.objects.filter(**which).values("sequence"))


def unread_posts(viewer: Viewer, scene: Scene) -> QuerySet[Post]:
    if viewer.role is None:
        return scene.posts.none()
    after = Coalesce(marker(member=viewer.member, scene=scene), 0)
    return access.posts(viewer, scene).filter(sequence__gt=after, deleted=False).exclude(author=viewer.member)


def first_unread(viewer: Viewer, scene: Scene) -> Post | None:
    return unread_posts(viewer, scene).first()


def unread_scenes(viewers: Iterable[Viewer]) -> list[Unread]:
    """For one person's seats, each in another campaign; the latest first. The queries are the same for one or fifty."""
    seated = {viewer.campaign.pk: viewer for viewer in viewers if viewer.role}
    knowing = [viewer for viewer in seated.values() if viewer.reads_all]
    others = [viewer for viewer in seated.values() if not viewer.reads_all]
    Roster.load_together(others)
    # An audience belongs to one campaign, so a single list serves them all.
    heard = [pk for viewer in others for pk in Roster.of(viewer).heard]
    found = []
    for post in (*_newest(knowing, Q()), *_newest(others, Q(reach=None) | Q(reach__in=heard))):
        viewer = seated[post.scene.campaign_id]
        post.scene.campaign = viewer.campaign
        if Roster.of(viewer).hears(post.scene.audience_id):
            found.append(Unread(viewer, post.scene, post.created_at, post.sequence))
    access.load_parts([(one.viewer, one.scene) for one in found if one.scene.private and not one.viewer.reads_all])
    found = [one for one in found if one.sequence >= access.reads_from(one.viewer, one.scene)]
    return sorted(found, key=lambda one: one.last_at, reverse=True)


def _newest(viewers: Sequence[Viewer], readable: Q) -> Iterator[Post]:
    if not viewers:
        return
    seats = [viewer.member.pk for viewer in viewers if viewer.member]
    # By campaign and user rather than by a list of seats, which would be tried one by one for each scene.
    mine = marker(
        scene=OuterRef(OuterRef("pk")),
        member__campaign=OuterRef(OuterRef("campaign")),
        member__user=viewers[0].user.pk,
    )
    posts = Post.objects.filter(readable, scene=OuterRef("pk"), sequence__gt=Coalesce(mine, 0), deleted=False)
    newest = Subquery(posts.exclude(author__in=seats).order_by("-sequence").values("pk")[:1])
    scenes = Scene.objects.filter(campaign__in=[viewer.campaign.pk for viewer in viewers])
    rows = Post.objects.filter(pk__in=scenes.annotate(newest=newest).values("newest")).order_by()
    yield from rows.select_related("scene").only("sequence", "created_at", *(f"scene__{name}" for name in _OF_A_SCENE))

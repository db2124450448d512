"""Finding unread posts. No query counts: each walks a scene's index from the marker and stops at the first match."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.db.models import BigIntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import GreaterThan
from django.urls import reverse

from campaigns.access import Viewer
from characters.roster import Roster, audience_filter
from posts import access
from posts.models import Addition, Card, Marker, Post, Scene, Voice

# All that a list of unread scenes shows of each.
_OF_A_SCENE = ("key", "campaign", "title", "closed", "out_of_character", "audience")


@dataclass(frozen=True)
class Unread:
    viewer: Viewer
    scene: Scene
    last_at: datetime
    # The keys of the newest unread post and of the newest amendment that added something. Either may be empty.
    post: str = ""
    amendment: str = ""

    @property
    def bound(self) -> str:
        """A token for a "mark as read" form, naming what was unread when it was drawn. It reveals no sequence."""
        return f"{self.scene.key}.{self.post}.{self.amendment}"

    @property
    def url(self) -> str:
        return reverse("posts:first_unread", args=[self.viewer.campaign.key, self.scene.key])


def marker(**which: Any) -> Subquery:
    return Subquery(Marker.objects.filter(**which).values("sequence"))


def _finds(rows: QuerySet[Any]) -> GreaterThan:
    """Not Exists: beside an OR, PostgreSQL answers that by reading every such row of the site into a table."""
    return GreaterThan(Coalesce(Subquery(rows.order_by().values("pk")[:1]), 0, output_field=BigIntegerField()), 0)


def made_for_its_author() -> Q:
    """An automatic move stands in its player's name, but is news to them."""
    automatic = Card.objects.filter(post=OuterRef("pk"), event__card__automatic=True)
    return Q(_finds(automatic), voice=Voice.NONE)


def unread_posts(viewer: Viewer, scene: Scene) -> QuerySet[Post]:
    if viewer.role is None or viewer.member is None:
        return scene.posts.none()
    after = Coalesce(marker(member=viewer.member, scene=scene), 0)
    news = ~Q(author=viewer.member) | made_for_its_author()
    return access.posts(viewer, scene).filter(news, sequence__gt=after, deleted=False)


def additions_in(viewer: Viewer, scene: Scene) -> QuerySet[Addition]:
    """The posts of a scene to which an edit added something for this reader. Being few, they lead the query."""
    readable = access.posts(viewer, scene).filter(pk=OuterRef("post"))
    return Addition.objects.filter(_finds(readable), member=viewer.member)


def first_addition(viewer: Viewer, scene: Scene) -> Post | None:
    if viewer.role is None or viewer.member is None:
        return None
    first = additions_in(viewer, scene).select_related("post").order_by("post__sequence").first()
    return first.post if first else None


def first_unread(viewer: Viewer, scene: Scene) -> Post | None:
    firsts = (unread_posts(viewer, scene).first(), first_addition(viewer, scene))
    return min(filter(None, firsts), key=lambda post: post.sequence, default=None)


def bound_of(viewer: Viewer, scene: Scene) -> str:
    """`Unread.bound` for one scene."""
    post = unread_posts(viewer, scene).values_list("key", flat=True).last()
    additions = additions_in(viewer, scene).order_by("amendment__sequence")
    return f"{scene.key}.{post or ''}.{additions.values_list('amendment__key', flat=True).last() or ''}"


def unread_scenes(viewers: Iterable[Viewer]) -> list[Unread]:
    """One user's unread scenes across campaigns, latest first, in a fixed number of queries."""
    seated = {viewer.campaign.pk: viewer for viewer in viewers if viewer.role}
    knowing = [viewer for viewer in seated.values() if viewer.reads_all]
    others = [viewer for viewer in seated.values() if not viewer.reads_all]
    Roster.load_together(others)
    # An audience belongs to one campaign, so a single list serves them all.
    heard = [pk for viewer in others for pk in Roster.of(viewer).readable_audiences]
    news = [(post, post.created_at, "") for post in (*_newest(knowing, None), *_newest(others, heard))]
    for addition in _additions(seated.values()):
        news.append((addition.post, addition.amendment.created_at, addition.amendment.key))
    found = []
    for post, moment, amendment in news:
        viewer = seated[post.scene.campaign_id]
        post.scene.campaign = viewer.campaign
        if Roster.of(viewer).can_read(post.scene.audience_id):
            found.append((viewer, post, moment, amendment))
    access.preload_casts([(one, post.scene) for one, post, *_ in found if post.scene.private and not one.reads_all])
    scenes: dict[int, Unread] = {}
    for viewer, post, moment, amendment in found:
        if post.sequence >= access.reads_from(viewer, post.scene):
            so_far = scenes.get(post.scene_id) or Unread(viewer, post.scene, moment)
            so_far = replace(so_far, amendment=amendment) if amendment else replace(so_far, post=post.key)
            scenes[post.scene_id] = replace(so_far, last_at=max(so_far.last_at, moment))
    return sorted(scenes.values(), key=lambda one: one.last_at, reverse=True)


def _additions(viewers: Iterable[Viewer]) -> list[Addition]:
    """The oldest first."""
    rosters = {viewer.member.pk: Roster.of(viewer) for viewer in viewers if viewer.member}
    rows = Addition.objects.filter(member__in=rosters).select_related("post__scene", "amendment")
    rows = rows.defer("post__text", "post__html", "post__plain").order_by("amendment__sequence")
    return [row for row in rows if rosters[row.member_id].can_read(row.post.reach_id)]


def _newest(viewers: Sequence[Viewer], audience_ids: list[int] | None) -> Iterable[Post]:
    if not viewers:
        return ()
    seats = [viewer.member.pk for viewer in viewers if viewer.member]
    readable = audience_filter("reach", audience_ids)
    # By campaign and user rather than by a list of seats, which would be tried one by one for each scene.
    mine = marker(
        scene=OuterRef(OuterRef("pk")),
        member__campaign=OuterRef(OuterRef("campaign")),
        member__user=viewers[0].user.pk,
    )
    posts = Post.objects.filter(readable, scene=OuterRef("pk"), sequence__gt=Coalesce(mine, 0), deleted=False)
    news = posts.filter(~Q(author__in=seats) | made_for_its_author())
    newest = Subquery(news.order_by("-sequence").values("pk")[:1])
    scenes = Scene.objects.filter(campaign__in=[viewer.campaign.pk for viewer in viewers])
    rows = Post.objects.filter(pk__in=scenes.annotate(newest=newest).values("newest")).order_by()
    return rows.select_related("scene").only(
        "key", "sequence", "created_at", *(f"scene__{name}" for name in _OF_A_SCENE)
    )

"""Everything on the desk is for GMs alone."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from desk.models import PreparedPost
from posts.models import Post


def prepared_posts(viewer: Viewer) -> QuerySet[PreparedPost]:
    if not campaign_access.can_manage(viewer):
        return PreparedPost.objects.none()
    return viewer.campaign.prepared_posts.select_related("scene", "planned", "map")


def prepared_or_404(viewer: Viewer, key: str) -> PreparedPost:
    return get_object_or_404(prepared_posts(viewer), key=key)


def published_from(viewer: Viewer, key: str) -> Post | None:
    """The post that the prepared one with this key has become."""
    campaign_access.require_gm(viewer)
    scenes, members = (
        list(rows.values_list("pk", flat=True)) for rows in (viewer.campaign.scenes, viewer.campaign.members)
    )
    # By the columns of its index, and with no order, or SQLite would walk the whole campaign.
    return next(iter(Post.objects.filter(scene__in=scenes, author__in=members, draft_key=key).order_by()), None)

"""The posts that have changed since a page was drawn.

A page remembers the key of the last amendment that its reader saw. Keys are random, and one that is not for this reader
is never the last, so neither the page nor its poll tells of the others.
"""

from dataclasses import dataclass

from django.db.models import Subquery
from django.db.models.functions import Coalesce

from campaigns.access import Viewer
from characters.roster import Roster
from posts import access
from posts.models import Scene
from posts.reading.paging import MOST_SHOWN
from posts.reading.rendering import RenderedPost, render_posts


@dataclass(frozen=True)
class Amended:
    shown: RenderedPost
    # The key of the post after it on its page, for a reader who did not have this one before.
    followed_by: str
    # It holds something that this reader has yet to read.
    unread: bool


def amended_since(viewer: Viewer, scene: Scene, amendment: str, up_to: str) -> list[Amended]:
    """`amendment` is the key of the last that the page shows, if any, and `up_to` that of its last post."""
    heard, posts = scene.amendments.filter(Roster.of(viewer).readable_filter("audience")), access.posts(viewer, scene)
    since = Coalesce(Subquery(heard.filter(key=amendment).values("sequence")), 0)
    changed = heard.filter(sequence__gt=since).order_by("-sequence").values_list("post", flat=True)[:MOST_SHOWN]
    last = Subquery(posts.filter(key=up_to).order_by().values("sequence"))
    found = list(posts.filter(pk__in=list(changed), sequence__lte=last).reverse())
    unread = set(viewer.member.additions.values_list("post", flat=True)) if viewer.member else set()
    amended = []
    for shown in render_posts(viewer, scene, found):
        post = shown.post
        following = posts.filter(page=post.page, sequence__gt=post.sequence).values_list("key", flat=True).first()
        amended.append(Amended(shown, following or "", post.pk in unread))
    return amended

"""A scene's pages. No query here counts or skips rows, so the last page of a long scene costs what the first does."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import Http404
from django.urls import reverse

from campaigns.access import Viewer
from characters.roster import Roster
from core import reads
from posts import access
from posts.models import Post, Scene

# A page with a longer run of private posts and lone cards than this continues by keyset.
MOST_SHOWN = 100
_UNSHOWN = ("text", "plain", "draft_key", "digest")


@dataclass(frozen=True)
class Page:
    number: int
    posts: list[Post]
    # Whether earlier posts of this page were left out; and the key of the first later one that was.
    cut_before: bool = False
    continues_at: str | None = None

    @property
    def amendment(self) -> str:
        return _amendment_of(self.posts)


class News(NamedTuple):
    posts: list[Post]
    # The key of the scene's last amendment that this reader sees, if any.
    amendment: str


def _posts(viewer: Viewer, scene: Scene, *, page: int | None = None, start: str = "", order: str = "ASC") -> list[Post]:
    """From the post whose key is `start`, and one more than is shown. As a queryset it takes three times as long.

    The last amendment comes in the same query, so that none can slip in between the two.
    """
    visible = where = access.posts_sql(viewer, scene)
    if page is not None:
        where += " AND page = %(page)s"
    if start:
        where += f" AND sequence >= (SELECT sequence FROM posts_post WHERE {visible} AND key = %(start)s)"
    sql = f"""
        SELECT {reads.columns(Post, _UNSHOWN)}, (
            SELECT key FROM posts_amendment
            WHERE scene_id = %(scene)s AND {Roster.of(viewer).readable_sql("audience_id")}
            ORDER BY sequence DESC, id DESC LIMIT 1
        ) AS last_amendment
        FROM posts_post WHERE {where} ORDER BY sequence {order} LIMIT {MOST_SHOWN + 1}
    """
    posts = list(Post.objects.raw(sql, {"scene": scene.pk, "page": page, "start": start}))
    for post in posts:
        post.scene = scene
    return posts


def _amendment_of(posts: list[Post]) -> str:
    return (posts[0].last_amendment or "") if posts else ""  # type: ignore[attr-defined]


def first_page(viewer: Viewer, scene: Scene) -> int:
    if not access.reads_from(viewer, scene):
        return 1
    memo = ("first page", scene.pk)
    if memo not in viewer.memo:
        viewer.memo[memo] = access.posts(viewer, scene).values_list("page", flat=True).first()
    return viewer.memo[memo] or scene.last_page


def page(viewer: Viewer, scene: Scene, number: int, start: str = "") -> Page:
    """`start` is the key of one of its posts."""
    found = _posts(viewer, scene, page=number, start=start)
    if start and not (found and found[0].key == start):
        raise Http404
    return Page(number, found[:MOST_SHOWN], bool(start), found[MOST_SHOWN].key if len(found) > MOST_SHOWN else None)


def latest(viewer: Viewer, scene: Scene) -> Page:
    found = _posts(viewer, scene, page=scene.last_page, order="DESC")
    return Page(scene.last_page, found[:MOST_SHOWN][::-1], cut_before=len(found) > MOST_SHOWN)


def news(viewer: Viewer, scene: Scene, key: str) -> News:
    """What has been posted since that post; with no key, since the start."""
    found = _posts(viewer, scene, start=key)
    return News([post for post in found if post.key != key][:MOST_SHOWN], _amendment_of(found))


def page_url(scene: Scene, number: int) -> str:
    return reverse("posts:page", args=[scene.campaign.key, scene.key, number])


def url_of(viewer: Viewer, scene: Scene, post: Post) -> str:
    """Where this reader finds the post."""
    first_ones = access.posts(viewer, scene).filter(page=post.page).values_list("key", flat=True)[:MOST_SHOWN]
    start = "" if post.key in list(first_ones) else f"?from={post.key}"
    return f"{page_url(scene, post.page)}{start}#p-{post.key}"


def numbers_around(current: int, first: int, last: int) -> list[int | None]:
    """The page numbers to offer, with None for each stretch left out."""
    shown = sorted(number for number in {first, last, current - 1, current, current + 1} if first <= number <= last)
    numbers: list[int | None] = []
    for before, number in zip([first - 1, *shown], shown, strict=False):
        numbers += [None, number] if number > before + 1 else [number]
    return numbers

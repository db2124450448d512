"""A scene's pages. No query here counts or skips rows, so the last page of a long scene costs what the first does."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import QuerySet, Subquery
from django.http import Http404
from django.urls import reverse

from campaigns.access import Viewer
from campaigns.prepared import prepared
from characters.roster import audience_filter
from posts import access
from posts.models import Amendment, Post, Scene

# A page with a longer run of private posts and lone cards than this continues by keyset.
MOST_SHOWN = 100
_UNSHOWN = ("text", "plain", "draft_key", "digest")


@dataclass(frozen=True)
class Page:
    number: int
    posts: list[Post]
    # Posts of this same page were left out before these; or after, starting with this one.
    cut_before: bool = False
    continues_at: str | None = None

    @property
    def amendment(self) -> str:
        return _amendment_of(self.posts)


class News(NamedTuple):
    posts: list[Post]
    # The key of the scene's last amendment that this reader sees, if any.
    amendment: str


def _posts(*sight: Any) -> QuerySet[Post]:
    """The scene's last amendment comes in the same query, so that none can slip in between the two."""
    scene, audience_ids, _ = sight
    heard = Amendment.objects.filter(audience_filter("audience", audience_ids), scene=scene).order_by(
        "-sequence", "-pk"
    )
    return access.posts_in(*sight).defer(*_UNSHOWN).annotate(last_amendment=Subquery(heard.values("key")[:1]))


def _amendment_of(posts: list[Post]) -> str:
    return (posts[0].last_amendment or "") if posts else ""  # type: ignore[attr-defined]


def _place_of(key: str, *sight: Any) -> QuerySet[Post, Any]:
    return access.posts_in(*sight).filter(key=key).order_by().values("sequence")[:1]


@prepared
def _first_page(*sight: Any) -> QuerySet[Post, Any]:
    return access.posts_in(*sight).values_list("page")[:1]


@prepared
def _page(number: int, start: str | None, backwards: bool, *sight: Any) -> QuerySet[Post]:
    posts = _posts(*sight).filter(page=number)
    if start is not None:
        posts = posts.filter(sequence__gte=_place_of(start, *sight))
    return (posts.reverse() if backwards else posts)[: MOST_SHOWN + 1]


@prepared
def _from(key: str | None, *sight: Any) -> QuerySet[Post]:
    posts = _posts(*sight)
    return (posts if key is None else posts.filter(sequence__gte=_place_of(key, *sight)))[: MOST_SHOWN + 1]


def first_page(viewer: Viewer, scene: Scene) -> int:
    if not access.reads_from(viewer, scene):
        return 1
    memo = ("first page", scene.pk)
    if memo not in viewer.memo:
        viewer.memo[memo] = _first_page(*access.sight(viewer, scene)).first()
    return viewer.memo[memo][0] if viewer.memo[memo] else scene.last_page


def page(viewer: Viewer, scene: Scene, number: int, start: str = "") -> Page:
    """`start` is the key of one of its posts."""
    found = list(_page(number, start or None, False, *access.sight(viewer, scene)))
    if start and not (found and found[0].key == start):
        raise Http404
    return Page(number, found[:MOST_SHOWN], bool(start), found[MOST_SHOWN].key if len(found) > MOST_SHOWN else None)


def latest(viewer: Viewer, scene: Scene) -> Page:
    found = list(_page(scene.last_page, None, True, *access.sight(viewer, scene)))
    return Page(scene.last_page, found[:MOST_SHOWN][::-1], cut_before=len(found) > MOST_SHOWN)


def news(viewer: Viewer, scene: Scene, key: str) -> News:
    """What has been posted since that post; with no key, since the start."""
    found = list(_from(key or None, *access.sight(viewer, scene)))
    return News([post for post in found if post.key != key][:MOST_SHOWN], _amendment_of(found))


def after(viewer: Viewer, scene: Scene, key: str) -> list[Post]:
    return news(viewer, scene, key).posts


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

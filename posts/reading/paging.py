"""A scene's pages. No query here counts or skips rows, so the last page of a long scene costs what the first does."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.access import Viewer
from posts import access
from posts.models import Post, Scene

# A page with a longer run of private posts and lone cards than this continues by keyset.
MOST_SHOWN = 100


@dataclass(frozen=True)
class Page:
    number: int
    posts: list[Post]
    # Posts of this same page were left out before these; or after, starting with this one.
    cut_before: bool = False
    continues_at: str | None = None


def _readable(viewer: Viewer, scene: Scene) -> QuerySet[Post]:
    return access.posts(viewer, scene).select_related("author__user").defer("text", "plain")


def first_page(viewer: Viewer, scene: Scene) -> int:
    if not access.reads_from(viewer, scene):
        return 1
    return access.posts(viewer, scene).values_list("page", flat=True).first() or scene.last_page


def page(viewer: Viewer, scene: Scene, number: int, start: Post | None = None) -> Page:
    posts = _readable(viewer, scene).filter(page=number)
    found = list((posts.filter(sequence__gte=start.sequence) if start else posts)[: MOST_SHOWN + 1])
    return Page(number, found[:MOST_SHOWN], start is not None, found[-1].key if len(found) > MOST_SHOWN else None)


def latest(viewer: Viewer, scene: Scene) -> Page:
    found = list(_readable(viewer, scene).filter(page=scene.last_page).reverse()[: MOST_SHOWN + 1])
    return Page(scene.last_page, found[:MOST_SHOWN][::-1], cut_before=len(found) > MOST_SHOWN)


def after(viewer: Viewer, scene: Scene, key: str) -> list[Post]:
    """What has been posted since that post; with no key, since the start."""
    posts = _readable(viewer, scene)
    if key:
        posts = posts.filter(sequence__gt=access.posts(viewer, scene).filter(key=key).values("sequence")[:1])
    return list(posts[:MOST_SHOWN])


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

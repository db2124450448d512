from dataclasses import dataclass

from django.db.models import Prefetch
from django.http import Http404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from characters.roster import Roster
from chronicle import access
from chronicle.models import Bookmark
from chronicle.reading.post_links import PostLink, post_link
from core.text import truncated
from posts.models import Passage, Post


@dataclass(frozen=True)
class BookmarkRow:
    post_link: PostLink
    note: str
    excerpt: str


def set_bookmark(viewer: Viewer, post: Post, note: str) -> None:
    member = campaign_access.require_member(viewer)
    if not access.posts(viewer).filter(pk=post.pk).exists():
        raise Http404
    Bookmark.objects.update_or_create(member=member, post=post, defaults={"note": note})


def remove_bookmark(viewer: Viewer, post: Post) -> None:
    campaign_access.require_member(viewer).bookmarks.filter(post=post).delete()


def bookmark_rows(viewer: Viewer, limit: int, start: str = "") -> list[BookmarkRow]:
    """The reader's bookmarks, newest first, starting from the one on the post whose key is `start`."""
    roster = Roster.of(viewer)
    marks = access.bookmarks(viewer).order_by("-pk")
    if start and (first := marks.filter(post__key=start).first()):
        marks = marks.filter(pk__lte=first.pk)
    heard = Prefetch("post__passages", Passage.objects.filter(roster.readable_filter("audience")).defer("html"))
    marks = marks.select_related("post__author__user").defer("post__text", "post__html").prefetch_related(heard)
    return [
        BookmarkRow(post_link(viewer, mark.post), mark.note, _shortened(_opening(roster, mark.post)))
        for mark in marks[:limit]
    ]


def _shortened(text: str) -> str:
    words = text.split()
    return truncated(" ".join(words[:40]) + ("…" if words[40:] else ""), 600)


def _opening(roster: Roster, post: Post) -> str:
    prose = post.plain if roster.can_read(post.audience_id) else ""
    return prose or next((passage.plain for passage in post.passages.all() if passage.plain), "")

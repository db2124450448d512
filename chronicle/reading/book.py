"""The whole story, scene after scene, in pages. Paging is by keyset, so every page costs the same."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice

from django.db.models import Exists, OuterRef
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from characters.roster import Roster
from chronicle import access
from posts import access as post_access
from posts.models import Chapter, Post, Scene, Voice
from posts.reading.rendering import RenderedPost, render_posts

POSTS_A_STORY_PAGE = 40
_NOTES = '<aside class="notes" role="note">'


@dataclass(frozen=True)
class Section:
    """The part of one scene that is on a story page."""

    scene: Scene
    posts: list[RenderedPost]
    opens_scene: bool
    opens_chapter: bool
    # Every post in its range, including those with nothing to show. All are marked as read.
    covers: list[Post]


@dataclass(frozen=True)
class StoryPage:
    sections: list[Section]
    # The first posts of the previous page and of the next.
    previous: Post | None
    next: Post | None


def contents(viewer: Viewer) -> list[tuple[Chapter | None, list[Scene]]]:
    """Built from the reader's scenes, so a chapter with none of them is not there."""
    return [(chapter, list(scenes)) for chapter, scenes in groupby(access.story(viewer), lambda scene: scene.chapter)]


def voice_choices(viewer: Viewer) -> list[tuple[str, str]]:
    return [("", _("Every character")), (Voice.NARRATOR.value, _("Narrator")), *access.characters(viewer)]


def voice_filter(viewer: Viewer, choice: str) -> dict[str, object]:
    """One of `voice_choices`, as conditions on posts."""
    if choice == Voice.NARRATOR:
        return {"character": None, "voice": Voice.NARRATOR}
    return {"character": Roster.of(viewer).people[choice].pk} if choice else {}


def story_page(viewer: Viewer, scene: Scene | None, start: Post | None, only: dict[str, object]) -> StoryPage:
    """One page of the story, starting at `start`, or else at the top of `scene`, or else at the beginning."""
    story = access.story(viewer)
    at = story.index(scene) if scene else 0
    ahead, behind = story[at:], story[: at + bool(start)][::-1]
    # Scenes with nothing to read would cost a query each.
    worth = set(viewer.campaign.scenes.filter(Exists(Post.objects.filter(scene=OuterRef("pk"), **only))))

    def walk(scenes: list[Scene], *, back: bool) -> Iterator[Post]:
        for one in filter(worth.__contains__, scenes):
            posts = post_access.posts(viewer, one).filter(**only)
            if start and one == scene:
                posts = posts.filter(**{"sequence__lt" if back else "sequence__gte": start.sequence})
            if back:
                posts = posts.reverse().only("key", "scene")
            else:
                posts = posts.select_related("author__user").defer("text", "plain")
            yield from posts[: POSTS_A_STORY_PAGE + 1]

    found = list(islice(walk(ahead, back=False), POSTS_A_STORY_PAGE + 1))
    earlier = list(islice(walk(behind, back=True), POSTS_A_STORY_PAGE))
    sections, before = [], earlier[0].scene if earlier else None
    for one, run in groupby(found[:POSTS_A_STORY_PAGE], lambda post: post.scene):
        posts = list(run)
        shown = [replace(post, html=_folded(post.html)) for post in render_posts(viewer, one, posts) if post.html]
        opens_chapter = before is None or one.chapter_id != before.chapter_id
        sections.append(Section(one, shown, one != before, opens_chapter, posts))
        before = one
    return StoryPage(sections, earlier[-1] if earlier else None, found[-1] if len(found) > POSTS_A_STORY_PAGE else None)


def _folded(html: str) -> SafeString:
    """Collapse out-of-character notes. Users' text is escaped, so the tags replaced here can only be ours."""
    opener = format_html('<details class="folded"><summary>{}</summary>', _("Out of character"))
    return mark_safe(html.replace(_NOTES, opener).replace("</aside>", "</details>"))

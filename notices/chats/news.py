"""What a scene has for the chat. All of it is read as someone who is in on no secret, so none can show in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.access import Viewer
from campaigns.models import Member, Role
from core.text import truncated
from notices.chats.models import Chat, DiscordId
from notices.excerpts import REPEATED, cards_of, lines_of, prose_of
from posts import access
from posts.fights.tracker import tracker
from posts.models import Awaited, Post, Scene, Voice
from posts.models.posts import MOVED_IN
from posts.reading.rendering import render_posts
from posts.waiting import waits

POSTS_NAMED = 5
EXCERPT_LENGTH = 280


@dataclass(frozen=True)
class Move:
    # The same for as long as it is the same wait, and the same stage of it.
    mark: str
    # Empty for the GM.
    name: str
    why: str
    deadline: datetime | None = None
    reminder: bool = False
    discord_ids: tuple[str, ...] = ()


@dataclass
class News:
    scene: Scene
    # The name and the excerpt of each of the last posts. A lone card has no name.
    posts: list[tuple[str, str]] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)


def posts_since(viewer: Viewer, sequence: int, horizon: datetime) -> QuerySet[Post]:
    """The campaign's posts after that sequence that everyone may read."""
    posts = Post.objects.filter(scene__in=access.scenes(viewer), sequence__gt=sequence, reach=None, deleted=False)
    return posts.filter(created_at__gt=horizon).exclude(digest=MOVED_IN)


def scenes_to_check(viewer: Viewer, chat: Chat, posts: QuerySet[Post]) -> list[Scene]:
    """The scenes with new posts, or that openly wait for a player, or that waited when the chat was last told."""
    waiting = Awaited.objects.filter(scene=OuterRef("pk"), audience=None).exclude(character=None)
    waited = chat.announced.filter(scene=OuterRef("pk")).exclude(marks=[])
    return list(
        access.scenes(viewer).filter(Exists(posts.filter(scene=OuterRef("pk"))) | Exists(waiting) | Exists(waited))
    )


def latest(viewer: Viewer, scene: Scene, posts: QuerySet[Post]) -> list[tuple[str, str]]:
    last = list(access.posts(viewer, scene).filter(pk__in=posts.values("pk")).reverse()[:POSTS_NAMED])[::-1]
    found = []
    for shown in render_posts(viewer, scene, last):
        if shown.html:
            lines = lines_of(shown.html, without=REPEATED)
            words = " ".join(filter(None, [prose_of(lines), *(f"({card})" for card in cards_of(lines))]))
            found.append(("" if shown.post.voice == Voice.NONE else shown.name, truncated(words, EXCERPT_LENGTH)))
    return found


def moves(viewer: Viewer, scene: Scene, now: datetime) -> Iterator[Move]:
    """Whom the scene's tracker shows as awaited, and after each a reminder if their time is running out."""
    if scene.closed or scene.out_of_character:
        return
    shown = tracker(viewer, scene)
    seats = list(viewer.campaign.members.present())
    rows = list(waits.rows().filter(scene=scene, audience=None))
    for wait in shown.waiting:
        row = next(
            (row for row in rows if row.character and (row.character.key, row.reason) == (wait.key, wait.reason)), None
        )
        if row is None:
            gms = [seat for seat in seats if seat.role == Role.GM]
            yield Move(f"gm {wait.reason} {shown.round}", "", str(wait.why), discord_ids=_ids(gms))
            continue
        ids = _ids([seat for seat in seats if waits.is_responsible(row, seat, now)])
        yield Move(f"move {row.pk}", wait.name, str(wait.why), wait.deadline, discord_ids=ids)
        if row.reminded and wait.deadline:
            yield Move(f"reminder {row.pk}", wait.name, str(wait.why), wait.deadline, True, ids)


def _ids(seats: list[Member]) -> tuple[str, ...]:
    return tuple(DiscordId.objects.filter(user__in=[seat.user_id for seat in seats]).values_list("number", flat=True))

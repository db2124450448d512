"""The list of a campaign's scenes. It is drawn a stretch at a time, in the same few queries however long it is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import BigIntegerField, Case, Func, IntegerField, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce

from campaigns.access import Viewer
from characters.roster import Roster
from posts import access
from posts.models import Marker, Post, Scene, Voice
from posts.reading.rendering import speaker_of

SCENES_A_PAGE = 40
# Counting stops here, so that a long scene costs no more than a short one.
MOST_COUNTED = 25
MOST_STILL_OPEN = 10
# Imported posts have a sequence below zero.
BEFORE_ANY_POST = 1 - 2**63


@dataclass(frozen=True)
class Stretch:
    """Some scenes in a row, by their places among those that this reader sees."""

    first: int
    scenes: Sequence[Scene]
    has_unread: bool

    @property
    def last(self) -> int:
        return self.first + len(self.scenes) - 1


@dataclass(frozen=True)
class SceneRow:
    scene: Scene
    unread: bool
    # How many posts are unread, up to MOST_COUNTED + 1. It is 0 if only an edit is.
    count: int
    last_at: datetime | None = None
    speaker: str = ""
    portrait: str | None = None


def _count(rows: QuerySet[Post, Any]) -> Func:
    template = "(SELECT COUNT(*) FROM %(expressions)s AS counted)"
    return Func(Subquery(rows), template=template, output_field=IntegerField())


def stretches(story: Sequence[Scene], unread: Collection[int]) -> list[Stretch]:
    """The last stretch is the full one, since that is where the game is being played."""
    ends = range(len(story), 0, -SCENES_A_PAGE)[::-1] or [0]
    found = []
    for end in ends:
        start = max(end - SCENES_A_PAGE, 0)
        scenes = story[start:end]
        found.append(Stretch(start + 1, scenes, any(scene.pk in unread for scene in scenes)))
    return found


def still_open(earlier: Sequence[Scene], unread: Collection[int]) -> list[Scene]:
    """The earlier scenes that are still being played, the unread first."""
    playing = [scene for scene in reversed(earlier) if not scene.closed]
    return sorted(playing, key=lambda scene: scene.pk not in unread)[:MOST_STILL_OPEN]


def _first_written(posts: QuerySet[Post]) -> Coalesce:
    """The id of the first that is no lone card, or else of the first."""
    return Coalesce(Subquery(posts.exclude(voice=Voice.NONE).values("pk")[:1]), Subquery(posts.values("pk")[:1]))


def rows_of(viewer: Viewer, scenes: Sequence[Scene], unread: Collection[int]) -> dict[int, SceneRow]:
    """By the scene's id. The scenes must come from `access.scenes`."""
    roster = Roster.of(viewer)
    access.preload_casts([(viewer, scene) for scene in scenes if scene.private and not roster.reads_all])
    # Someone who joined a private scene late must not learn what came before.
    late = [When(pk=scene.pk, then=since) for scene in scenes if (since := access.reads_from(viewer, scene))]
    posts = Post.objects.filter(
        roster.readable_filter("reach"), scene=OuterRef("pk"), sequence__gte=OuterRef("since"), deleted=False
    )
    backwards = posts.order_by("-sequence")
    marker = Marker.objects.filter(member=viewer.member, scene=OuterRef(OuterRef("pk"))).values("sequence")
    news = posts.filter(~Q(author=viewer.member), sequence__gt=Coalesce(Subquery(marker), 0))
    figures = (
        Scene.objects.filter(pk__in=[scene.pk for scene in scenes])
        .annotate(since=Case(*late, default=BEFORE_ANY_POST, output_field=BigIntegerField()))
        .annotate(
            last=_first_written(backwards),
            # Imported posts go first whatever their dates, so the last of them may be the scene's newest.
            last_imported=_first_written(backwards.filter(sequence__lt=0)),
            count=Case(When(pk__in=unread, then=_count(news.order_by().values("pk")[: MOST_COUNTED + 1])), default=0),
        )
    )
    found = {pk: (count, lasts) for pk, count, *lasts in figures.values_list("pk", "count", "last", "last_imported")}
    latest = Post.objects.select_related("author__user").defer("text", "html", "plain")
    by_pk = latest.in_bulk({last for _count, lasts in found.values() for last in lasts if last})

    def row(scene: Scene) -> SceneRow:
        count, lasts = found.get(scene.pk, (0, []))
        candidates = (by_pk[last] for last in lasts if last in by_pk)
        post = max(candidates, key=lambda one: (one.voice != Voice.NONE, one.created_at), default=None)
        if post is None:
            return SceneRow(scene, scene.pk in unread, count)
        if post.voice == Voice.NONE:
            return SceneRow(scene, scene.pk in unread, count, post.created_at)
        speaker = speaker_of(roster, post.character_id, post.voice)
        name = speaker.name or post.author.name
        return SceneRow(scene, scene.pk in unread, count, post.created_at, name, speaker.portrait)

    return {scene.pk: row(scene) for scene in scenes}

"""What a search finds for one reader, in one campaign or in several.

A post's prose and each of its passages are matched on their own, and only if the reader may read them. Prose is
stored with its secrets closed up, so a phrase runs across one exactly as it does on an outsider's page.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Exists, F, Max, Min, OuterRef, Q
from django.utils.safestring import SafeString

from campaigns.access import Viewer
from characters.roster import Roster
from chronicle import access
from chronicle.models import Page, PagePassage
from chronicle.reading.post_links import PostLink, post_link
from chronicle.search import by_date, index
from chronicle.search.matching import matching, newest_matches
from chronicle.search.snippets import snippet
from chronicle.search.words import Term
from posts.models import Passage, Post

HITS_A_PAGE = 20
PASSAGES_A_BATCH = 200
_ANY_ID = range(2**62)


@dataclass(frozen=True)
class Excerpt:
    html: SafeString
    secret: bool


@dataclass(frozen=True)
class Hit:
    post_link: PostLink
    excerpts: list[Excerpt]


@dataclass(frozen=True)
class Hits:
    hits: list[Hit]
    # Where the next page starts, if there is one.
    next: str = ""


def _any(viewers: Iterable[Viewer], condition: Callable[[Viewer], Q]) -> Q:
    return reduce(or_, map(condition, viewers), Q(pk__in=[]))


def _readable_prose(viewer: Viewer) -> Q:
    return access.readable(viewer) & Roster.of(viewer).readable_filter("audience")


def _readable_audience(viewer: Viewer) -> Q:
    """Lists the audiences even for a reader of every secret, since a search may span other campaigns."""
    roster = Roster.of(viewer)
    return Q(audience=None) | Q(audience__in=[pk for pk in roster.audiences if roster.can_read(pk)])


def find_posts(viewers: Sequence[Viewer], terms: Sequence[Term], only: dict[str, object], start: str = "") -> Hits:
    """Newest first. `only` are conditions on posts; with no terms, all the posts that meet them are listed."""
    scenes = [scene for viewer in viewers for scene in access.scenes(viewer)]
    has_history = Post.objects.filter(scene__in=scenes, sequence__lt=0).exists()
    first = _first_post(viewers, start)
    in_prose, in_passages = (_newest_by_date if has_history else _newest_by_id)(viewers, terms, only, first)
    matches = Post.objects.filter(pk__in={*in_prose, *(post for post, _ in in_passages)})
    matches = matches.order_by(*(by_date.NEWEST_FIRST if has_history else ["-pk"]))
    found = list(matches.select_related("author__user").defer("text", "html")[: HITS_A_PAGE + 1])
    chosen = {post.pk for post in found}

    excerpts = defaultdict(list)
    passages = Passage.objects.filter(pk__in=[pk for post, pk in in_passages if post in chosen])
    for post_id, plain in passages.values_list("post", "plain"):
        excerpts[post_id].append((plain, True))
    viewer_of = {scene.pk: viewer for viewer in viewers for scene in access.scenes(viewer)}
    hits = []
    for post in found[:HITS_A_PAGE]:
        pieces = [(post.plain, post.audience_id is not None)] * (post.pk in in_prose) + excerpts[post.pk]
        hits.append(Hit(post_link(viewer_of[post.scene_id], post), _excerpts(pieces, terms)))
    if len(found) <= HITS_A_PAGE:
        return Hits(hits)
    following = post_link(viewer_of[found[-1].scene_id], found[-1])
    return Hits(hits, f"{following.scene.key}.{following.post.key}")


def _first_post(viewers: Sequence[Viewer], start: str) -> Post | None:
    """`start` holds keys, because an id in an address would count the posts that this reader may not see."""
    scene_key, _, post_key = start.partition(".")
    place = [scene for viewer in viewers for scene in access.scenes(viewer) if scene.key == scene_key]
    return Post.objects.filter(_any(viewers, access.readable), scene__in=place, key=post_key).first() if place else None


def _newest_by_date(
    viewers: Sequence[Viewer], terms: Sequence[Term], only: dict[str, object], first: Post | None
) -> tuple[list[int], list[tuple[int, int]]]:
    posts = Post.objects.filter(_any(viewers, access.readable), by_date.from_post(first) if first else Q(), **only)
    passages = Passage.objects.filter(_any(viewers, _readable_audience))
    return by_date.newest(posts, _any(viewers, _readable_audience), passages, terms, HITS_A_PAGE + 1)


def _newest_by_id(
    viewers: Sequence[Viewer], terms: Sequence[Term], only: dict[str, object], first: Post | None
) -> tuple[list[int], list[tuple[int, int]]]:
    ids = _ids_to_try(viewers, only, first)
    posts = Post.objects.filter(_any(viewers, _readable_prose), **only)
    if terms:
        in_prose = newest_matches(posts, terms, ids, HITS_A_PAGE + 1)
    else:
        worded = posts.filter(pk__gte=ids.start, pk__lt=ids.stop).exclude(plain="")
        in_prose = list(worded.order_by("-pk").values_list("pk", flat=True)[: HITS_A_PAGE + 1])
    oldest = in_prose[-1] if len(in_prose) > HITS_A_PAGE else ids.start
    return in_prose, _in_passages(viewers, terms, only, range(oldest, ids.stop))


def _in_passages(
    viewers: Sequence[Viewer], terms: Sequence[Term], only: dict[str, object], ids: range
) -> list[tuple[int, int]]:
    """The ids of post and passage for each matching passage, in the newest posts that have any."""
    posts = Post.objects.filter(_any(viewers, access.readable), pk=OuterRef("post"), **only)
    passages = Passage.objects.filter(
        Exists(posts), _any(viewers, _readable_audience), post__gte=ids.start, post__lt=ids.stop
    )
    if terms:
        # With the bare id, SQLite would try every match on every post.
        passages = passages.alias(row=F("pk") + 0).filter(row__in=matching(index.PASSAGES, terms))
    rows = passages.exclude(plain="").order_by("-post_id").values_list("post", "pk")
    found: list[tuple[int, int]] = []
    for _ in range(HITS_A_PAGE + 1):
        batch = list((rows.filter(post__lt=found[-1][0]) if found else rows)[:PASSAGES_A_BATCH])
        found += batch
        if len(batch) < PASSAGES_A_BATCH or len({post for post, _ in found}) > HITS_A_PAGE:
            break
    return found


def _ids_to_try(viewers: Sequence[Viewer], only: dict[str, object], first: Post | None) -> range:
    """The range of post ids worth searching, so that a common word is not checked against years of other posts."""
    scenes = [scene for viewer in viewers for scene in access.scenes(viewer)]
    ids = _ANY_ID
    if only:
        ends = Post.objects.filter(scene__in=scenes, **only).aggregate(low=Min("pk"), high=Max("pk"))
        ids = range(ends["low"] or 0, (ends["high"] or -1) + 1)
    return range(ids.start, min(ids.stop, first.pk + 1)) if first else ids


def _excerpts(pieces: Iterable[tuple[str, bool]], terms: Sequence[Term]) -> list[Excerpt]:
    return [Excerpt(snippet(plain, terms), secret) for plain, secret in pieces if plain]


def find_pages(viewers: Sequence[Viewer], terms: Sequence[Term]) -> list[tuple[Page, list[Excerpt]]]:
    """A campaign has few pages, so the matches are not paginated."""
    if not terms or not viewers:
        return []
    pages = Page.objects.filter(_any(viewers, access.readable_pages))
    pieces: dict[int, list[tuple[str, bool]]] = defaultdict(list)
    for pk, plain, audience in pages.filter(pk__in=matching(index.PAGES, terms)).values_list("pk", "plain", "audience"):
        pieces[pk].append((plain, audience is not None))
    passages = PagePassage.objects.filter(_any(viewers, _readable_audience), page__in=pages)
    for pk, plain in passages.filter(pk__in=matching(index.PAGE_PASSAGES, terms)).values_list("page", "plain"):
        pieces[pk].append((plain, True))
    found = Page.objects.filter(pk__in=list(pieces)).select_related("campaign").defer("text", "html", "plain")
    return [(page, _excerpts(pieces[page.pk], terms)) for page in found]

"""What a reader may find across a whole campaign. Whatever is forbidden looks the same as missing."""

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.access import Viewer
from characters.roster import Roster
from chronicle.models import Bookmark, Page, PagePassage
from posts import access as post_access
from posts.models import Card, Holding, Picture, Post, Scene
from posts.worlds.handouts import CAN_BE_GIVEN, CLUE_KINDS


def scenes(viewer: Viewer) -> list[Scene]:
    if (memo := (__name__, "scenes")) not in viewer.memo:
        viewer.memo[memo] = list(post_access.scenes(viewer).select_related("chapter"))
    found: list[Scene] = viewer.memo[memo]
    return found


def story(viewer: Viewer) -> list[Scene]:
    return [scene for scene in scenes(viewer) if not scene.out_of_character]


def characters(viewer: Viewer) -> list[tuple[str, str]]:
    """The key and name of each character that this reader knows, player characters first."""
    roster = Roster.of(viewer)
    people = sorted(roster.people.values(), key=lambda person: person.npc)
    return [(person.key, name) for person in people if person.approved and (name := roster.name(person.key))]


def readable(viewer: Viewer, through: str = "") -> Q:
    """`posts.access.posts` for all scenes at once, as a Q. `through` is the path to the post, such as "post__"."""
    starts = {scene.pk: post_access.reads_from(viewer, scene) for scene in scenes(viewer)}
    places = Q(**{f"{through}scene__in": [pk for pk, since in starts.items() if not since]})
    for pk, since in starts.items():
        if since:
            places |= Q(**{f"{through}scene": pk, f"{through}sequence__gte": since})
    return places & Roster.of(viewer).readable_filter(f"{through}reach")


def posts(viewer: Viewer) -> QuerySet[Post]:
    return Post.objects.filter(readable(viewer))


def cards(viewer: Viewer) -> QuerySet[Card]:
    heard = Roster.of(viewer).readable_filter("event__audience")
    return Card.objects.filter(readable(viewer, "post__"), heard, event__campaign=viewer.campaign, quoted=False)


def holdings(viewer: Viewer) -> QuerySet[Holding]:
    """What this reader's own characters have been given."""
    roster = Roster.of(viewer)
    return Holding.objects.filter(character__in=[roster.people[key].pk for key in roster.me.characters])


def readable_pages(viewer: Viewer) -> Q:
    roster, ours = Roster.of(viewer), Q(campaign=viewer.campaign)
    if roster.reads_all:
        return ours
    return ours & (roster.readable_filter("audience") | Q(key__in=holdings(viewer).values("page")))


def pages(viewer: Viewer) -> QuerySet[Page]:
    return viewer.campaign.pages.filter(readable_pages(viewer))


def clues(viewer: Viewer) -> QuerySet[Page]:
    """For a reader of everything, the pages that can be given. For the rest, their clues and what they were given."""
    theirs = Q(kind__in=CLUE_KINDS) | Q(key__in=holdings(viewer).values("page"))
    return pages(viewer).filter(CAN_BE_GIVEN if viewer.reads_all else theirs)


def has_clues(viewer: Viewer) -> bool:
    """Whether to show their tab, which would tell a player who has none that some exist."""
    return viewer.campaign.uses_clues and (viewer.is_gm or clues(viewer).exists())


def page_or_404(viewer: Viewer, key: str) -> Page:
    return get_object_or_404(pages(viewer), key=key)


def page_passages(viewer: Viewer) -> QuerySet[PagePassage]:
    return PagePassage.objects.filter(Roster.of(viewer).readable_filter("audience"), page__in=pages(viewer))


def page_picture_or_404(viewer: Viewer, key: str) -> Picture:
    """A picture is served to those who read a page or a passage that shows it."""
    picture = get_object_or_404(viewer.campaign.pictures, key=key)
    shown = Q(html__contains=f'/pictures/{key}/"')
    in_a_page = pages(viewer).filter(shown, pictures=picture)
    in_a_passage = page_passages(viewer).filter(shown, page__pictures=picture)
    if viewer.is_gm or in_a_page.exists() or in_a_passage.exists():
        return picture
    raise Http404


def keeps_bookmarks(viewer: Viewer) -> bool:
    return viewer.role is not None and not viewer.read_only


def bookmarks(viewer: Viewer) -> QuerySet[Bookmark]:
    """A bookmark on a post that its member can no longer read is hidden, not deleted."""
    if not keeps_bookmarks(viewer):
        return Bookmark.objects.none()
    return Bookmark.objects.filter(readable(viewer, "post__"), member=viewer.member)

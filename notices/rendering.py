"""Notices put into words for their reader, as things stand now. One with nothing left to say is left out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns import access as campaign_access
from campaigns.absences import Absence
from campaigns.access import Viewer
from campaigns.text_lists import join_names
from characters import access as character_access
from characters.models import ExperienceRequest, Status
from characters.roster import Roster
from characters.spending import translated
from chronicle import access as chronicle_access
from core.filters import date_format
from core.text import capfirst
from notices import post_kinds
from notices.chats import access as chat_access
from notices.excerpts import REPEATED, Line, cards_of, lines_of, prose_of, shortened
from notices.models import Kind, Notice
from posts import access
from posts.models import Post, Scene, Voice
from posts.reading.rendering import render_posts
from posts.waiting import Wait, waits_for

POSTS_QUOTED = 5
QUOTED_LENGTH = 2000


@dataclass(frozen=True)
class Excerpt:
    post: int
    # Empty for a card that stands alone.
    name: str
    at: datetime
    # Empty when the whole scene reads it.
    readers: str
    lines: list[Line]

    @property
    def gist(self) -> str:
        return prose_of(self.lines)

    @property
    def cards(self) -> list[str]:
        return cards_of(self.lines)


@dataclass
class RenderedNotice:
    # Only names and titles, never a post's words: the headline is also a mail's subject.
    headline: str
    path: str
    details: list[str] = field(default_factory=list)
    excerpts: list[Excerpt] = field(default_factory=list)
    # There are earlier posts than those quoted.
    cut: bool = False


@dataclass(frozen=True)
class NoticeRow:
    notice: Notice
    campaign: str
    rendered: RenderedNotice


def render_notices(user: User, notices: Iterable[Notice], posts_quoted: int = POSTS_QUOTED) -> list[NoticeRow]:
    """Put notices into words, in the active language and time zone. No post is quoted twice."""
    viewers = {seat.pk: Viewer(seat.campaign, seat, user) for seat in campaign_access.seats_of(user)}
    items, quoted = [], set()
    for notice in notices:
        viewer = viewers.get(notice.member_id)
        if viewer and (rendered := _render(viewer, notice, posts_quoted)):
            rendered.excerpts = [excerpt for excerpt in rendered.excerpts if excerpt.post not in quoted]
            quoted |= {excerpt.post for excerpt in rendered.excerpts}
            items.append(NoticeRow(notice, viewer.campaign.name, rendered))
    return items


def _render(viewer: Viewer, notice: Notice, posts_quoted: int) -> RenderedNotice | None:
    if (scene := notice.scene) is None:
        return _ABOUT_THE_TABLE[Kind(notice.kind)](viewer, notice.source)
    if not Roster.of(viewer).can_read(scene.audience_id):
        return None
    scene.campaign = viewer.campaign
    if notice.kind in (Kind.MOVE, Kind.REMINDER):
        return _move(viewer, scene, notice)
    if notice.kind == Kind.ADDITION:
        return _addition(viewer, scene, notice)
    return _posts(viewer, scene, notice, posts_quoted) if notice.kind == Kind.POSTS else _post(viewer, scene, notice)


def _excerpts(viewer: Viewer, scene: Scene, posts: Sequence[Post]) -> list[Excerpt]:
    found = []
    for shown in render_posts(viewer, scene, posts):
        if shown.html:
            post, lines = shown.post, shortened(lines_of(shown.html, without=REPEATED), QUOTED_LENGTH)
            name = "" if post.voice == Voice.NONE else shown.name
            found.append(Excerpt(post.pk, name, post.created_at, shown.readers, lines))
    return found


def first_unread_path(scene: Scene) -> str:
    return reverse("posts:first_unread", args=[scene.campaign.key, scene.key])


def _move(viewer: Viewer, scene: Scene, notice: Notice) -> RenderedNotice | None:
    if _move not in viewer.memo:
        viewer.memo[_move] = waits_for(viewer)
    waits: list[Wait] = [wait for wait in viewer.memo[_move] if wait.scene.pk == scene.pk]
    if not waits or (notice.kind == Kind.REMINDER and viewer.campaign.paused_at):
        return None
    reasons = (f"{wait.name}, {wait.why}" if wait.name else capfirst(wait.why) for wait in waits)
    details = list(dict.fromkeys(reasons))
    deadline = min((wait.deadline for wait in waits if wait.deadline), default=None)
    if deadline and not viewer.campaign.paused_at:
        details.append(
            _("Due by %(when)s") % {"when": date_format(timezone.localtime(deadline), "WEEKDAY_DATETIME_FORMAT")}
        )
    headline = _("Your move in “%(scene)s”") if notice.kind == Kind.MOVE else _("“%(scene)s” is still waiting for you")
    posts = list(post_kinds.posts_for(viewer, scene).filter(sequence=notice.sequence)) if notice.sequence else []
    return RenderedNotice(
        headline % {"scene": scene}, first_unread_path(scene), details, _excerpts(viewer, scene, posts)
    )


def _posts(viewer: Viewer, scene: Scene, notice: Notice, most: int) -> RenderedNotice | None:
    theirs = post_kinds.posts_for(viewer, scene).filter(sequence__range=(notice.mark, notice.sequence))
    latest = list(theirs.exclude(author=viewer.member).reverse()[: POSTS_QUOTED + 1])[::-1]
    if not (excerpts := _excerpts(viewer, scene, latest)):
        return None
    names = list(dict.fromkeys(excerpt.name for excerpt in excerpts if excerpt.name))
    headline = _("New in “%(scene)s”, from %(names)s") if names else _("New in “%(scene)s”")
    words = {"scene": scene, "names": join_names(names)}
    return RenderedNotice(
        headline % words, first_unread_path(scene), excerpts=excerpts[-most:], cut=len(excerpts) > most
    )


def _post(viewer: Viewer, scene: Scene, notice: Notice) -> RenderedNotice | None:
    post = post_kinds.posts_for(viewer, scene).filter(pk=notice.source).first()
    # An edit may have taken the mention or the secret out.
    if post is None or (kind := post_kinds.kind_of(viewer, post)) is None or kind == Kind.POSTS:
        return None
    if kind == Kind.REVEAL:
        post = access.posts(viewer, scene).filter(key=post_kinds.revealed_by(viewer, post), deleted=False).first()
    if post is None or not (excerpts := _excerpts(viewer, scene, [post])):
        return None
    headline = {
        Kind.STOOD_IN: _("A move was made for you in “%(scene)s”"),
        Kind.MENTION: _("%(name)s mentions you in “%(scene)s”"),
        Kind.SECRET: _("A secret for you in “%(scene)s”"),
        Kind.REVEAL: _("A secret has been revealed to you in “%(scene)s”"),
    }[kind]
    path = reverse("posts:post", args=[viewer.campaign.key, scene.key, post.key])
    return RenderedNotice(headline % {"name": excerpts[0].name, "scene": scene}, path, excerpts=excerpts)


def _addition(viewer: Viewer, scene: Scene, notice: Notice) -> RenderedNotice | None:
    post = access.posts(viewer, scene).filter(pk=notice.source, deleted=False).first()
    if post is None or not (excerpts := _excerpts(viewer, scene, [post])):
        return None
    headline = _("%(name)s has added something for you to a post in “%(scene)s”")
    path = reverse("posts:post", args=[viewer.campaign.key, scene.key, post.key])
    return RenderedNotice(headline % {"name": excerpts[0].name, "scene": scene}, path, excerpts=excerpts)


def _page(viewer: Viewer, source: int) -> RenderedNotice | None:
    page = chronicle_access.pages(viewer).filter(pk=source).first()
    if page is None:
        return None
    given = chronicle_access.holdings(viewer).filter(page=page.key).exists()
    headline = _("You have something new: “%(page)s”") if given else _("Something new for you in the page “%(page)s”")
    return RenderedNotice(headline % {"page": page}, page.get_absolute_url())


def _pause(viewer: Viewer, source: int) -> RenderedNotice | None:
    if not viewer.campaign.paused_at:
        return None
    detail = _("Deadlines are stopped until you lift it. Candil does not record who asked.")
    return RenderedNotice(
        _("Someone has asked for a pause"), reverse("campaigns:safety", args=[viewer.campaign.key]), [detail]
    )


def _chat_failing(viewer: Viewer, source: int) -> RenderedNotice | None:
    chat = chat_access.chat(viewer) if viewer.is_gm else None
    if chat is None or not (chat.problem or chat.is_orphaned):
        return None
    path = reverse("chats:page", args=[viewer.campaign.key])
    details = [chat.get_problem_display()] if chat.problem else []
    return RenderedNotice(_("Announcements are not reaching the group's chat"), path, details)


def _character_waiting(viewer: Viewer, source: int) -> RenderedNotice | None:
    for character in character_access.waiting_for_gm(viewer).characters:
        if character.pk == source:
            return RenderedNotice(
                _("%(name)s is waiting for your approval") % {"name": character}, character.get_absolute_url()
            )
    return None


def _character_answered(viewer: Viewer, source: int) -> RenderedNotice | None:
    character = viewer.campaign.characters.filter(pk=source).first()
    if character is None or not Roster.of(viewer).plays(character.key):
        return None
    if character.status == Status.ACTIVE:
        return RenderedNotice(_("%(name)s has been approved") % {"name": character}, character.get_absolute_url())
    draft = getattr(character, "draft", None)
    if draft is None or not draft.sent_back:
        return None
    headline = _("The game master has sent %(name)s back to you") % {"name": character}
    return RenderedNotice(headline, character.get_absolute_url(), [draft.note] if draft.note else [])


def _character_left(viewer: Viewer, source: int) -> RenderedNotice | None:
    character = viewer.campaign.characters.filter(pk=source, player=None, npc=False, status=Status.ACTIVE).first()
    if character is None or not viewer.is_gm:
        return None
    detail = _("Their player has left the table. You can play the character, hand it to someone else, or retire it.")
    return RenderedNotice(_("%(name)s has no player") % {"name": character}, character.get_absolute_url(), [detail])


def _character_handed(viewer: Viewer, source: int) -> RenderedNotice | None:
    character = viewer.campaign.characters.filter(pk=source).first()
    if character is None or not Roster.of(viewer).plays(character.key):
        return None
    return RenderedNotice(_("You now play %(name)s") % {"name": character}, character.get_absolute_url())


def _absence(viewer: Viewer, source: int) -> RenderedNotice | None:
    absence = Absence.objects.filter(pk=source, ends__gt=timezone.now()).select_related("member__user").first()
    if absence is None or not (viewer.is_gm or absence.borrower == viewer.member):
        return None
    first, last = (
        date_format(timezone.localtime(day), "MONTH_DAY_FORMAT") for day in (absence.starts, absence.last_moment)
    )
    headline = _("%(name)s is away from %(first)s to %(last)s") % {
        "name": absence.member.name,
        "first": first,
        "last": last,
    }
    details = [_("You play their characters meanwhile.")] if absence.borrower == viewer.member else []
    return RenderedNotice(headline, reverse("posts:pace", args=[viewer.campaign.key]), details)


def _request(viewer: Viewer, source: int) -> RenderedNotice | None:
    character = viewer.campaign.characters.filter(experience_requests=source).first()
    request = character and character_access.experience_requests(viewer, character).filter(pk=source).first()
    if not character or not request:
        return None
    headlines: dict[str, str] = {
        ExperienceRequest.State.WAITING: _("%(name)s asks to spend experience"),
        ExperienceRequest.State.APPROVED: _("The experience that %(name)s asked to spend has been approved"),
        ExperienceRequest.State.DECLINED: _("The experience that %(name)s asked to spend has been declined"),
    }
    if request.state not in headlines:
        return None
    path = reverse("characters:experience", args=[viewer.campaign.key, character.key])
    details = [str(translated([request])[0]), request.note]
    return RenderedNotice(headlines[request.state] % {"name": character}, path, list(filter(None, details)))


_ABOUT_THE_TABLE: dict[Kind, Callable[[Viewer, int], RenderedNotice | None]] = {
    Kind.PAUSE: _pause,
    Kind.CHAT_FAILING: _chat_failing,
    Kind.PAGE: _page,
    Kind.SECRET_PAGE: _page,
    Kind.CHARACTER_WAITING: _character_waiting,
    Kind.CHARACTER_ANSWERED: _character_answered,
    Kind.CHARACTER_LEFT: _character_left,
    Kind.CHARACTER_HANDED: _character_handed,
    Kind.ABSENCE: _absence,
    Kind.REQUEST_WAITING: _request,
    Kind.REQUEST_ANSWERED: _request,
}


def register(kind: Kind, render: Callable[[Viewer, int], RenderedNotice | None]) -> None:
    """Word a kind of notice whose subject belongs to an app above this one."""
    _ABOUT_THE_TABLE[kind] = render

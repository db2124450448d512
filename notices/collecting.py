"""Collecting new notices: the worker reads what each campaign has recorded since its cursor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns.absences import Absence
from campaigns.access import Viewer
from campaigns.ledger.models import Change, Ledger
from campaigns.models import Campaign, Member, Role
from characters.access import waiting_for_gm
from characters.models import Character, ExperienceRequest, Status
from chronicle.models import UnreadPage
from notices import post_kinds, storage
from notices.models import ONGOING, Cursor, Kind, Notice
from posts import access
from posts.actions.deadlines import Reminder
from posts.models import Addition, Post, Scene
from posts.waiting import Wait, waits_for_seats

# An older post gives no notice, however recently it was stored.
MAX_POST_AGE = timedelta(days=3)
MOST_POSTS = 200

# The first and the last sequence number that the worker has not read yet.
Span = tuple[int, int]


@dataclass
class Findings:
    cursor: Cursor
    sequence: int
    new: list[Notice] = field(default_factory=list)
    # Stored notices whose cause has ended.
    over: list[Notice] = field(default_factory=list)

    @property
    def span(self) -> Span:
        return self.cursor.sequence + 1, self.sequence


def campaigns_behind() -> list[Campaign]:
    followed = Subquery(Cursor.objects.filter(campaign=OuterRef("pk")).values("sequence"))
    moved = Q(ledger__sequence__gt=Coalesce(followed, 0))
    # Declining or withdrawing a request does not move the sequence.
    waiting = ExperienceRequest.objects.filter(pk=OuterRef("source"), state=ExperienceRequest.State.WAITING)
    closed = Notice.objects.filter(~Exists(waiting), kind=Kind.REQUEST_WAITING).values("member__campaign")
    return list(Campaign.objects.filter(moved | Q(pk__in=closed), deleted_at=None))


def collect(campaign: Campaign, now: datetime) -> None:
    save_findings(find_notices(campaign, now), now)


def skip_to_now(campaign: Campaign) -> None:
    """Move the cursor to the end without notifying anyone. Call it before an import's last transaction ends."""
    while True:
        findings = find_notices(campaign, timezone.now(), importing=True)
        for notice in findings.new:
            notice.seen = True
        if save_findings(findings, timezone.now()):
            return


def find_notices(campaign: Campaign, now: datetime, *, importing: bool = False) -> Findings:
    """Work out the notices since the cursor. This takes no lock, so it never holds up a post."""
    cursor = Cursor.objects.get_or_create(campaign=campaign)[0]
    # Read first: under the campaign's lock, everything up to this number has been committed.
    sequence = Ledger.objects.filter(campaign=campaign).values_list("sequence", flat=True).first() or 0
    campaign.refresh_from_db()
    findings = Findings(cursor, sequence)
    members = list(campaign.members.present().select_related("user"))
    span = findings.span
    has_new_posts = Exists(Post.objects.filter(sequence__range=span, scene=OuterRef("pk")))
    scenes = [] if importing else list(campaign.scenes.filter(has_new_posts))
    waits = waits_for_seats(members)
    due: list[Notice] = []
    for member in members:
        viewer = Viewer.of(member)
        findings.new += [notice for scene in scenes for notice in _of_posts(viewer, scene, span, now - MAX_POST_AGE)]
        due += [*_moves(viewer, waits[member.pk], span), *_for_the_gm(viewer, now)]
    due += _absences(campaign, members, now)
    if not importing:
        findings.new += [*_new_players(findings, members, now), *_additions_and_pages(findings, members)]
    _compare_with_stored(findings, due, {wait.id for theirs in waits.values() for wait in theirs}, now)
    return findings


def save_findings(findings: Findings, now: datetime) -> bool:
    """Store the findings and move the cursor. Returns False if another worker got there first."""
    with transaction.atomic():
        same_turn = Cursor.objects.filter(pk=findings.cursor.pk, turn=findings.cursor.turn)
        if not same_turn.update(turn=F("turn") + 1, sequence=findings.sequence):
            return False
        Notice.objects.filter(pk__in=[notice.pk for notice in findings.over]).delete()
        storage.store(findings.new, now)
    return True


def remind(reminder: Reminder, **sent: Any) -> None:
    """Runs inside the transaction that marks the wait as reminded."""
    scene, now = reminder.wait.scene, timezone.now()
    notice = Notice(member=reminder.member, kind=Kind.REMINDER, source=scene.pk, scene=scene, mark=reminder.wait.id)
    storage.store([notice], now)


def _of_posts(viewer: Viewer, scene: Scene, span: Span, horizon: datetime) -> Iterator[Notice]:
    def notice(kind: Kind, source: int, post: Post, mark: int = 0) -> Notice:
        fields = {"scene": scene, "sequence": post.sequence, "created_at": post.created_at, "mark": mark}
        return Notice(member=viewer.member, kind=kind, source=source, **fields)

    plain = []
    for post in reversed(post_kinds.posts_for(viewer, scene).filter(sequence__range=span).reverse()[:MOST_POSTS]):
        if post.created_at < horizon:
            continue
        if (kind := post_kinds.kind_of(viewer, post)) == Kind.POSTS:
            plain.append(post)
        elif kind:
            yield notice(kind, post.pk, post)
    if plain:
        yield notice(Kind.POSTS, scene.pk, plain[-1], mark=plain[0].sequence)


def _additions_and_pages(findings: Findings, members: Sequence[Member]) -> Iterator[Notice]:
    """Notices of new text that an edit or a page gave someone, unless they have opened it already."""
    span = findings.span
    additions = Addition.objects.filter(member__in=members, amendment__sequence__range=span)
    for member, post, scene, at in additions.values_list("member", "post", "amendment__scene", "amendment__created_at"):
        yield Notice(member_id=member, kind=Kind.ADDITION, source=post, scene_id=scene, created_at=at)
    for mark in UnreadPage.objects.filter(member__in=members, sequence__range=span):
        kind = Kind.SECRET_PAGE if mark.secret else Kind.PAGE
        yield Notice(member_id=mark.member_id, kind=kind, source=mark.page_id, created_at=mark.created_at)


def _moves(viewer: Viewer, waits: Sequence[Wait], span: Span) -> Iterator[Notice]:
    """One "your move" notice for each scene. Reading or writing the post that caused it counts as seeing it."""
    for wait in {wait.scene.pk: wait for wait in sorted(waits, key=lambda wait: wait.id)}.values():
        scene = wait.scene
        sequence = access.posts(viewer, scene).filter(sequence__range=span).values_list("sequence", flat=True).last()
        fields = {"scene": scene, "sequence": sequence, "created_at": wait.since, "mark": wait.id}
        yield Notice(member=viewer.member, kind=Kind.MOVE, source=scene.pk, **fields)


def _new_players(findings: Findings, members: Sequence[Member], now: datetime) -> Iterator[Notice]:
    """Notify whoever is handed a character, and the GMs when a character's player leaves."""
    changes = Change.objects.filter(
        model=Character._meta.label_lower,
        field="player_id",
        event__campaign=findings.cursor.pk,
        event__sequence__range=findings.span,
        event__created_at__gt=now - MAX_POST_AGE,
    )
    rows = changes.order_by("pk").values_list("row", "before", "after", "event__by")
    roles = {member.pk: member.role for member in members}
    for character, before, after, by in {row[0]: row for row in rows}.values():
        left = not after and roles.get(before or 0, Role.SPECTATOR) == Role.SPECTATOR
        kind = Kind.CHARACTER_LEFT if left else Kind.CHARACTER_HANDED
        for pk, role in roles.items():
            if pk != by and (role == Role.GM if left else pk == after):
                yield Notice(member_id=pk, kind=kind, source=character, created_at=now)


def _absences(campaign: Campaign, members: Sequence[Member], now: datetime) -> Iterator[Notice]:
    """Notify the GMs and the borrower of an absence, and again if it is made longer."""
    for absence in Absence.objects.filter(member__campaign=campaign, ends__gt=now):
        for member in members:
            if member.role == Role.GM or member.pk == absence.borrower_id:
                until = int(absence.ends.timestamp())
                yield Notice(member=member, kind=Kind.ABSENCE, source=absence.pk, mark=until, created_at=now)


def _for_the_gm(viewer: Viewer, now: datetime) -> Iterator[Notice]:
    member = viewer.member
    # Every GM is told of a pause, even one who asked for it: a missing notice would give them away.
    if viewer.is_gm and (paused_at := viewer.campaign.paused_at):
        yield Notice(member=member, kind=Kind.PAUSE, source=int(paused_at.timestamp()), created_at=paused_at)
    waiting = waiting_for_gm(viewer)
    for character in waiting.characters:
        yield Notice(member=member, kind=Kind.CHARACTER_WAITING, source=character.pk, created_at=now)
    for request in waiting.requests:
        yield Notice(member=member, kind=Kind.REQUEST_WAITING, source=request.pk, created_at=request.created_at)


def _compare_with_stored(findings: Findings, due: Sequence[Notice], wait_ids: set[int], now: datetime) -> None:
    """Compare the ongoing notices that are due now with the stored ones, to find the new and the ended."""
    rows = Notice.objects.filter(member__campaign=findings.cursor.pk, kind__in=ONGOING)
    stored = {storage.key_of(notice): notice for notice in rows}
    current = {storage.key_of(notice): notice for notice in due}
    findings.new += [notice for key, notice in current.items() if key not in stored or notice.mark > stored[key].mark]
    for key, notice in stored.items():
        if not (notice.mark in wait_ids if notice.kind == Kind.REMINDER else key in current):
            findings.over.append(notice)
    findings.new += _answers(findings.over, now)


def _answers(over: Sequence[Notice], now: datetime) -> Iterator[Notice]:
    """Notify players whose character or experience request the GM has answered."""
    characters = Character.objects.filter(pk__in=[one.source for one in over if one.kind == Kind.CHARACTER_WAITING])
    answered = Q(status=Status.ACTIVE) | Q(status=Status.DRAFT, draft__sent_back=True)
    for pk, player in characters.filter(answered, player__isnull=False).values_list("pk", "player"):
        yield Notice(member_id=player, kind=Kind.CHARACTER_ANSWERED, source=pk, created_at=now)
    requests = ExperienceRequest.objects.filter(pk__in=[one.source for one in over if one.kind == Kind.REQUEST_WAITING])
    states = (ExperienceRequest.State.APPROVED, ExperienceRequest.State.DECLINED)
    for pk, by in requests.filter(state__in=states).values_list("pk", "by"):
        yield Notice(member_id=by, kind=Kind.REQUEST_ANSWERED, source=pk, created_at=now)

"""Storing notices, putting them in the outbox, and keeping each user's count."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.dispatch import Signal

from accounts.access import can_send_mail
from accounts.models import AccountEvent, User
from campaigns.models import Campaign, Member
from chronicle.models import UnreadPage
from jobs import access as job_access
from notices.models import OF_PAGES, ONGOING, TOPICS, UNTIL_OPENED, Kind, Mailbox, Notice, When
from posts.models import Addition, Marker, Post

# Time for someone who has the scene open to read the post, and so need no mail.
GRACE = timedelta(seconds=30)
# The least time between two mails about the new posts of one scene.
SCENE_COOLDOWN = timedelta(hours=6)
KEPT_FOR = timedelta(days=30)

# Sent inside the transaction. Arguments: notices, users (by member) and now.
stored = Signal()


def key_of(notice: Notice) -> tuple[int, str, int]:
    return notice.member_id, notice.kind, notice.source


def tell(members: Iterable[Member], kind: Kind, source: int, now: datetime) -> None:
    store([Notice(member=member, kind=kind, source=source, created_at=now) for member in members], now)


def store(notices: Sequence[Notice], now: datetime) -> None:
    """Save notices and schedule their mail. Each replaces any with the same member, kind and source."""
    if not notices:
        return
    members = {notice.member_id for notice in notices}
    users = dict(Member.objects.filter(pk__in=members).values_list("pk", "user"))
    boxes = Mailbox.objects.select_related("user").in_bulk(users.values()) if can_send_mail() else {}
    same = Notice.objects.filter(member__in=members, kind=Kind.POSTS, source__in={notice.source for notice in notices})
    earlier = {key_of(notice): notice for notice in same}
    for notice in notices:
        before = earlier.get(key_of(notice))
        if before:
            notice.mailed_at = before.mailed_at
            # Posts that they have been told of, here or by mail, are not told again.
            if not before.seen and (before.mail_due or not before.mailed_at):
                notice.mark = before.mark
        if (box := boxes.get(users[notice.member_id])) and box.is_open and not notice.seen:
            notice.mail_due = _due(notice, before, box, now)
    Notice.objects.bulk_create(
        notices,
        update_conflicts=True,
        unique_fields=["member", "kind", "source"],
        update_fields=["sequence", "mark", "created_at", "seen", "mail_due", "mailed_at"],
    )
    stored.send(Notice, notices=notices, users=users, now=now)


def earliest(notice: Notice, now: datetime) -> datetime:
    """When it may leave the site. One that reading can settle waits a moment."""
    return now if notice.sequence is None and notice.kind not in UNTIL_OPENED else now + GRACE


def _due(notice: Notice, before: Notice | None, box: Mailbox, now: datetime) -> datetime | None:
    when = box.when(TOPICS[Kind(notice.kind)])
    if when == When.NEVER:
        return None
    if before and before.mail_due:
        return before.mail_due
    # Someone who has not come since the last mail about a scene gets one a day.
    if when == When.DAILY or (before and before.mailed_at and not before.seen):
        return box.next_digest(now)
    soon = earliest(notice, now)
    return max(soon, before.mailed_at + SCENE_COOLDOWN) if before and before.mailed_at else soon


def close_finished(moved: Sequence[Campaign] | None = None) -> None:
    """Mark as seen the notices whose subject has been read or deleted. Writes only if there are any.

    Deleted posts are looked for in the campaigns that have `moved`, or else in all.
    """
    read = Marker.objects.filter(member=OuterRef("member"), scene=OuterRef("scene"), sequence__gte=OuterRef("sequence"))
    added = Addition.objects.filter(member=OuterRef("member"), post=OuterRef("source"))
    page = UnreadPage.objects.filter(member=OuterRef("member"), page=OuterRef("source"))
    # Each is asked alone, or PostgreSQL would run them all for each unseen notice of the site.
    endings = [
        Q(Exists(read)),
        Q(member__removed_at__isnull=False) | Q(member__campaign__deleted_at__isnull=False),
        Q(~Exists(added), kind=Kind.ADDITION) | Q(~Exists(page), kind__in=OF_PAGES),
    ]
    if moved is None or moved:
        its_post = Post.objects.filter(scene=OuterRef("scene"), sequence=OuterRef("sequence"), deleted=False)
        of_one_post = Q(kind__in=(Kind.MENTION, Kind.SECRET)) | Q(kind=Kind.POSTS, mark=F("sequence"))
        endings.append(Q(~Exists(its_post), of_one_post, Q(member__campaign__in=moved) if moved else Q()))
    for ending in endings:
        if (finished := Notice.objects.filter(ending, seen=False)).exists():
            finished.update(seen=True, mail_due=None)
    recount(User.objects.all())


def recount(users: QuerySet[User]) -> None:
    """The count is kept on the user's row, which every page reads anyway."""
    count = (
        _count_for_user(Notice.objects.filter(seen=False), "member__user")
        + _count_for_user(job_access.unseen(), "user")
        + _count_for_user(AccountEvent.objects.filter(seen=False), "user")
    )
    if (wrong := users.exclude(unseen_notices=count)).exists():
        wrong.update(unseen_notices=count)


def _count_for_user(rows: QuerySet[Any], user_field: str) -> Coalesce:
    theirs = rows.filter(**{user_field: OuterRef("pk")}).values(user_field)
    return Coalesce(Subquery(theirs.annotate(count=Count("pk")).values("count")), 0)


def delete_old(now: datetime) -> None:
    Notice.objects.filter(created_at__lt=now - KEPT_FOR).exclude(kind__in=ONGOING).delete()

"""The record of what is done to an account. An event that someone else caused is also a notice, and is mailed."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import AccountEvent, User
from core import disk

logger = logging.getLogger(__name__)

Kind = AccountEvent.Kind

# These events are mailed even when the account itself caused them, because it may have been stolen.
CREDENTIALS = (Kind.PASSWORD_RESET, Kind.PASSWORD_CHANGED, Kind.EMAIL_CHANGED)
NEVER_MAILED = (Kind.MAIL_REFUSED, Kind.MAIL_FAILING)
RESET_LINKS = (Kind.RESET_LINK, Kind.RESET_LINK_BY_COMMAND)
OWNERS_POWERS = (
    *RESET_LINKS,
    Kind.SUSPENDED,
    Kind.REINSTATED,
    Kind.MADE_OWNER,
    Kind.UNMADE_OWNER,
    Kind.BACKUP_DOWNLOADED,
)
RECENT = timedelta(days=30)


def record(
    user: User, kind: AccountEvent.Kind, *, by: User | None = None, detail: str = "", path: str = ""
) -> AccountEvent:
    own = by is not None and by.pk == user.pk
    event = AccountEvent(user=user, kind=kind, by=by, detail=detail[: AccountEvent.MAX_DETAIL], path=path, seen=own)
    if kind in CREDENTIALS or not (own or kind in NEVER_MAILED):
        # The address is taken now, so that whoever gets into the account cannot divert or stop the mail.
        reachable = User.objects.filter(pk=user.pk, mailbox__confirmed=F("email"), mailbox__stopped=False)
        event.mail_to = reachable.values_list("email", flat=True).first() or ""
        event.mail_due = timezone.now() if event.mail_to else None
    event.save()
    logger.info("Account %d: %s%s.", user.pk, kind, f", by account {by.pk}" if by else "")
    return event


def warn_owners(kind: AccountEvent.Kind, *, unless_since: datetime, detail: str = "") -> None:
    warned = AccountEvent.objects.filter(kind=kind, created_at__gt=unless_since)
    for owner in User.objects.filter(is_superuser=True).exclude(pk__in=warned.values("user")):
        record(owner, kind, detail=detail)


def of(user: User) -> QuerySet[AccountEvent]:
    return AccountEvent.objects.filter(user=user).select_related("user", "by").order_by("-pk")


def of_the_site() -> QuerySet[AccountEvent]:
    """What the owners have done, which each of them may see."""
    return AccountEvent.objects.filter(kind__in=OWNERS_POWERS).select_related("user", "by").order_by("-pk")


def unseen(user: User) -> QuerySet[AccountEvent]:
    return of(user).filter(seen=False)


def see(events: Iterable[AccountEvent]) -> None:
    with disk.ignore_if_full():
        AccountEvent.objects.filter(pk__in=[event.pk for event in events]).update(seen=True)


def password_was_reset(user: User, **sent: object) -> None:
    record(user, Kind.PASSWORD_RESET, by=user)
    # Whoever used an owner's link may have cleared its notice, which is meant for the one who gets back in.
    of(user).filter(kind__in=RESET_LINKS, created_at__gt=timezone.now() - RECENT).update(seen=False)


def password_was_changed(user: User, **sent: object) -> None:
    record(user, Kind.PASSWORD_CHANGED, by=user)

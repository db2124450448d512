from collections.abc import Collection, Iterable, Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from core import disk
from notices import access, storage
from notices.models import Address, Mailbox, Notice

# The least time between two confirmation mails to one address, whichever accounts ask for them.
CONFIRMATION_COOLDOWN = timedelta(days=1)
# SQLite refuses a condition that nests 1,000 deep.
SEEN_AT_ONCE = 200


def mark_seen(user: User, notices: Iterable[Notice]) -> None:
    """A notice seen in the site is not mailed. A notice that was renewed meanwhile stays unseen."""
    shown = Q(pk__in=[])
    for notice in notices:
        shown |= Q(pk=notice.pk, created_at=notice.created_at)
    with disk.ignore_if_full():
        access.notices(user).filter(shown, seen=False).update(seen=True, mail_due=None)
        storage.recount(User.objects.filter(pk=user.pk))
    user.refresh_from_db(fields=["unseen_notices"])


def mark_seen_by_stamp(user: User, stamps: Collection[str]) -> None:
    """Mark the notices that were unseen when the list was drawn. Later ones stay unseen."""
    stamped = [notice for notice in access.notices(user).filter(seen=False) if notice.stamp in stamps]
    for start in range(0, len(stamped), SEEN_AT_ONCE):
        mark_seen(user, stamped[start : start + SEEN_AT_ONCE])


def save_preferences(user: User, choices: Mapping[str, str], digest_hour: int, language: str) -> None:
    chosen = {"choices": dict(choices), "digest_hour": digest_hour, "language": language}
    Mailbox.objects.update_or_create(user=user, defaults=chosen)


def resume(user: User) -> None:
    Mailbox.objects.filter(user=user).update(stopped=False, refusals=0)


@transaction.atomic
def confirm(user: User, language: str) -> None:
    """The caller has seen the link that was mailed to their present address."""
    opened = {"confirmed": user.email, "asked": user.email, "language": language, "stopped": False, "refusals": 0}
    Mailbox.objects.update_or_create(user=user, defaults=opened | {"quiet_until": None})
    Address.objects.filter(digest=Address.digest_of(user.email)).update(blocked=False)


def may_request_confirmation(email: str) -> bool:
    resting = Q(blocked=True) | Q(asked_at__gt=timezone.now() - CONFIRMATION_COOLDOWN)
    return not Address.objects.filter(resting, digest=Address.digest_of(email)).exists()


def resend_confirmation(user: User) -> bool:
    if not user.email or not may_request_confirmation(user.email):
        return False
    Mailbox.objects.filter(user=user).update(asked="", refusals=0)
    return True


@transaction.atomic
def stop(user: User) -> None:
    Mailbox.objects.update_or_create(user=user, defaults={"stopped": True})
    Notice.objects.filter(member__user=user).update(mail_due=None)


@transaction.atomic
def unsubscribe(user: User | None, digest: str) -> None:
    """Stop all mail to this address for good. No account can have a confirmation sent to it again."""
    if user and Address.digest_of(user.email) == digest:
        stop(user)
    Address.objects.update_or_create(digest=digest, defaults={"blocked": True})

"""Sending what is due. No transaction is open while the mail server is being waited for."""

import logging
import smtplib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from enum import Enum, auto

from django.core.mail import EmailMessage, get_connection
from django.db.models import F, Q

from candil.accounts.models import User
from candil.notices import access, actions
from candil.notices.mail import messages
from candil.notices.models import TOPICS, Address, Kind, Mailbox, Notice, When

logger = logging.getLogger(__name__)

# How long a mailbox stays with a worker that may have died.
LEASE = timedelta(minutes=10)
# Whatever comes within this time of a mail goes together in the next.
REST = timedelta(minutes=5)
FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP_AFTER = timedelta(days=3)


class Outcome(Enum):
    SENT = auto()
    NOTHING_TO_SAY = auto()
    REFUSED = auto()
    TRY_AGAIN = auto()


def _free(now: datetime) -> Q:
    return Q(quiet_until=None) | Q(quiet_until__lte=now)


def mailboxes_due(now: datetime) -> Iterator[int]:
    """Those that have failed least come first, so that one bad address keeps nobody waiting."""
    if not access.site_mails():
        return
    newcomers = User.objects.filter(mailbox=None).exclude(email="")
    Mailbox.objects.bulk_create([Mailbox(user=user) for user in newcomers], ignore_conflicts=True)
    unasked = ~Q(user__email="") & ~Q(asked=F("user__email")) & ~Q(confirmed=F("user__email"))
    due = Q(user__in=Notice.objects.filter(mail_due__lte=now).values("member__user"))
    boxes = Mailbox.objects.filter(_free(now), due | unasked).order_by("failures", "pk")
    yield from list(boxes.values_list("pk", flat=True))


def serve(pk: int, now: datetime) -> Outcome:
    """Send one user's mail, unless another worker is at it."""
    row = Mailbox.objects.filter(pk=pk)
    if not row.filter(_free(now)).update(quiet_until=now + LEASE):
        return Outcome.NOTHING_TO_SAY
    box = row.select_related("user").get()
    unasked = box.user.email and not box.is_confirmed and box.asked != box.user.email
    outcome = _ask_to_confirm(box, now) if unasked else _send_notices(box, now)
    if outcome == Outcome.SENT:
        # The rest is for notices: someone who mistyped their address should not have to wait.
        row.update(quiet_until=now + (FIRST_RETRY if unasked else REST), failures=0, refusals=0)
    elif outcome == Outcome.REFUSED:
        row.update(quiet_until=now + REST, failures=0, refusals=F("refusals") + 1)
    elif outcome == Outcome.TRY_AGAIN:
        wait = min(FIRST_RETRY * 2 ** min(box.failures, 10), LONGEST_RETRY)
        row.update(quiet_until=now + wait, failures=F("failures") + 1)
    else:
        row.update(quiet_until=None)
    return outcome


def _ask_to_confirm(box: Mailbox, now: datetime) -> Outcome:
    email, outcome = box.user.email, Outcome.NOTHING_TO_SAY
    if box.user.is_active and actions.may_ask(email):
        outcome = _send(box, messages.confirmation(box))
    if outcome == Outcome.SENT:
        Address.objects.update_or_create(digest=Address.digest_of(email), defaults={"asked_at": now})
    if outcome != Outcome.TRY_AGAIN:
        Mailbox.objects.filter(pk=box.pk).update(asked=email)
    return outcome


def _send_notices(box: Mailbox, now: datetime) -> Outcome:
    due = list(Notice.objects.filter(member__user=box.user, mail_due__lte=now).select_related("scene"))
    wanted = [notice for notice in due if _is_wanted(box, notice, now)]
    message = messages.about(box, wanted) if wanted else None
    outcome = _send(box, message) if message else Outcome.NOTHING_TO_SAY
    if outcome != Outcome.TRY_AGAIN:
        _take_out(due, mailed_at=now if outcome == Outcome.SENT else None)
    return outcome


def _is_wanted(box: Mailbox, notice: Notice, now: datetime) -> bool:
    fresh = notice.mail_due is not None and notice.mail_due > now - GIVE_UP_AFTER
    return box.is_open and fresh and box.when(TOPICS[Kind(notice.kind)]) != When.NEVER


def _take_out(notices: Sequence[Notice], mailed_at: datetime | None) -> None:
    for notice in notices:
        # One that was renewed while the mail was on its way stays in the outbox.
        same = Notice.objects.filter(pk=notice.pk, created_at=notice.created_at)
        same.update(mail_due=None, mailed_at=mailed_at or notice.mailed_at)


def _send(box: Mailbox, message: EmailMessage) -> Outcome:
    connection = get_connection()
    try:
        connection.open()
        connection.send_messages([message])
    except (OSError, ValueError) as error:
        outcome = Outcome.REFUSED if _is_for_good(error) else Outcome.TRY_AGAIN
        verdict = "given up" if outcome == Outcome.REFUSED else "it will be tried again"
        logger.warning("Mail to account %s failed, %s: %r", box.pk, verdict, error)
        return outcome
    finally:
        # A mail that was accepted must not go again because the goodbye failed.
        with suppress(OSError):
            connection.close()
    return Outcome.SENT


def _is_for_good(error: Exception) -> bool:
    """A refused password or sender is the owner's to mend, and the mail should be there when they have."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _reply in error.recipients.values())
    if isinstance(error, smtplib.SMTPDataError):
        return error.smtp_code >= 500
    # An address that cannot be written in a header. A bad certificate is a ValueError too, and an OSError.
    return not isinstance(error, OSError)

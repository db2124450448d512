"""Sending the mail that is due."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from django.db.models import F, Q

from accounts import history
from accounts.access import can_send_mail
from accounts.models import User
from notices import actions
from notices.mail import messages
from notices.mail.sending import send
from notices.models import TOPICS, Address, Kind, Mailbox, Notice, When
from notices.outbox import queue
from notices.outbox.queue import Outcome

# Whatever comes within this time of a mail goes together in the next.
COOLDOWN = timedelta(minutes=5)


def mailboxes_due(now: datetime) -> Iterator[int]:
    """The mailboxes with mail to send. Those that failed least come first, so a bad address delays nobody."""
    if not can_send_mail():
        return
    newcomers = User.objects.filter(mailbox=None).exclude(email="")
    Mailbox.objects.bulk_create([Mailbox(user=user) for user in newcomers], ignore_conflicts=True)
    unasked = ~Q(user__email="") & ~Q(asked=F("user__email")) & ~Q(confirmed=F("user__email"))
    due = Q(user__in=Notice.objects.filter(mail_due__lte=now).values("member__user"))
    boxes = Mailbox.objects.filter(queue.free(now), due | unasked).order_by("failures", "pk")
    yield from list(boxes.values_list("pk", flat=True))


def deliver(pk: int, now: datetime) -> Outcome:
    """Send one user's mail, unless another worker is at it."""
    row = Mailbox.objects.filter(pk=pk)
    if not queue.claim(row, now):
        return Outcome.NOTHING_TO_SAY
    box = row.select_related("user").get()
    unasked = box.user.email and not box.is_confirmed and box.asked != box.user.email
    outcome = _ask_to_confirm(box, now) if unasked else _send_notices(box, now)
    if outcome == Outcome.SENT:
        # No full cooldown after a confirmation: someone who mistyped their address should not have to wait.
        row.update(quiet_until=now + (queue.FIRST_RETRY if unasked else COOLDOWN), failures=0, refusals=0)
    elif outcome == Outcome.REFUSED:
        row.update(quiet_until=now + COOLDOWN, failures=0, refusals=F("refusals") + 1)
        if unasked or box.refusals + 1 == Mailbox.MOST_REFUSALS:
            history.record(box.user, history.Kind.MAIL_REFUSED)
    elif outcome == Outcome.TRY_AGAIN:
        queue.postpone(row, box.failures, now)
    else:
        row.update(quiet_until=None)
    return outcome


def _ask_to_confirm(box: Mailbox, now: datetime) -> Outcome:
    email, outcome = box.user.email, Outcome.NOTHING_TO_SAY
    if box.user.is_active and actions.may_request_confirmation(email):
        outcome = send(messages.confirmation(box), box.pk, box.failures)
    if outcome == Outcome.SENT:
        Address.objects.update_or_create(digest=Address.digest_of(email), defaults={"asked_at": now})
    if outcome != Outcome.TRY_AGAIN:
        Mailbox.objects.filter(pk=box.pk).update(asked=email)
    return outcome


def _send_notices(box: Mailbox, now: datetime) -> Outcome:
    due = list(Notice.objects.filter(member__user=box.user, mail_due__lte=now).select_related("scene"))
    wanted = [notice for notice in due if _is_wanted(box, notice, now)]
    message = messages.about_notices(box, wanted) if wanted else None
    outcome = send(message, box.pk, box.failures) if message else Outcome.NOTHING_TO_SAY
    if outcome != Outcome.TRY_AGAIN:
        _remove_from_outbox(due, mailed_at=now if outcome == Outcome.SENT else None)
    return outcome


def _is_wanted(box: Mailbox, notice: Notice, now: datetime) -> bool:
    fresh = notice.mail_due is not None and notice.mail_due > now - queue.GIVE_UP_AFTER
    return box.is_open and fresh and box.when(TOPICS[Kind(notice.kind)]) != When.NEVER


def _remove_from_outbox(notices: Sequence[Notice], mailed_at: datetime | None) -> None:
    for notice in notices:
        # A notice that was renewed while the mail was being sent stays in the outbox.
        same = Notice.objects.filter(pk=notice.pk, created_at=notice.created_at)
        same.update(mail_due=None, mailed_at=mailed_at or notice.mailed_at)

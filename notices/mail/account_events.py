"""Mail about changes to an account. Each goes at once in its own message, even to a suspended user."""

from datetime import datetime

from accounts.access import can_send_mail
from accounts.models import AccountEvent
from notices import access
from notices.mail import messages
from notices.mail.sending import send
from notices.outbox import queue
from notices.outbox.queue import Outcome


def due(now: datetime) -> list[int]:
    return list(AccountEvent.objects.filter(mail_due__lte=now).order_by("pk").values_list("pk", flat=True))


def deliver(pk: int, now: datetime) -> None:
    """Send the mail about one event, unless another worker has taken it."""
    row = AccountEvent.objects.filter(pk=pk)
    if not row.filter(mail_due__lte=now).update(mail_due=now + queue.LEASE):
        return
    event = row.select_related("user", "by").get()
    if can_send_mail() and event.created_at > now - queue.GIVE_UP_AFTER:
        message = messages.about_account(access.mailbox(event.user), event)
        if send(message, event.user_id, event.mail_failures) == Outcome.TRY_AGAIN:
            row.update(mail_due=now + queue.retry_after(event.mail_failures), mail_failures=event.mail_failures + 1)
            return
    row.update(mail_due=None, mail_to="")

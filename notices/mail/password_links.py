"""Mailing the password links that people have asked for."""

from datetime import datetime, timedelta

from accounts.access import can_send_mail, with_confirmed_email
from accounts.models import PasswordMail
from notices.mail import messages
from notices.mail.sending import send
from notices.outbox import queue
from notices.outbox.queue import Outcome

# A link that arrived later than this would only puzzle its reader.
GIVE_UP_AFTER = timedelta(hours=6)


def due(now: datetime) -> list[int]:
    return list(PasswordMail.objects.filter(due__lte=now).order_by("due").values_list("pk", flat=True))


def deliver(pk: int, now: datetime) -> None:
    """Send one user's password link, unless another worker has taken it."""
    row = PasswordMail.objects.filter(pk=pk)
    if not row.filter(due__lte=now).update(due=now + queue.LEASE):
        return
    asked = row.select_related("user").get()
    still_theirs = with_confirmed_email().filter(pk=pk, email=asked.to, is_active=True).exists()
    wanted = still_theirs and can_send_mail() and asked.asked_at > now - GIVE_UP_AFTER
    if wanted and send(messages.password_link(asked), pk, asked.failures) == Outcome.TRY_AGAIN:
        row.update(due=now + queue.retry_after(asked.failures), failures=asked.failures + 1)
        return
    # If the user asked again meanwhile, the row stays for another mail.
    row.filter(asked_at=asked.asked_at).delete()

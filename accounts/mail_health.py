"""Whether the mail server is taking the site's mail. When it is not, the owners are told on the site."""

import smtplib
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.encoding import force_str

from accounts import history
from accounts.models import AccountEvent, Site

BETWEEN_WARNINGS = timedelta(days=1)


@transaction.atomic
def report_failure(reason: str) -> None:
    now, reason = timezone.now(), reason[: AccountEvent.MAX_DETAIL]
    # The update locks the row, so two workers do not both warn.
    Site.objects.update_or_create(pk=1, defaults={"mail_error": reason, "mail_failed_at": now})
    history.warn_owners(history.Kind.MAIL_FAILING, unless_since=now - BETWEEN_WARNINGS, detail=reason)


def report_success() -> None:
    Site.objects.exclude(mail_failed_at=None).update(mail_error="", mail_failed_at=None)


def failure() -> Site | None:
    return Site.objects.exclude(mail_failed_at=None).first()


def describe(error: Exception, recipient: str) -> str:
    """For the owners and the log, without the address. Never the error's repr, which may hold the mail password."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        words = [force_str(part, errors="replace") for reply in error.recipients.values() for part in reply]
    elif isinstance(error, smtplib.SMTPResponseException):
        words = [str(error.smtp_code), force_str(error.smtp_error, errors="replace")]
    else:
        words = [f"{type(error).__name__}: {error}"]
    return " ".join(" ".join(words).replace(recipient, "…").split())

"""Handing one message to the mail server, and telling whose fault a refusal is."""

import logging
import re
import smtplib
from contextlib import suppress

from django.core.mail import EmailMessage, get_connection

from accounts import mail_health
from notices.outbox.queue import Outcome

logger = logging.getLogger(__name__)

# The extended status that opens a reply (RFC 3463), such as 5.1.1.
STATUS = re.compile(r"\s*([45]\.\d{1,3}\.\d{1,3})\b")
# The mailbox or its domain does not exist, is misspelt, has moved, takes no mail or is disabled.
NO_MAILBOX = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"}
FULL_MAILBOX = {"4.2.2", "5.2.2"}
# For servers that give no extended status, or one that says nothing.
VAGUE = {"", "5.0.0", "5.1.0", "5.5.0"}
NO_MAILBOX_IN_WORDS = re.compile(
    r"(no such|unknown|invalid) (user|mailbox|recipient)"
    r"|(user|mailbox|recipient) (unknown|not found|unavailable|does not exist)"
    r"|unroute?able address"
)
# A server that is down for a minute is no news for the owners.
QUIET_FAILURES = 2


def send(message: EmailMessage, account: int, earlier_failures: int) -> Outcome:
    connection = get_connection()
    try:
        connection.open()
        connection.send_messages([message])
    except (OSError, ValueError) as error:
        return _failed(error, message.to[0], account, earlier_failures)
    finally:
        # A mail that was accepted must not go again because the goodbye failed.
        with suppress(OSError):
            connection.close()
    mail_health.report_success()
    return Outcome.SENT


def _failed(error: Exception, recipient: str, account: int, earlier_failures: int) -> Outcome:
    code, text = _reply(error)
    reason = mail_health.describe(error, recipient)
    # Django raises ValueError for an address that cannot be written in a header, and names it: it may be the sender's.
    unwritable = not isinstance(error, OSError) and recipient in str(error)
    if unwritable or (code >= 500 and _says_no_mailbox(text)):
        logger.warning("Mail to account %s was refused, and is given up: %s", account, reason)
        return Outcome.REFUSED
    logger.warning("Mail to account %s failed, and will be tried again: %s", account, reason)
    if _status(text) not in FULL_MAILBOX and (code >= 500 or earlier_failures >= QUIET_FAILURES):
        mail_health.report_failure(reason)
    return Outcome.TRY_AGAIN


def _reply(error: Exception) -> tuple[int, str]:
    """The server's code, and its words if they can be about the recipient."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, text)] = error.recipients.values()
        return code, text.decode(errors="replace")
    if isinstance(error, smtplib.SMTPDataError) and isinstance(error.smtp_error, bytes):
        return error.smtp_code, error.smtp_error.decode(errors="replace")
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0, ""


def _status(text: str) -> str:
    return found[1] if (found := STATUS.match(text)) else ""


def _says_no_mailbox(text: str) -> bool:
    words = re.sub(r"\S*@\S*", "", text).lower()
    # Many servers wait for the recipient before they refuse the sender.
    if "sender" in words:
        return False
    return _status(text) in NO_MAILBOX or (_status(text) in VAGUE and bool(NO_MAILBOX_IN_WORDS.search(words)))

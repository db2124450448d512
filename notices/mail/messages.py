"""Each message is built for one reader, at the moment of sending: its subject, its text and its HTML."""

from collections.abc import Sequence
from email.utils import make_msgid
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.actions import reset_path
from accounts.models import AccountEvent, PasswordMail
from core.text import truncated
from notices.mail import links
from notices.models import Kind, Mailbox, Notice
from notices.rendering import NoticeRow, render_notices

MOST_ITEMS = 30
SUBJECT_LENGTH = 160


def about_notices(box: Mailbox, notices: Sequence[Notice]) -> EmailMultiAlternatives | None:
    """One message for all these notices, or none if they have nothing left to say."""
    in_order = sorted(notices, key=lambda notice: (Kind.values.index(notice.kind), notice.created_at))
    with translation.override(_language(box)), timezone.override(box.zone):
        if not (items := render_notices(box.user, in_order[:MOST_ITEMS])):
            return None
        context = {"items": items, "more": len(notices) > MOST_ITEMS}
        return _message(box, _subject(items), "notices/mail/notices", context)


def confirmation(box: Mailbox) -> EmailMultiAlternatives:
    """The mail that asks to confirm an address. It may reach a stranger, so it holds nothing that a user wrote."""
    with translation.override(_language(box)):
        # Nothing is known yet of an account that follows its browser's language.
        languages = [code for code, _name in settings.LANGUAGES if (box.user.language or box.language) in ("", code)]
        context = {"confirm_url": links.signed(links.CONFIRM, box.user), "languages": languages}
        return _message(box, _("Confirm your address to get notices from Candil"), "notices/mail/confirm", context)


def about_account(box: Mailbox, event: AccountEvent) -> EmailMultiAlternatives:
    with translation.override(_language(box)), timezone.override(box.zone):
        context = {"event": event, "event_url": links.absolute(event.get_absolute_url())}
        subject = truncated(f"[Candil] {event.summary}", SUBJECT_LENGTH)
        return _message(box, subject, "notices/mail/account", context, to=event.mail_to)


def password_link(asked: PasswordMail) -> EmailMultiAlternatives:
    context = {"username": asked.user.username, "password_reset_url": links.absolute(reset_path(asked.user))}
    with translation.override(asked.language):
        subject = render_to_string("account/email/password_reset_key_subject.txt")
        text = render_to_string("account/email/password_reset_key_message.txt", context)
    headers = {
        "Auto-Submitted": "auto-generated",
        "Message-ID": make_msgid(domain=urlsplit(settings.SITE_URL).hostname),
    }
    return EmailMultiAlternatives(_one_line(f"[Candil] {subject}"), text, to=[asked.to], headers=headers)


def _language(box: Mailbox) -> str:
    return box.user.language or box.language or settings.LANGUAGE_CODE


def _subject(items: Sequence[NoticeRow]) -> str:
    subject = truncated(f"[{items[0].campaign}] {items[0].rendered.headline}", SUBJECT_LENGTH)
    if others := len(items) - 1:
        more = ngettext("and %(count)s more notice", "and %(count)s more notices", others) % {"count": others}
        return f"{subject} ({more})"
    return subject


def _one_line(text: str) -> str:
    """Make a subject safe: a user's title must not start another header, or look like an encoded word."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split()).replace("=?", "= ?")


def _message(
    box: Mailbox, subject: str, template: str, context: dict[str, Any], to: str = ""
) -> EmailMultiAlternatives:
    to = to or box.user.email
    unsubscribe = links.signed(links.UNSUBSCRIBE, box.user, to)
    context |= {
        "subject": subject,
        "site": settings.SITE_URL,
        "unsubscribe_url": unsubscribe,
        "choices_url": links.absolute(reverse("notices:choices")),
        "notices_url": links.absolute(reverse("notices:list")),
    }
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
        "Message-ID": make_msgid(domain=urlsplit(settings.SITE_URL).hostname),
    }
    text = render_to_string(f"{template}.txt", context).strip() + "\n"
    message = EmailMultiAlternatives(_one_line(subject), text, to=[to], headers=headers)
    message.attach_alternative(render_to_string(f"{template}.html", context), "text/html")
    return message

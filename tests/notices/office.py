"""The worker, turned by hand on a clock that the test moves."""

import threading
from datetime import timedelta

from django.core import mail
from django.utils import timezone

from accounts.actions import change_email
from accounts.models import User
from notices import access, actions
from notices.loops import MailLoop, NoticesLoop
from notices.models import Topic, When
from notices.rendering import render_notices

SITE = "https://candil.example.org"


def open_mail(settings):
    settings.EMAIL_URL, settings.SITE_URL = "memorymail://", SITE


def subscribe(user, when=When.NOW):
    change_email(user, f"{user.username}@example.org")
    actions.confirm(user, "es")
    actions.save_preferences(user, dict.fromkeys(Topic.values, when) if when else {}, 8, "es")


def work(**later):
    now = timezone.now() + timedelta(**later)
    for loop in (NoticesLoop(threading.Event()), MailLoop(threading.Event())):
        loop.round(now)
        assert not loop.failing


def deliver(**later):
    """One round stores the notices. The next mails them, once the reader has had `storage.GRACE` to see them."""
    work(**later)
    work(**later | {"seconds": 40})


def told(user):
    """The headlines of their unseen notices."""
    notices = access.notices(user).filter(seen=False).order_by("kind", "source")
    return [item.rendered.headline for item in render_notices(user, notices)]


def count(user):
    return User.objects.get(pk=user.pk).unseen_notices


def mails(user):
    return [message for message in mail.outbox if message.to == [f"{user.username}@example.org"]]


def whole(message):
    return "\n".join([message.subject, message.body, message.alternatives[0].content])

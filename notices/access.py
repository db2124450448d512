"""Whose notices and whose mailbox are whose."""

from django.db.models import QuerySet

from accounts.models import User
from notices.models import Mailbox, Notice


def notices(user: User) -> QuerySet[Notice]:
    """The user's notices. `notices.rendering` decides what each may say when it is shown."""
    return Notice.objects.filter(member__user=user, member__removed_at=None, member__campaign__deleted_at=None)


def mailbox(user: User) -> Mailbox:
    box = Mailbox.objects.filter(user=user).first() or Mailbox()
    box.user = user
    return box

"""Applying, and the thread that follows. Each write takes the campaign's lock, as accepting does."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts.models import User
from campaigns.actions import TableError, lock
from campaigns.ids import new_key
from core import disk
from posts.markup.public import shown
from posts.writing.draft import Writing
from recruiting import access, limits, notifying, writing
from recruiting.actions.drafts import finish_draft
from recruiting.models import Advert, Application, Message, State
from rules.dice import Dice


def apply(user: User, advert: Advert, answers: Sequence[tuple[str, str]]) -> Application:
    """`answers` are questions with what was answered. A second click gets the application that the first one made."""
    given = [(question, answer) for question, answer in answers if answer]
    text = "\n\n".join(f"{question}\n{answer}".strip() for question, answer in given)
    html = "".join((format_html("<h3>{}</h3>", one) if one else "") + shown(answer).html for one, answer in given)
    with transaction.atomic():
        lock(advert.campaign)
        advert.refresh_from_db()
        application = access.own_application(user, advert)
        if application and application.is_pending:
            if application.messages.filter(state=State.WAITING, text=text).exists():
                return application
            raise TableError(_("You have applied already. You can add this to your application as a message."))
        if not access.can_apply(user, advert):
            raise TableError(_("This advert is not taking applications."))
        sent = Message.objects.filter(author=user, state=State.WAITING, created_at__gt=limits.a_day_ago())
        limits.APPLICATIONS.require(user, sent.count())
        application = application or Application(advert=advert, user=user)
        application.title = advert.campaign.name
        add_message(user, application, text, html, state=State.WAITING)
    return application


def send_message(user: User, application: Application, draft: Writing, dice: Dice) -> Message:
    """A second click gets the message that the first one made, with its rolls."""
    planned, key = writing.plan(draft.text), draft.key
    with transaction.atomic():
        application = reread(user, application)
        finish_draft(user, application, draft)
        if earlier := application.messages.filter(key=key).first():
            if (earlier.author_id, earlier.text) == (user.pk, draft.text):
                return earlier
            key = new_key()
        require_pending(application)
        if application.messages.count() >= limits.MESSAGES_A_THREAD:
            raise TableError(_("An application holds up to %(most)s messages.") % {"most": limits.MESSAGES_A_THREAD})
        rolls = sum(map(len, application.messages.values_list("rolls", flat=True))) + len(planned.commands)
        if rolls > limits.ROLLS_A_THREAD:
            raise TableError(_("An application holds up to %(most)s rolls.") % {"most": limits.ROLLS_A_THREAD})
        limits.MESSAGES.require(user, Message.objects.filter(author=user, created_at__gt=limits.a_day_ago()).count())
        return add_message(user, application, draft.text, planned.html, key=key, rolls=planned.roll(dice))


def require_pending(application: Application) -> None:
    if not application.is_pending:
        raise TableError(_("This application is closed, so nothing more can be written in it."))


@transaction.atomic
def withdraw(user: User, application: Application) -> None:
    application = reread(user, application)
    if application.user_id != user.pk:
        raise Http404
    if application.is_pending:
        add_message(user, application, state=State.WITHDRAWN)


def mark_read(user: User, application: Application) -> None:
    side = "unread_by_applicant" if application.user_id == user.pk else "unread_by_gm"
    with disk.ignore_if_full():
        if getattr(application, side):
            Application.objects.filter(pk=application.pk).update(**{side: False})
        if user.unseen_notices or getattr(application, side):
            notifying.mark_seen(user, application)


def reread(user: User, application: Application) -> Application:
    """Take the lock, and read the application as it is now. Raises Http404 if this user may no longer see it."""
    lock(application.advert.campaign)
    return access.application_or_404(user, application.key)


def add_message(
    author: User, application: Application, text: str = "", html: str = "", *, state: str = "", **fields: Any
) -> Message:
    """Under the lock, add to the thread and tell the other side."""
    own = author.pk == application.user_id
    if state:
        application.state, application.state_since = state, timezone.now()
    application.unread_by_gm, application.unread_by_applicant = own, not own
    # The guide saves the character without the campaign's lock.
    changed = ["title", "state", "state_since", "unread_by_gm", "unread_by_applicant"]
    application.save(update_fields=changed if application.pk else None)
    message = application.messages.create(author=author, text=text, html=html, state=state, **fields)
    if own:
        notifying.tell_gms(application)
    else:
        notifying.tell_applicant(application, author, state)
    return message

"""Unsent messages. As in a scene, a tab never overwrites words that it has not seen."""

from dataclasses import replace

from django.db import transaction

from accounts.models import User
from campaigns.ids import new_key
from posts.writing.draft import Writing
from posts.writing.merging import merged
from recruiting.models import Application, Draft


@transaction.atomic
def save_draft(user: User, application: Application, sent: Writing) -> Writing:
    """Returns the draft as it now stands. If two devices have each changed it, it holds both texts."""
    draft = Draft.objects.select_for_update().get_or_create(application=application, author=user)[0]
    both = merged(draft.writing, sent) or replace(sent, text=f"{draft.text}\n\n{sent.text}")
    if both.text != draft.text:
        # If the answer is lost, the sender must not take a merged version for its own.
        draft.revision = sent.revision if both.text == sent.text else new_key()
    draft.text, draft.key = both.text, both.key
    draft.save()
    return draft.writing


def finish_draft(user: User, application: Application, sent: Writing) -> None:
    """In the transaction that stores the message. The draft stays if another device has written on."""
    draft = Draft.objects.select_for_update().filter(application=application, author=user).first()
    if draft and (both := merged(draft.writing, sent)) and both.text == sent.text:
        draft.delete()

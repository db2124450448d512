from django.shortcuts import get_object_or_404

from accounts.models import User
from recruiting.models import Application

# Pages of the guide that may be open at once, each with its own record of what it has saved.
MOST_PAGES = 10


def lock_proposal(user: User, application: Application) -> None:
    """Inside a transaction, lock the user's own application and read it again."""
    now = get_object_or_404(Application.objects.select_for_update(), pk=application.pk, user=user)
    application.state, application.character, application.autosaves = now.state, now.character, now.autosaves


def save_proposal(
    application: Application, answers: dict[str, object], page: str = "", digests: object | None = None
) -> None:
    """After `lock_proposal`, add to the answers. A page with no `digests` has been left, and is forgotten."""
    others = [pair for pair in application.autosaves.items() if pair[0] != page][1 - MOST_PAGES :]
    application.autosaves = dict([*others, (page, digests)] if digests is not None else others)
    application.character = application.character | answers
    application.save(update_fields=["character", "autosaves"])


def discard_proposal(user: User, application: Application) -> None:
    Application.objects.filter(pk=application.pk, user=user).update(character={}, autosaves={})

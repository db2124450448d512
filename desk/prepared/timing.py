"""Publishing prepared posts at their time. Any number of workers may do it at once, and any may be killed."""

import logging
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.actions import lock
from desk.models import PreparedPost
from desk.prepared import notifying
from desk.prepared.actions import NotPublished, parse, publish_prepared
from jobs.loops import NO_DATABASE, Loop
from posts.wording import as_text
from posts.writing.plan import Parsed
from rules.dice import Dice, SystemDice

logger = logging.getLogger(__name__)


class PreparedLoop(Loop):
    name = "prepared"

    def round(self, now: datetime) -> None:
        for pk in list(_due(now).values_list("pk", flat=True)):
            if self.stopping.is_set():
                return
            with self.isolated(f"prepared post {pk}"):
                publish_if_due(pk, now, SystemDice())


def _due(now: datetime) -> QuerySet[PreparedPost]:
    """A pause holds them back until it is lifted."""
    due = PreparedPost.objects.filter(publish_at__lte=now, campaign__paused_at=None, campaign__deleted_at=None)
    return due.select_related("author__campaign", "author__user")


def publish_if_due(pk: int, now: datetime, dice: Dice) -> None:
    if not (seen := _due(now).filter(pk=pk).first()):
        return
    parsed = parse(Viewer.of(seen.author), seen.text)
    with transaction.atomic():
        lock(seen.author.campaign)
        # Asked again under the lock: another worker, or a GM, may have got here first.
        if not (prepared := _due(now).filter(pk=pk, text=seen.text).first()):
            return
        author = prepared.author
        with translation.override(
            (author.user and author.user.language) or author.campaign.language or settings.LANGUAGE_CODE
        ):
            failure = _attempt(prepared, parsed, dice)
        if failure:
            PreparedPost.objects.filter(pk=pk).update(publish_at=None, failure=failure)
            notifying.tell_gms(prepared, now)


def _attempt(prepared: PreparedPost, parsed: Parsed, dice: Dice) -> str:
    """Returns why it was not published, or nothing."""
    viewer = Viewer.of(prepared.author)
    if not (viewer.is_gm and viewer.user.is_active):
        return _("Whoever prepared it no longer runs the campaign.")
    try:
        publish_prepared(viewer, prepared.key, dice=dice, parsed=parsed)
    except NotPublished as refused:
        return " ".join(f"{reason.place} {as_text(reason.message)}".strip() for reason in refused.reasons)
    except NO_DATABASE:
        raise
    except Exception:  # trying for ever would leave the GM believing that it had gone out
        logger.exception("The prepared post %s could not be published.", prepared.pk)
        return _("The site failed while publishing it. Its owner will find the cause in the log.")
    return ""

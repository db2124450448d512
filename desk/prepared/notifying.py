"""Telling the GMs of a prepared post that could not go out at its time."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from campaigns.access import Viewer
from desk import access
from desk.models import PreparedPost
from notices import storage
from notices.models import Kind, Notice
from notices.rendering import RenderedNotice


def tell_gms(prepared: PreparedPost, now: datetime) -> None:
    gms = prepared.campaign.members.gms()
    storage.tell(gms, Kind.NOT_PUBLISHED, prepared.pk, now)


def forget(instance: PreparedPost, **sent: Any) -> None:
    Notice.objects.filter(kind=Kind.NOT_PUBLISHED, source=instance.pk).delete()


def render_notice(viewer: Viewer, source: int) -> RenderedNotice | None:
    prepared = access.prepared_posts(viewer).filter(pk=source).exclude(failure="").first()
    if prepared is None:
        return None
    headline = _("“%(name)s” could not be published, and is still a draft") % {"name": prepared}
    return RenderedNotice(headline, prepared.get_absolute_url(), [prepared.failure])

"""Telling each side of an application. A GM gets a notice. An applicant has no seat, and is told as an account is."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import history
from accounts.models import AccountEvent, User
from campaigns.access import Viewer
from notices import storage
from notices.models import Kind, Notice
from notices.rendering import RenderedNotice
from recruiting import access
from recruiting.models import Application, State

_EVENTS: dict[str, AccountEvent.Kind] = {
    "": history.Kind.APPLICATION_MESSAGE,
    State.ACCEPTED: history.Kind.APPLICATION_ACCEPTED,
    State.WAITLISTED: history.Kind.APPLICATION_WAITLISTED,
    State.DECLINED: history.Kind.APPLICATION_DECLINED,
}


def tell_gms(application: Application) -> None:
    now, gms = timezone.now(), access.gms_of(application.advert.campaign)
    storage.tell(gms, Kind.APPLICATION, application.pk, now)


def tell_applicant(application: Application, by: User, state: str) -> None:
    """Only the latest news of an application is kept, and a run of messages is told once."""
    earlier = _events(application)
    if not state and earlier.filter(kind=_EVENTS[""], seen=False).exists():
        return
    earlier.delete()
    path = application.get_absolute_url()
    history.record(application.user, _EVENTS[state], by=by, detail=application.title, path=path)


def mark_seen(user: User, application: Application) -> None:
    if application.user_id == user.pk:
        _events(application).update(seen=True)
    else:
        _notices(application).filter(member__user=user).update(seen=True, mail_due=None)
    storage.recount(User.objects.filter(pk=user.pk))
    user.refresh_from_db(fields=["unseen_notices"])


def forget(instance: Application, **sent: Any) -> None:
    _notices(instance).delete()


def render_notice(viewer: Viewer, source: int) -> RenderedNotice | None:
    application = access.applications_to(viewer).filter(pk=source).first()
    if application is None:
        return None
    last = application.messages.filter(author=application.user).values_list("state", flat=True).last()
    headlines: dict[str | None, str] = {
        State.WAITING: _("%(name)s asks for a seat"),
        State.WITHDRAWN: _("%(name)s has withdrawn their application"),
    }
    headline = headlines.get(last, _("%(name)s has written about their application"))
    return RenderedNotice(headline % {"name": application.user}, application.get_absolute_url())


def _events(application: Application) -> QuerySet[AccountEvent]:
    return AccountEvent.objects.filter(user=application.user_id, path=application.get_absolute_url())


def _notices(application: Application) -> QuerySet[Notice]:
    return Notice.objects.filter(kind=Kind.APPLICATION, source=application.pk)

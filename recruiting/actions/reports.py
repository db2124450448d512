from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from accounts import history
from accounts.models import User
from campaigns.ids import new_token
from core.text import truncated
from posts.actions.edit import take_down_post
from recruiting import access, limits
from recruiting.evidence import Evidence
from recruiting.models import Advert, Message, Profile, Report

KEPT_FOR = timedelta(days=90)


@transaction.atomic
def make_report(user: User, evidence: Evidence, reason: str) -> None:
    if user.reports.filter(**evidence.subject, text=evidence.text, reason=reason, outcome="").exists():
        return
    limits.REPORTS.require(user, user.reports.filter(created_at__gt=limits.a_day_ago()).count())
    copies = []
    for name in evidence.pictures.values():
        with suppress(FileNotFoundError), default_storage.open(name) as picture:
            copies.append(default_storage.save(f"reports/{new_token()}.webp", picture))
    user.reports.create(**evidence.subject, author=evidence.author, text=evidence.text, pictures=copies, reason=reason)
    for owner in User.objects.filter(is_superuser=True, is_active=True):
        if not history.unseen(owner).filter(kind=history.Kind.REPORT_MADE).exists():
            history.record(owner, history.Kind.REPORT_MADE, path=reverse("recruiting:reports"))


def dismiss(owner: User, key: str) -> None:
    _settle(access.reports(owner).filter(key=key), Report.Outcome.DISMISSED)


@transaction.atomic
def take_down(owner: User, key: str) -> None:
    """It settles every report of the same thing, and tells its author."""
    report = get_object_or_404(access.reports(owner), key=key)
    subject = {name: getattr(report, f"{name}_id") for name in ("post", "advert", "message", "profile")}
    if report.outcome:
        return
    _settle(Report.objects.filter(**subject), Report.Outcome.TAKEN_DOWN)
    if report.post:
        take_down_post(report.post)
    elif report.advert_id:
        Advert.objects.filter(pk=report.advert_id).update(taken_down=True, published=False)
    elif report.message:
        for picture in access.pictures_in(report.message):
            picture.delete()
        Message.objects.filter(pk=report.message.pk).update(taken_down=True, text="", html="")
    else:
        Profile.objects.filter(pk=report.profile_id).update(about="")
    if report.author:
        # A post's words stay out of it, because this becomes the subject of a mail.
        public = truncated(report.text.partition("\n")[0], 80) if report.advert_id or report.profile_id else ""
        when = timezone.localdate((report.post or report.message or report).created_at)
        history.record(report.author, history.Kind.TAKEN_DOWN, by=owner, detail=public or f"{report}, {when}")


def allow_advert(owner: User, key: str) -> None:
    """Its GM may then publish it again."""
    report = get_object_or_404(access.reports(owner), key=key)
    if report.advert_id:
        Advert.objects.filter(pk=report.advert_id).update(taken_down=False)


def delete_old(now: datetime) -> None:
    """The report of an advert that is still down stays, since the owner allows it again from there."""
    Report.objects.filter(settled_at__lt=now - KEPT_FOR).exclude(advert__taken_down=True).delete()


def delete_pictures(instance: Report, **sent: Any) -> None:
    def delete() -> None:
        for name in instance.pictures:
            default_storage.delete(name)

    transaction.on_commit(delete)


def _settle(reports: QuerySet[Report], outcome: Report.Outcome) -> None:
    reports.filter(outcome="").update(outcome=outcome, settled_at=timezone.now())

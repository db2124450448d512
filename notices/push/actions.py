from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import AccountEvent, User
from jobs.models import Job
from notices import storage
from notices.models import Notice
from notices.push import access
from notices.push.models import Device, Preferences, Push

MOST_DEVICES = 20


@transaction.atomic
def subscribe(user: User, session: SessionBase, subscription: Mapping[str, str], name: str, language: str) -> Device:
    """Make this browser one of the user's devices. It stops being anyone else's."""
    endpoint = subscription["endpoint"]
    Device.objects.filter(endpoint=endpoint).exclude(user=user).delete()
    access.this_device(user, session).exclude(endpoint=endpoint).delete()
    fields = {**subscription, "user": user, "name": name, "language": language}
    device = Device.objects.update_or_create(endpoint=endpoint, defaults=fields)[0]
    oldest = list(access.devices(user).reverse().values_list("pk", flat=True)[MOST_DEVICES:])
    Device.objects.filter(pk__in=oldest).delete()
    session[access.SESSION_KEY] = device.key
    return device


def remove(user: User, key: str) -> None:
    access.devices(user).filter(key=key).delete()


@transaction.atomic
def save_preferences(user: User, muted: Collection[str], quiet_from: int | None, quiet_to: int | None) -> None:
    chosen = {"muted": sorted(muted), "quiet_from": quiet_from, "quiet_to": quiet_to}
    Preferences.objects.update_or_create(user=user, defaults=chosen)
    # What the earlier quiet hours held back is looked at again.
    now = timezone.now()
    Push.objects.filter(device__user=user, due__gt=now + storage.GRACE).update(due=now)


def forget_this_device(request: HttpRequest, user: User | None, **sent: Any) -> None:
    if user and user.pk:
        access.this_device(user, request.session).delete()


def forget_other_devices(request: HttpRequest, user: User, **sent: Any) -> None:
    """A new password signs the other browsers out, and one of them may be a lost phone."""
    access.devices(user).exclude(pk__in=access.this_device(user, request.session)).delete()


def queue_notices(notices: Sequence[Notice], users: Mapping[int, int], now: datetime, **sent: Any) -> None:
    devices = list(Device.objects.filter(user__in=users.values()).values_list("pk", "user"))
    Push.objects.bulk_create(
        Push(device_id=device, notice=notice, due=storage.earliest(notice, now))
        for notice in notices
        for device, user in devices
        if user == users[notice.member_id] and not notice.seen
    )


def queue_account_event(instance: AccountEvent, created: bool, **sent: Any) -> None:
    if created and not instance.seen:
        devices = Device.objects.filter(user=instance.user_id)
        Push.objects.bulk_create(Push(device=device, event=instance, due=instance.created_at) for device in devices)


def queue_job(job: Job, now: datetime, **sent: Any) -> None:
    """It waits a moment, since whoever is watching the job's page needs no push."""
    devices = Device.objects.filter(user=job.user_id)
    Push.objects.bulk_create(Push(device=device, job=job, due=now + storage.GRACE) for device in devices)

"""Sending the pushes that are due."""

import json
from collections import defaultdict
from dataclasses import asdict
from datetime import datetime

from django.db.models import Q
from django.utils import timezone, translation

from core.signing import secret_digest
from notices.outbox import hosts, queue, sending
from notices.outbox.lanes import LanesLoop
from notices.outbox.queue import Outcome
from notices.outbox.sending import Problem, Reply
from notices.push import access, keys, messages
from notices.push.messages import Message
from notices.push.models import Device, Push


class PushLoop(LanesLoop):
    name = "push"

    def due(self, now: datetime) -> list[tuple[str | None, int]]:
        waiting = Q(testing=True) | Q(pk__in=Push.objects.filter(due__lte=now).values("device"))
        devices = Device.objects.filter(queue.free(now), waiting).order_by("failures", "pk")
        return [(hosts.entry_for(endpoint, hosts.PUSH), pk) for pk, endpoint in devices.values_list("pk", "endpoint")]

    def deliver(self, pk: int, now: datetime) -> None:
        row = Device.objects.filter(pk=pk)
        if not queue.claim(row, now) or not (device := row.select_related("user").first()):
            return
        user = device.user
        with translation.override(user.language or device.language), timezone.override(user.time_zone or None):
            if _send_test(device, now) != Outcome.TRY_AGAIN and _send_due(device, now) != Outcome.TRY_AGAIN:
                row.update(quiet_until=None)


def _send_test(device: Device, now: datetime) -> Outcome:
    if not device.testing:
        return Outcome.NOTHING_TO_SAY
    outcome = _send(device, messages.test(), now)
    Device.objects.filter(pk=device.pk).update(testing=False)
    return outcome


def _send_due(device: Device, now: datetime) -> Outcome:
    chosen, pushes = access.preferences(device.user), Push.objects.filter(device=device.pk)
    pushes.filter(Q(due__lt=now - queue.GIVE_UP_AFTER) | Q(device__user__is_active=False)).delete()
    if morning := chosen.quiet_ends(now):
        pushes.filter(due__lt=morning).update(due=morning)
    subjects = defaultdict(list)
    for push in pushes.select_related("notice__scene__campaign", "event__user", "event__by", "job").order_by("due"):
        subjects[messages.subject_of(push)].append(push)
    for together in subjects.values():
        # Those of a scene that are not due yet go with one that is, since its message covers them.
        if together[0].due > now:
            continue
        message = messages.about(device.user, chosen, together)
        if message and _send(device, message, now) == Outcome.TRY_AGAIN:
            return Outcome.TRY_AGAIN
        pushes.filter(pk__in=[push.pk for push in together]).delete()
    return Outcome.SENT


def _send(device: Device, message: Message, now: datetime) -> Outcome:
    row, reply = Device.objects.filter(pk=device.pk), _post(device, message, now)
    if reply.problem == Problem.GONE:
        row.delete()
        # Nothing more may be sent in this round.
        return Outcome.TRY_AGAIN
    sending.record(row, device.failures, reply, now)
    return reply.outcome


def _post(device: Device, message: Message, now: datetime) -> Reply:
    # It loads a whole HTTP client that Candil does not use, which only a worker with a push to send should pay for.
    from pywebpush import WebPusher

    if not hosts.entry_for(device.endpoint, hosts.PUSH):
        return Reply(Problem.NOT_ALLOWED)
    pusher = WebPusher({"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}})
    body = pusher.encode(json.dumps(asdict(message), ensure_ascii=False).encode())["body"]
    headers = {
        "Authorization": keys.authorization(device.endpoint, now),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(queue.GIVE_UP_AFTER.total_seconds())),
        "Urgency": "high" if message.urgent else "normal",
        # The service replaces an undelivered message of the same topic. It can read this, so it learns no address.
        "Topic": secret_digest("push topic", f"{device.key} {message.tag}")[:32],
    }
    reply = sending.post(hosts.PUSH, device.endpoint, body, headers, now)
    # Apple has been known to refuse topics that the RFC allows. The service worker replaces the earlier push anyway.
    if reply.data.get("reason") == "BadWebPushTopic":
        del headers["Topic"]
        return sending.post(hosts.PUSH, device.endpoint, body, headers, now)
    return reply

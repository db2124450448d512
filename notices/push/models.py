from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import AccountEvent
from campaigns.ids import KEY_LENGTH, new_key
from jobs.models import Job
from notices.models import Notice
from notices.outbox.sending import WebDestination

# The topics of the notices that belong to no table, beside those of `Topic`.
ACCOUNT, JOBS = "account", "jobs"


class SigningKey(models.Model):
    """The site's one key for push services. Every device is tied to it, so it is kept with them, and so backed up."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "signing key"


class Device(WebDestination):
    """A browser's subscription. Whoever has its endpoint and keys can push to it, so no page shows them."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    endpoint = models.TextField(unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    # Such as "Firefox, Android".
    name = models.CharField(max_length=40, blank=True)
    # The browser's language, for an account that has chosen none.
    language = models.CharField(max_length=8)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Push(models.Model):
    """A notice that has yet to go to one device. It is worded as it goes."""

    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes")
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="+")
    event = models.ForeignKey(AccountEvent, models.CASCADE, null=True, related_name="+")
    job = models.ForeignKey(Job, models.CASCADE, null=True, related_name="+")
    due = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.notice or self.event or self.job} for {self.device}"


class Preferences(models.Model):
    """What someone wants pushed, on all their devices."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    # The topics that are switched off.
    muted = models.JSONField(default=list)
    # Hours of the day, in the user's time zone. Both are set, or neither.
    quiet_from = models.PositiveSmallIntegerField(null=True)
    quiet_to = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return str(self.user)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.user.time_zone or settings.TIME_ZONE)

    def quiet_ends(self, now: datetime) -> datetime | None:
        """When the quiet hours end, or None outside them."""
        if self.quiet_from is None or self.quiet_to is None:
            return None
        local = now.astimezone(self.zone)
        if (local.hour - self.quiet_from) % 24 >= (self.quiet_to - self.quiet_from) % 24:
            return None
        day = local.date() + timedelta(days=local.hour >= self.quiet_to)
        return datetime.combine(day, time(self.quiet_to), self.zone)

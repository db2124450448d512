from django.conf import settings
from django.db import models

from campaigns.models import Campaign, Member, Role
from notices.outbox import hosts
from notices.outbox.sending import WebDestination
from posts.models import Scene


class Service(models.TextChoices):
    DISCORD = hosts.DISCORD, "Discord"
    SLACK = hosts.SLACK, "Slack"
    TELEGRAM = hosts.TELEGRAM, "Telegram"


class Chat(WebDestination):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    service = models.CharField(max_length=10, choices=Service.choices)
    # Whoever has this can write in the chat, so no page shows it, not even to the GM who gave it.
    address = models.TextField()
    # For Telegram: the chat's id or @name, and after a slash the topic, if there is one.
    room = models.CharField(max_length=60, blank=True)
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")

    posts = models.BooleanField(default=True)
    excerpts = models.BooleanField(default=False)
    moves = models.BooleanField(default=True)
    deadlines = models.BooleanField(default=True)
    # Those of the GM who saved it. The origin serves for links on a site that has not been told its own address.
    language = models.CharField(max_length=8)
    time_zone = models.CharField(max_length=64)
    origin = models.TextField()

    # How far into the campaign's sequence everything has been announced, and when to look further.
    sequence = models.BigIntegerField(default=0)
    wake_at = models.DateTimeField(null=True)
    # The service's own words about the problem.
    said = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"{self.service} for {self.campaign_id}"

    @property
    def is_orphaned(self) -> bool:
        """Its GM has gone, and may have been the chat's only reader."""
        return self.by.role != Role.GM or self.by.removed_at is not None

    @property
    def site(self) -> str:
        return str(settings.SITE_URL or self.origin)


class Announced(models.Model):
    """What a chat has been told of one scene."""

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="announced")
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")
    sequence = models.BigIntegerField(default=0)
    # The `mark` of each move and reminder.
    marks = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["chat", "scene"], name="announced_once_per_scene")]

    def __str__(self) -> str:
        return f"{self.scene_id} to {self.sequence}"


class DiscordId(models.Model):
    """Whom to mention on Discord when it is this user's move, in any of their campaigns."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    number = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.number

import hashlib
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Member
from core.signing import secret_digest
from notices.outbox.queue import Destination
from posts.models import Scene


class Kind(models.TextChoices):
    """The kinds of notice, in the order in which a mail lists them. The comments say what `Notice.source` is."""

    PAUSE = "pause"  # the second in which it began
    REMINDER = "reminder"  # a scene
    MOVE = "move"  # a scene
    STOOD_IN = "stood_in"  # the post that holds a move made for them
    MENTION = "mention"  # a post
    SECRET = "secret"  # a post
    REVEAL = "reveal"  # the post that holds the reveal's card
    ADDITION = "addition"  # the post that was edited
    SECRET_PAGE = "secret_page"  # a page
    NOT_PUBLISHED = "not_published"  # a prepared post
    CHARACTER_WAITING = "character_waiting"  # a character
    CHARACTER_ANSWERED = "character_answered"
    CHARACTER_LEFT = "character_left"
    CHARACTER_HANDED = "character_handed"
    APPLICATION = "application"  # an application for a seat
    ABSENCE = "absence"  # the member who is away
    REQUEST_WAITING = "request_waiting"  # a request to spend experience
    REQUEST_ANSWERED = "request_answered"
    CHAT_FAILING = "chat_failing"  # the campaign
    PAGE = "page"  # a page
    POSTS = "posts"  # a scene


# Notices of these kinds last as long as their cause does. The rest are deleted after a while.
ONGOING = (Kind.PAUSE, Kind.REMINDER, Kind.MOVE, Kind.CHARACTER_WAITING, Kind.REQUEST_WAITING, Kind.ABSENCE)
# Notices of these kinds count as seen once their post or page is opened.
OF_PAGES = (Kind.PAGE, Kind.SECRET_PAGE)
UNTIL_OPENED = (Kind.ADDITION, *OF_PAGES)


class Topic(models.TextChoices):
    """A group of kinds, for which a user chooses when to get mail, and whether to get pushes."""

    MOVES = "moves", _("It is your move, or time is running out")
    MENTIONS = "mentions", _("Someone mentions you")
    SECRETS = "secrets", _("There is a secret for you")
    POSTS = "posts", _("There are new posts")
    TABLE = "table", _("Characters, experience, absences and pauses")


TOPICS = dict.fromkeys(Kind, Topic.TABLE) | {
    Kind.REMINDER: Topic.MOVES,
    Kind.MOVE: Topic.MOVES,
    Kind.STOOD_IN: Topic.MOVES,
    Kind.NOT_PUBLISHED: Topic.MOVES,
    Kind.MENTION: Topic.MENTIONS,
    Kind.SECRET: Topic.SECRETS,
    Kind.REVEAL: Topic.SECRETS,
    Kind.ADDITION: Topic.SECRETS,
    Kind.SECRET_PAGE: Topic.SECRETS,
    Kind.PAGE: Topic.POSTS,
    Kind.POSTS: Topic.POSTS,
}


class When(models.TextChoices):
    NOW = "now", _("At once")
    DAILY = "daily", _("Daily digest")
    NEVER = "never", _("No mail")


class Cursor(models.Model):
    """How far into a campaign's sequence the worker has collected notices."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    sequence = models.BigIntegerField(default=0)
    # An optimistic lock: of two workers that read the same value, only the one that raises it stores its notices.
    turn = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.campaign_id} at {self.sequence}"


class Notice(models.Model):
    """A pointer to something new. Its text is made when it is shown or mailed, with the reader's rights by then."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind.choices)
    source = models.BigIntegerField()
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    # Reading the scene this far is as good as seeing the notice.
    sequence = models.BigIntegerField(null=True)
    # For new posts, the sequence of the first of them; for a move, the id of the latest wait.
    mark = models.BigIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    seen = models.BooleanField(default=False)
    # When to mail it. The notices with a date here are the outbox.
    mail_due = models.DateTimeField(null=True, db_index=True)
    mailed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "kind", "source"], name="one_notice_per_source")]
        indexes = [
            models.Index(fields=["member"], condition=models.Q(seen=False), name="unseen_notices"),
            models.Index(fields=["kind"], name="notices_by_kind"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.source}"

    @property
    def stamp(self) -> str:
        """Identifies the notice in a form, until it is renewed. Its id would reveal how many others there are."""
        return secret_digest("notice", f"{self.pk} {self.created_at.timestamp()}")[:10]


class Mailbox(Destination):
    """The mail that someone wants, and how sending it is going."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="mailbox")
    # A `When` for each `Topic` whose default the user has changed.
    choices = models.JSONField(default=dict)
    digest_hour = models.PositiveSmallIntegerField(default=8)
    stopped = models.BooleanField(default=False)
    # The language of the user's browser, for an account that has chosen none.
    language = models.CharField(max_length=8, blank=True)
    # The last address that was asked to confirm, and the last that did.
    asked = models.EmailField(blank=True)
    confirmed = models.EmailField(blank=True)
    # Mails in a row that the server has refused for good.
    refusals = models.PositiveIntegerField(default=0)

    MOST_REFUSALS = 3

    def __str__(self) -> str:
        return str(self.user)

    @property
    def is_confirmed(self) -> bool:
        return bool(self.confirmed) and self.confirmed == self.user.email

    @property
    def is_open(self) -> bool:
        return self.user.is_active and self.is_confirmed and not self.stopped and self.refusals < self.MOST_REFUSALS

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.user.time_zone or settings.TIME_ZONE)

    def when(self, topic: Topic) -> When:
        return When(self.choices.get(topic, When.DAILY if topic == Topic.POSTS else When.NOW))

    def next_digest(self, now: datetime) -> datetime:
        today = datetime.combine(now.astimezone(self.zone).date(), time(self.digest_hour), self.zone)
        return today if today > now else today + timedelta(days=1)


class Address(models.Model):
    """An address that was asked to confirm, which may be a stranger's. Only its digest is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    asked_at = models.DateTimeField(null=True)
    # The address's owner has unsubscribed, so no account may ask it to confirm.
    blocked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.digest

    @staticmethod
    def digest_of(email: str) -> str:
        return hashlib.sha256(email.lower().encode()).hexdigest()

from datetime import date

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from campaigns.ids import KEY_LENGTH, new_key
from campaigns.models import MAX_NAME, Campaign
from posts.models import Post
from posts.writing.draft import Writing
from recruiting import limits


class Pace(models.TextChoices):
    QUICK = "quick", _("Several posts a day")
    DAILY = "daily", _("A post a day")
    STEADY = "steady", _("A few posts a week")
    WEEKLY = "weekly", _("A post a week")


def today() -> date:
    """In the site's time zone, so that an advert closes at the same moment for everyone."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


class Advert(models.Model):
    """A campaign's call for players. Its key is its own, so that its address tells nothing of a private campaign."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="advert")
    # Whoever saved it last, and answers for it if it is reported.
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(max_length=limits.ADVERT_LENGTH)
    # The seats that are still free. Each acceptance takes one.
    seats = models.PositiveSmallIntegerField(default=1)
    pace = models.CharField(max_length=10, choices=Pace.choices, default=Pace.STEADY)
    content_notes = models.TextField(max_length=limits.NOTES_LENGTH, blank=True)
    closes_on = models.DateField(null=True)
    # One to a line.
    questions = models.TextField(blank=True)
    takes_characters = models.BooleanField(default=True)
    published = models.BooleanField(default=False)
    listed = models.BooleanField(default=True)
    # When it last began to take applications.
    opened_at = models.DateTimeField(default=timezone.now)
    # By an owner of the site. Only an owner can undo it.
    taken_down = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.campaign.name

    def get_absolute_url(self) -> str:
        return reverse("recruiting:advert", args=[self.key])

    @property
    def cover_url(self) -> str:
        return reverse("recruiting:cover", args=[self.key, self.campaign.cover_stem]) if self.campaign.cover else ""

    @property
    def is_shown(self) -> bool:
        return self.published and not self.taken_down

    @property
    def is_open(self) -> bool:
        return self.is_shown and self.seats > 0 and (self.closes_on is None or self.closes_on >= today())


class State(models.TextChoices):
    WAITING = "waiting", pgettext_lazy("application", "Waiting for an answer")
    WAITLISTED = "waitlisted", pgettext_lazy("application", "On the waiting list")
    ACCEPTED = "accepted", pgettext_lazy("application", "Accepted")
    DECLINED = "declined", pgettext_lazy("application", "Declined")
    WITHDRAWN = "withdrawn", pgettext_lazy("application", "Withdrawn")


PENDING = (State.WAITING, State.WAITLISTED)


class Application(models.Model):
    """An applicant has no seat, so nothing of theirs is in the campaign until they are accepted."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    advert = models.ForeignKey(Advert, models.CASCADE, related_name="applications", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="applications")
    # The campaign's name when they applied. Once its advert is gone, what it is called is none of their business.
    title = models.CharField(max_length=MAX_NAME)
    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING)
    state_since = models.DateTimeField(default=timezone.now)
    unread_by_gm = models.BooleanField(default=True)
    unread_by_applicant = models.BooleanField(default=False)
    # The guide's answers, and for each open page of the guide the digests of what it has saved.
    character = models.JSONField(default=dict)
    autosaves = models.JSONField(default=dict)

    class Meta:
        ordering = ["state_since", "pk"]
        constraints = [models.UniqueConstraint(fields=["advert", "user"], name="one_application_per_advert")]

    def __str__(self) -> str:
        return f"{self.user}: {self.title}"

    def get_absolute_url(self) -> str:
        return reverse("recruiting:application", args=[self.key])

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING


class Message(models.Model):
    """A post in an application's thread. The answers to the GM's questions are the first."""

    # The composer's one-use key.
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    application = models.ForeignKey(Application, models.CASCADE, related_name="messages", db_index=False)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(blank=True)
    # It has a placeholder for each roll, whose result is kept by its slot.
    html = models.TextField(blank=True)
    rolls = models.JSONField(default=dict)
    # The state that it put the application in, if any.
    state = models.CharField(max_length=10, choices=State.choices, blank=True)
    taken_down = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["application", "key"], name="one_message_per_key")]

    def __str__(self) -> str:
        return self.key

    @property
    def name(self) -> str:
        return self.author.username if self.author else gettext("Former member")


class Draft(models.Model):
    """What one side is writing in a thread. Nobody else reads it."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="drafts", db_index=False)
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    # The key that its message will have, the same on every device.
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    revision = models.CharField(max_length=KEY_LENGTH, default=new_key)
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["application", "author"], name="one_draft_per_thread")]

    def __str__(self) -> str:
        return self.key

    @property
    def writing(self) -> Writing:
        return Writing(self.text, voice="", key=self.key, revision=self.revision)


class Picture(models.Model):
    """An upload. The other side of the thread sees it once its uploader has shown it in a message."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    application = models.ForeignKey(Application, models.CASCADE, related_name="pictures")
    uploader = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    file = models.FileField(upload_to="applications")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("recruiting:picture", args=[self.application.key, self.key])


class Profile(models.Model):
    """What someone chooses to show. With no row, that is only their name."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="profile")
    about = models.TextField(max_length=limits.ABOUT_LENGTH, blank=True)
    pace = models.CharField(max_length=10, choices=Pace.choices, blank=True)
    shows_time_zone = models.BooleanField(default=False)
    shows_games = models.BooleanField(default=False)
    public = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.user)


class Block(models.Model):
    by = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "blocked"], name="one_block_per_pair")]

    def __str__(self) -> str:
        return f"{self.by} blocks {self.blocked}"


class Report(models.Model):
    """A copy of something as its reporter saw it. The owner reads the copy, and never the place that it came from."""

    class Outcome(models.TextChoices):
        DISMISSED = "dismissed", pgettext_lazy("report", "Dismissed")
        TAKEN_DOWN = "taken_down", pgettext_lazy("report", "Taken down")

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key, editable=False)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports")
    reason = models.TextField()
    # Exactly one of these four is set.
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")
    advert = models.ForeignKey(Advert, models.CASCADE, null=True, related_name="+")
    message = models.ForeignKey(Message, models.CASCADE, null=True, related_name="+")
    profile = models.ForeignKey(Profile, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    # The names of its own copies of the pictures.
    pictures = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome.choices, blank=True)
    settled_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        if self.post_id:
            return gettext("A post")
        if self.advert_id:
            return gettext("An advert")
        return gettext("A message in an application") if self.message_id else gettext("A profile")

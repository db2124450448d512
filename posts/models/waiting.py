from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.models import Audience, Campaign, Member
from characters.models import Character, Offer
from posts.models.posts import Post
from posts.models.scenes import Scene

MAX_ORDER = 500
MAX_PACE = 30 * 24  # hours


class Reason(models.TextChoices):
    TURN = "turn", _("to act this round")
    REQUEST = "request", _("to answer a request")
    NAMED = "named", _("to post next")
    # Only the GM is awaited for this reason.
    MOVED = "moved", _("the players have moved")

    def worded(self, *, for_gm: bool, in_a_fight: bool) -> StrOrPromise:
        if self is Reason.REQUEST and for_gm:
            return _("to settle what a card has waiting")
        return _("to end the round") if self is Reason.MOVED and in_a_fight else self.label


class Awaited(models.Model):
    """One thing that a scene waits for. Not game state: `posts.waiting.updating` works these out under the lock."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="awaited")
    # None when the scene waits for the GM.
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    reason = models.CharField(max_length=10, choices=Reason.choices)
    # The cause of the wait: a round, a request, or the post that named the character.
    round = models.PositiveIntegerField(default=0)
    offer = models.ForeignKey(Offer, models.CASCADE, null=True, related_name="+")
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")
    # Who may know of it.
    audience = models.ForeignKey(Audience, models.RESTRICT, null=True, related_name="+", db_index=False)
    since = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True)
    reminded = models.BooleanField(default=False)
    # A void brought it back, so an absent player's standing order must not run again at once.
    restored = models.BooleanField(default=False)
    # When the worker should next look at it.
    wake_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        ordering = ["since", "pk"]

    def __str__(self) -> str:
        return f"{self.scene}: {self.character or 'GM'}, {self.reason}"


class Pace(models.Model):
    """How long a campaign waits for a move. With no row, it waits for ever."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="pace")
    hours = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.campaign}: {self.hours} h"


class StandingOrder(models.Model):
    """What a character does in a fight when her player does not come. It lapses if she changes hands."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="standing_order")
    by = models.ForeignKey(Member, models.CASCADE, related_name="+")
    tag = models.CharField(max_length=MAX_ORDER)

    def __str__(self) -> str:
        return self.tag

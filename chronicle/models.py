from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.models import Audience, Campaign, Member
from posts.models import Passage, Picture, Post

MAX_TITLE = 150
MAX_BOOKMARK_NOTE = 200


class Page(models.Model):
    """Something that the GM keeps beside the story: lore, a house rule, a handout."""

    class Kind(models.TextChoices):
        LORE = "lore", _("Lore")
        RULES = "rules", _("Table rules")
        HANDOUT = "handout", _("Handouts")
        CLUE = "clue", _("Clues")

    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages", db_index=False)
    title = models.CharField(max_length=MAX_TITLE)
    # One on each line. The tags that were written before it was renamed still find it.
    former_titles = models.TextField(blank=True, default="")
    kind = models.CharField(max_length=10, choices=Kind.choices, default=Kind.LORE)
    position = models.IntegerField(default=0)
    audience = models.ForeignKey(Audience, models.RESTRICT, null=True, related_name="+", db_index=False)

    text = models.TextField(blank=True)
    # The key of the character whom each name in its private passages stood for when it was saved.
    names = models.JSONField(default=dict)
    # The same for every reader: passages are placeholders.
    html = models.TextField(blank=True)
    plain = models.TextField(blank=True)
    pictures = models.ManyToManyField(Picture, related_name="pages")
    pdf = models.FileField(upload_to="handouts", blank=True)

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_page_per_key")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("chronicle:page", args=[self.campaign.key, self.key])


class PagePassage(models.Model):
    """A secret part of a page."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="passages")
    slot = models.CharField(max_length=10)
    kind = models.CharField(max_length=10, choices=Passage.Kind.choices)
    argument = models.TextField(blank=True)
    audience = models.ForeignKey(Audience, models.RESTRICT, related_name="+", db_index=False)
    html = models.TextField(blank=True)
    plain = models.TextField(blank=True)
    inline = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.page} {self.slot}"


class PageVersion(models.Model):
    """A page's text before an edit. Only the GM reads these."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="versions")
    text = models.TextField()
    replaced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.page} until {self.replaced_at}"


class UnreadPage(models.Model):
    """Marks a page that is new to this member, or has a new secret for them. Deleted when they open the page."""

    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    member = models.ForeignKey(Member, models.CASCADE, related_name="unread_pages", db_index=False)
    page = models.ForeignKey(Page, models.CASCADE, related_name="+")
    sequence = models.BigIntegerField()
    # The member reads something in the page that not everyone does.
    secret = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["member", "page"], name="one_mark_per_page")]

    def __str__(self) -> str:
        return f"{self.page} for {self.member}"


class Bookmark(models.Model):
    """Only its member sees it, and not even a GM who reads as that member."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="bookmarks", db_index=False)
    post = models.ForeignKey(Post, models.CASCADE, related_name="bookmarks")
    note = models.CharField(max_length=MAX_BOOKMARK_NOTE, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "post"], name="one_bookmark_per_post")]

    def __str__(self) -> str:
        return f"{self.member} at {self.post}"

from django.db import models
from django.urls import reverse

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.models import Campaign, Member
from posts.models import Map, Scene, Voice

MAX_NAME = 150


class PlannedScene(models.Model):
    """A scene that the first of its prepared posts will open. Until then there is no Scene to keep from players."""

    class Who(models.TextChoices):
        PARTY = "party"
        SOME = "some"
        PRIVATE = "private"

    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="planned_scenes")
    title = models.CharField(max_length=MAX_NAME)
    summary = models.TextField(max_length=1000, blank=True)
    # A chapter's title. It is started with the scene if there is none so called.
    chapter = models.CharField(max_length=MAX_NAME, blank=True)
    who = models.CharField(max_length=10, choices=Who.choices, default=Who.PARTY)
    # The keys of its cast.
    characters = models.JSONField(default=list)
    flashback = models.BooleanField(default=False)
    notes = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title


class PreparedPost(models.Model):
    """A draft that every GM of the campaign shares. Publishing it deletes it, in the same transaction."""

    # It becomes the post's one-use key.
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="prepared_posts", db_index=False)
    # Whoever saved it last. At a set time, it is published as theirs.
    author = models.ForeignKey(Member, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME)
    # One of these two, unless its scene has been deleted.
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="+")
    planned = models.ForeignKey(PlannedScene, models.SET_NULL, null=True, related_name="posts")
    # Laid out just before the post.
    map = models.ForeignKey(Map, models.SET_NULL, null=True, related_name="+")

    text = models.TextField(blank=True)
    voice = models.CharField(max_length=KEY_LENGTH, default=Voice.NARRATOR)
    # The addressees' keys; null for the whole scene.
    to = models.JSONField(null=True)
    # The keys of those whom it names as next.
    next = models.JSONField(default=list)
    # What its author was shown on saving: whom each passage names, as `Plan.previewed` writes it, and the doubts.
    previewed = models.JSONField(default=list)
    doubts = models.JSONField(default=list)

    publish_at = models.DateTimeField(null=True, db_index=True)
    # Why it was not published at its time, in its author's language.
    failure = models.TextField(blank=True)

    class Meta:
        ordering = [models.F("publish_at").asc(nulls_last=True), "pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_prepared_post_per_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("desk:prepared", args=[self.campaign.key, self.key])


class SceneNote(models.Model):
    """Only GMs read it, even once the campaign's secrets are open."""

    scene = models.OneToOneField(Scene, models.CASCADE, related_name="gm_note")
    text = models.TextField()

    def __str__(self) -> str:
        return str(self.scene)

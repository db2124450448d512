from django.db import models
from django.utils import timezone

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.models import Member
from posts.models.scenes import Scene


class Draft(models.Model):
    """What one member is writing in one scene. Nobody else reads it, not even the GM."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="drafts", db_index=False)
    author = models.ForeignKey(Member, models.CASCADE, related_name="drafts")
    # A one-use key, so that the draft is published once. Every device that opens the draft gets the same key.
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    # Identifies this version, so that a tab can prove that it has seen what it overwrites.
    revision = models.CharField(max_length=KEY_LENGTH, default=new_key)
    text = models.TextField(blank=True)
    voice = models.CharField(max_length=KEY_LENGTH, blank=True)
    # The addressees' keys; null for the whole scene.
    to = models.JSONField(null=True)
    # The keys of those whom it names as next.
    next = models.JSONField(default=list)
    saved_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "author"], name="one_draft_per_scene")]

    def __str__(self) -> str:
        return self.key

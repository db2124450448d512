from django.db import models
from django.utils import timezone

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.models import Audience, Member
from posts.models.posts import Post
from posts.models.scenes import Scene


class Amendment(models.Model):
    """A change to a published post: an edit, a deletion, a reveal or a void. Open pages poll for these."""

    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="amendments", db_index=False)
    post = models.ForeignKey(Post, models.CASCADE, related_name="amendments")
    sequence = models.BigIntegerField()
    # The readers for whom the post looks different. The rest never learn of the change.
    audience = models.ForeignKey(Audience, models.RESTRICT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "key"], name="one_amendment_per_key")]
        indexes = [models.Index(fields=["scene", "sequence"], name="amendments_since")]

    def __str__(self) -> str:
        return self.key


class Addition(models.Model):
    """An edit gave this member something new to read in a post. The row goes when they open the post."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="additions", db_index=False)
    post = models.ForeignKey(Post, models.CASCADE, related_name="additions")
    amendment = models.ForeignKey(Amendment, models.CASCADE, related_name="additions")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "post"], name="one_addition_per_post")]

    def __str__(self) -> str:
        return f"{self.post} for {self.member}"

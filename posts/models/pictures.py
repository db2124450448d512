from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.models import Campaign, Member
from posts.models.posts import Post


class Picture(models.Model):
    """An uploaded picture. It is served to those who read a place where its uploader has shown it."""

    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures", db_index=False)
    uploader = models.ForeignKey(Member, models.CASCADE, related_name="pictures")
    file = models.FileField(upload_to="pictures")
    created_at = models.DateTimeField(default=timezone.now)
    # The posts that have shown it. Whether each still does, and to whom, is read from the post.
    posts = models.ManyToManyField(Post, related_name="pictures")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_picture_per_key")]

    def __str__(self) -> str:
        return self.key

    def get_absolute_url(self) -> str:
        return reverse("posts:picture", args=[self.campaign.key, self.key])


@receiver(post_delete, sender=Picture)
def _delete_file(instance: Picture, **kwargs: Any) -> None:
    transaction.on_commit(lambda: instance.file.delete(save=False))

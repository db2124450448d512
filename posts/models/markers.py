from django.db import models

from campaigns.models import Member
from posts.models.scenes import Scene


class Marker(models.Model):
    """How far a member has read a scene."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="markers", db_index=False)
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="markers")
    sequence = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "scene"], name="one_marker_per_scene")]

    def __str__(self) -> str:
        return f"{self.member} in {self.scene}"

from django.db import models

from campaigns.ledger.tracked import Tracked
from characters.models import Character
from posts.models.scenes import Scene


class Fight(Tracked):
    """It exists while it runs."""

    scene = models.OneToOneField(Scene, models.CASCADE, related_name="fight")
    round = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"{self.scene}, round {self.round}"


class Fighter(Tracked):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="fighters")
    character = models.OneToOneField(Character, models.CASCADE, related_name="fighter")
    position = models.PositiveIntegerField()
    initiative = models.IntegerField(null=True)
    tiebreak = models.IntegerField(default=0)
    acted = models.BooleanField(default=False)
    surprised = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return str(self.character)

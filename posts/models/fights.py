from django.db import models

from campaigns.ledger.models import Event
from campaigns.ledger.tracked import Tracked
from characters.models import Character
from posts.models.scenes import Scene


class Fight(Tracked):
    """A running fight. The row is deleted when the fight ends."""

    governing = frozenset({"round", "declared"})

    scene = models.OneToOneField(Scene, models.CASCADE, related_name="fight")
    round = models.PositiveIntegerField(default=1)
    declared = models.BooleanField(default=False)
    # The event that began this round, where its summary starts.
    opened_by = models.ForeignKey(Event, models.RESTRICT, null=True, related_name="+")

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
    # He joined unseen. Only the players of `seen_by`, which is keys with spaces between them, know of it.
    hidden = models.BooleanField(default=False)
    seen_by = models.TextField(blank=True, default="")

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return str(self.character)


class Declaration(Tracked):
    """An action that waits for the end of the round."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="declarations")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    # The order among one character's declarations. Above 0 only where the rules let one action lead into another.
    position = models.PositiveSmallIntegerField(default=0)
    event = models.ForeignKey(Event, models.RESTRICT, related_name="+")
    tag = models.TextField()
    # What its author could do and see on writing it.
    authority = models.JSONField()
    in_secret = models.BooleanField(default=False)
    adjusted = models.BooleanField(default=False)
    # 0 for the round's action. A move on the map is -1 if it comes before it, and 1 if after.
    timing = models.SmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character", "position"], name="one_declaration_per_place")]

    def __str__(self) -> str:
        return self.tag


class GameClock(Tracked):
    """The date and time in the story. Each scene has its own, as time passes for its cast alone."""

    scene = models.OneToOneField(Scene, models.CASCADE, related_name="clock")
    # Minutes since the start of the year 1.
    minutes = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.scene} at {self.minutes}"

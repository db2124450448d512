from django.db import models

from campaigns.ids import KEY_LENGTH
from campaigns.ledger.tracked import Tracked
from characters.models import Character


class Holding(Tracked):
    """A character has been given a campaign page, and so her player reads it."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="holdings", db_index=False)
    # The page's key. The row outlives a deleted page, so that its event can still be voided.
    page = models.CharField(max_length=KEY_LENGTH)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character", "page"], name="one_holding_per_page")]

    def __str__(self) -> str:
        return f"{self.page} for {self.character}"

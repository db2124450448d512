from django.db import models

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.models import Member
from characters.models import NAME_LENGTH, Character


class SavedRoll(models.Model):
    """A favourite roll. It stores the builder's choices and not a tag, since the target may be gone next time."""

    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    # Each member has their own, since the GM's may name someone whom the player has not met.
    member = models.ForeignKey(Member, models.CASCADE, related_name="saved_rolls")
    # None for a roll that was saved as the narrator.
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="saved_rolls")
    name = models.CharField(max_length=NAME_LENGTH)
    picks = models.JSONField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.ids import KEY_LENGTH, new_key

MAX_BOUNDARY = 200


class Boundary(models.Model):
    """A line or a veil. It has no author and no date, so that nobody can tell whose it is."""

    class Kind(models.TextChoices):
        LINE = "line", _("A line: it does not happen in this story")
        VEIL = "veil", _("A veil: it may happen, out of sight")

    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    campaign = models.ForeignKey("campaigns.Campaign", models.CASCADE, related_name="boundaries")
    kind = models.CharField(max_length=10, choices=Kind.choices)
    text = models.CharField(max_length=MAX_BOUNDARY)

    def __str__(self) -> str:
        return self.text

from django.db import models
from django.utils.translation import pgettext_lazy


class Side(models.TextChoices):
    """Whom a character stands with, as the players see it. The tracker, the map and the crowd's turn all go by it."""

    PARTY = "party", pgettext_lazy("a side", "The party")
    FOES = "foes", pgettext_lazy("a side", "Foes")
    THIRD = "third", pgettext_lazy("a side", "A third side")

    @classmethod
    def usual(cls, *, npc: bool) -> "Side":
        return cls.FOES if npc else cls.PARTY

"""A campaign's game, and the values of its sheets. Counters are the rows that every system has."""

from collections.abc import Mapping
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.ledger.tracked import Tracked
from campaigns.models import Campaign
from characters.models import Character, SheetRow
from rules.custom.tables import NAME_LENGTH

TEXT_LENGTH = 2000


class Game(Tracked):
    together = (frozenset({"definition", "version"}),)
    unlisted = frozenset({"definition"})

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="custom_game")
    # The `sheet` and `check` of a rulebook file, as JSON. It is text because PostgreSQL would reorder an object's keys.
    definition = models.TextField(default="{}")
    version = models.PositiveIntegerField(_("version of the sheet and the check"), default=0)

    def __str__(self) -> str:
        return str(self.campaign)


class Sheet(SheetRow):
    """It holds nothing: the game decides which rows a sheet has."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="custom_sheet")

    def __str__(self) -> str:
        return str(self.character)


class Value(SheetRow):
    """A field's value on one sheet. With no row the field has its default, and a removed field's rows stay."""

    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    value: Any

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character", "name"], name="one_custom_%(class)s_per_name")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def history_label(cls, values: Mapping[str, Any]) -> str:
        return str(values["value"])


class Number(Value):
    """For a derived value, it replaces the formula."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="custom_numbers", db_index=False)
    value = models.IntegerField(pgettext_lazy("sheet", "value"))


class Text(Value):
    character = models.ForeignKey(Character, models.CASCADE, related_name="custom_texts", db_index=False)
    value = models.TextField(pgettext_lazy("sheet", "text"), max_length=TEXT_LENGTH, blank=True)

"""What a character suffers, carries and can do, in every system, and what the party keeps in common.

A row links to a rulebook entry by its key, so it outlives a change of name, and a void that brings a deleted entry
back finds its links again. The row's own name is the entry's when it was made, which is what its history shows.
"""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import get_language, gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaigns.ids import KEY_LENGTH
from campaigns.ledger.tracked import Tracked
from campaigns.models import Campaign
from characters.models.characters import NAME_LENGTH, Character, SheetRow
from rules import limits
from rules.belongings import Secrecy
from rules.tags.kinds import YEAR, wait_words

THING_NOTE_LENGTH = 500
SECRECIES = {
    Secrecy.NONE.value: _("Everyone"),
    Secrecy.TABLE.value: _("The GM and the bearer"),
    Secrecy.BEARER.value: _("Only the GM"),
}


def _between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def time_left(rounds: int | None, minutes: int | None) -> str:
    """Empty for a condition that lasts until it is ended."""
    if rounds:
        return ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds}
    return wait_words(minutes).of(get_language()) if minutes else ""


class Linked(Tracked):
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    entry = models.CharField(max_length=KEY_LENGTH, blank=True, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class BorneCondition(Linked, SheetRow):
    together = (frozenset({"rounds", "minutes"}),)
    worded = {"minutes": lambda minutes: time_left(None, minutes)}

    character = models.ForeignKey(Character, models.CASCADE, related_name="conditions", db_index=False)
    rounds = models.PositiveIntegerField(_("rounds left"), null=True, blank=True, validators=_between(1, limits.ROUNDS))
    minutes = models.PositiveIntegerField(
        _("minutes left"), null=True, blank=True, validators=_between(1, limits.YEARS_A_TAG * YEAR)
    )
    modifier = models.IntegerField(
        _("modifier"),
        default=0,
        validators=_between(-limits.NUMBER, limits.NUMBER),
        help_text=_("Added to rolls, for a condition that is not in the rulebook."),
    )
    # Its bearer's player set it, and so may end it.
    own = models.BooleanField(default=False, editable=False)
    secrecy = models.CharField(_("who knows of it"), max_length=10, choices=SECRECIES, default=Secrecy.NONE.value)

    class Meta:
        verbose_name = pgettext_lazy("on a character", "condition")
        verbose_name_plural = pgettext_lazy("on a character", "conditions")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character", "entry", "name"], name="one_of_each_condition")]

    @classmethod
    def history_label(cls, values: Mapping[str, Any]) -> str:
        modifier = f"{values['modifier']:+}" if values["modifier"] else ""
        said = (str(cls._meta.verbose_name), modifier, time_left(values["rounds"], values["minutes"]))
        return ", ".join(filter(None, said))

    def clean(self) -> None:
        if self.rounds and self.minutes:
            raise ValidationError({"minutes": gettext("Give rounds or minutes, not both.")})


class ListedPower(Linked, SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="powers", db_index=False)

    class Meta:
        verbose_name = pgettext_lazy("on a character", "power")
        verbose_name_plural = pgettext_lazy("on a character", "powers")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character", "entry"], name="one_of_each_power")]


class SheetBeing(Linked, SheetRow):
    """What the character is. A mortal has no row."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="beings", db_index=False)

    class Meta:
        verbose_name = _("kind of being")
        verbose_name_plural = _("kinds of being")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character"], name="one_being_to_a_character")]


class ThingColumns(Linked):
    amount = models.PositiveIntegerField(_("amount"), default=1, validators=_between(1, limits.NUMBER))
    note = models.CharField(_("note"), max_length=THING_NOTE_LENGTH, blank=True)
    # A weapon or armour that is not in use, in the system's own JSON.
    gear = models.CharField(max_length=1000, blank=True, editable=False)

    class Meta:
        abstract = True


class Thing(ThingColumns, SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="things", db_index=False)

    class Meta:
        verbose_name = pgettext_lazy("on a character", "thing")
        verbose_name_plural = pgettext_lazy("on a character", "things")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character", "entry", "name", "gear"], name="one_row_per_thing")]


class StashedThing(ThingColumns):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="stash", db_index=False)

    class Meta:
        verbose_name = _("thing in the stash")
        verbose_name_plural = _("things in the stash")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "entry", "name", "gear"], name="one_row_per_stashed_thing")
        ]

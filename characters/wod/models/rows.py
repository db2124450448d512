"""The lists on a sheet."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters.models import NAME_LENGTH, Character, SheetRow
from characters.wod.models.fields import not_a_standard_trait, score, skills, weapon_in_words, wounds, zones
from rules import limits


class Specialty(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="wod_specialties")
    skill = models.CharField(_("skill"), max_length=20, choices=skills)
    name = models.CharField(_("specialty"), max_length=NAME_LENGTH)

    class Meta:
        verbose_name = _("specialty")
        verbose_name_plural = _("specialties")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class ExtraTrait(SheetRow):
    """A free trait or a merit: a name and a rating that pools can use."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="wod_traits")
    name = models.CharField(_("name"), max_length=NAME_LENGTH, validators=[not_a_standard_trait])
    rating = score(_("dots"), 1, 0, 10)
    merit = models.BooleanField(_("merit"), default=False, help_text=_("Merits go from 1 to 5, and cost less."))

    class Meta:
        verbose_name = _("merit or power")
        verbose_name_plural = _("merits and powers")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def history_label(cls, values: Mapping[str, Any]) -> str:
        dots = values["rating"]
        if values["merit"]:
            return ngettext("a merit of %(dots)s dot", "a merit of %(dots)s dots", dots) % {"dots": dots}
        return ngettext("a power of %(dots)s dot", "a power of %(dots)s dots", dots) % {"dots": dots}

    def clean(self) -> None:
        if self.merit and self.rating is not None and not 1 <= self.rating <= 5:
            raise ValidationError({"rating": _("A merit has from 1 to 5 dots.")})


class Injury(SheetRow):
    worded = {"weapon": weapon_in_words}

    character = models.ForeignKey(Character, models.CASCADE, related_name="wod_injuries")
    description = models.CharField(
        _("description"), max_length=200, blank=True, help_text=_("Time never heals it: delete it when it is mended.")
    )
    wound = models.CharField(_("kind of wound"), max_length=1, choices=wounds)
    weapon = models.CharField(_("weapon"), max_length=NAME_LENGTH, blank=True)
    zone = models.CharField(_("part of the body"), max_length=10, choices=zones, blank=True)

    class Meta:
        verbose_name = _("severe injury")
        verbose_name_plural = _("severe injuries")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.description or self.get_wound_display()


class Derangement(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="wod_derangements")
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    dot = score(_("dot of Morality"), None, 1, 10, help_text=_("Regaining this dot cures it."))

    class Meta:
        verbose_name = _("derangement")
        verbose_name_plural = _("derangements")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or str(_("A derangement that the GM has yet to name"))

    @classmethod
    def history_label(cls, values: Mapping[str, Any]) -> str:
        return _("a derangement, tied to dot %(dot)s") % values


class WaitingHelp(SheetRow):
    """Teamwork for the character's next check."""

    unlisted = frozenset({"helper"})

    character = models.ForeignKey(Character, models.CASCADE, related_name="wod_helps")
    helper = models.ForeignKey(Character, models.CASCADE, related_name="+", verbose_name=_("helper"))
    dice = models.SmallIntegerField(_("dice"))

    class Meta:
        verbose_name = _("waiting help")
        verbose_name_plural = _("waiting help")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.dice:+}"


class ExtendedAction(SheetRow):
    # `needed` may be a secret difficulty, which a history must not show.
    unlisted = frozenset({"traits", "bonus", "specialty", "again", "needed", "secret", "unseen", "allowed", "minutes"})

    character = models.ForeignKey(Character, models.CASCADE, related_name="wod_tasks")
    label = models.CharField(_("label"), max_length=limits.TAG_LENGTH)
    traits = models.TextField(editable=False, blank=True)  # their keys, one a line
    bonus = models.IntegerField(_("modifier"), default=0)
    specialty = models.CharField(_("specialty"), max_length=NAME_LENGTH, blank=True)
    again = models.PositiveSmallIntegerField(editable=False, default=10)
    needed = models.PositiveIntegerField(_("successes needed"))
    secret = models.BooleanField(_("secret difficulty"), default=False)
    unseen = models.BooleanField(default=False, editable=False)
    total = models.PositiveIntegerField(_("successes so far"), default=0)
    allowed = models.PositiveIntegerField(_("rolls allowed"))
    made = models.PositiveIntegerField(_("rolls made"), default=0)
    minutes = models.PositiveIntegerField(_("minutes a roll"), default=60)

    class Meta:
        verbose_name = _("extended action")
        verbose_name_plural = _("extended actions")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label

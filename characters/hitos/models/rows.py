"""The lists of a sheet."""

from collections.abc import Mapping
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.ids import KEY_LENGTH
from characters.hitos.models.fields import phrase, score
from characters.models import NAME_LENGTH, Character, SheetRow
from rules.limits import TAG_LENGTH


class Aspect(SheetRow):
    class Kind(models.TextChoices):
        HITO = "hito", _("Hito")
        COMPLICATION = "complication", _("Complication")
        TEMPORARY = "temporary", _("Temporary aspect")

    character = models.ForeignKey(Character, models.CASCADE, related_name="hitos_aspects")
    kind = models.CharField(_("kind"), max_length=12, choices=Kind.choices, default=Kind.HITO)
    text = phrase(_("aspect"), blank=False)

    class Meta:
        verbose_name = _("aspect")
        verbose_name_plural = _("aspects")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @classmethod
    def history_label(cls, values: Mapping[str, Any]) -> str:
        return str(cls.Kind(values["kind"]).label).lower()


class ExhaustedAspect(SheetRow):
    """It holds the aspect's text, since an aspect may be a column of the sheet, a row of it, or the cult's."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="hitos_exhausted")
    text = phrase(_("aspect"), blank=False)

    class Meta:
        verbose_name = _("exhausted aspect")
        verbose_name_plural = _("exhausted aspects")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class ArcaneSkill(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="hitos_arcane")
    name = models.CharField(_("name"), max_length=NAME_LENGTH, help_text=_("One power, or one family of spells."))
    rating = score(_("rating"), 1)
    descriptor = phrase(_("descriptor"))

    class Meta:
        verbose_name = _("arcane skill")
        verbose_name_plural = _("arcane skills")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["character", "name"], name="one_arcane_skill_per_name")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def history_label(cls, values: Mapping[str, Any]) -> str:
        return _("an arcane skill at %(rating)s") % values


class Help(SheetRow):
    """Teamwork that waits for the character's next check."""

    unlisted = frozenset({"event"})

    character = models.ForeignKey(Character, models.CASCADE, related_name="hitos_help")
    helper = models.ForeignKey(Character, models.CASCADE, related_name="+", verbose_name=_("given by"))
    bonus = models.SmallIntegerField(_("bonus"))
    # The key of the event that gave it: an aspect on that roll changes this help and no later one.
    event = models.CharField(max_length=KEY_LENGTH, blank=True, editable=False)

    class Meta:
        verbose_name = _("waiting help")
        verbose_name_plural = _("waiting help")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.bonus:+}"


class Mark(SheetRow):
    """One change of Degeneración: why it came, and what it left."""

    class Cause(models.TextChoices):
        LORE = "lore", _("Forbidden lore or power")
        STRAIN = "strain", _("Straining a power")
        CONTACT = "contact", _("Contact with what lies beyond")

    class Side(models.TextChoices):
        BODY = "body", _("Body")
        MIND = "mind", _("Mind")

    character = models.ForeignKey(Character, models.CASCADE, related_name="hitos_marks")
    change = models.SmallIntegerField(_("points gained or lost"), default=1)
    level = models.PositiveSmallIntegerField(_("Degeneration reached"), default=1)
    cause = models.CharField(_("cause"), max_length=10, choices=Cause.choices, blank=True)
    reason = models.CharField(_("what happened"), max_length=TAG_LENGTH, blank=True)
    side = models.CharField(_("body or mind"), max_length=4, choices=Side.choices, blank=True)
    description = models.CharField(_("the mark it leaves"), max_length=TAG_LENGTH, blank=True)
    secret = models.BooleanField(_("only the game master reads it"), default=False)

    class Meta:
        verbose_name = _("mark of Degeneration")
        verbose_name_plural = _("marks of Degeneration")
        ordering = ["pk"]

    @classmethod
    def history_label(cls, values: Mapping[str, Any]) -> str:
        said = [cls.Side(values["side"]).label] if values["side"] else []
        said += [cls.Cause(values["cause"]).label] if values["cause"] else []
        kind = _("a mark of Degeneration %(level)s") % values
        return "; ".join([kind, *(str(one).lower() for one in said), *filter(None, [values["reason"]])])

    def __str__(self) -> str:
        return self.description or f"{self.change:+}"

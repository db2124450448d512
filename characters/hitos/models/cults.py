from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.ids import KEY_LENGTH, new_key
from campaigns.ledger.tracked import Tracked
from campaigns.models import Campaign
from characters.hitos.models.fields import phrase, score
from characters.models import NAME_LENGTH


class Cult(Tracked):
    """A sheet shared by its members, who roll its attributes and use its aspects."""

    unlisted = frozenset({"key", "campaign"})

    key = models.CharField(max_length=KEY_LENGTH, default=new_key, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="cults", verbose_name=_("campaign"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    concept = phrase(_("concept"), help_text=_("What it is, in one phrase."))
    motivation = phrase(_("motivation"), help_text=_("What it is after."))
    resources = score(_("Resources"), help_text=_("Money, places and equipment."))
    influence = score(_("Influence"), help_text=_("The doors that open to it."))
    knowledge = score(_("Knowledge"), help_text=_("What it knows of the hidden."))
    size = score(_("Size"), help_text=_("How many answer its call."))
    open = models.BooleanField(
        _("open to the players"),
        default=True,
        help_text=_("If not, they cannot join it, and see it only once a player character is a member."),
    )

    class Meta:
        verbose_name = _("cult")
        verbose_name_plural = _("cults")
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_cult_per_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:hitos:cult", args=[self.campaign.key, self.key])


class CultHito(Tracked):
    cult = models.ForeignKey(Cult, models.CASCADE, related_name="hitos")
    text = phrase(_("hito"), blank=False)

    class Meta:
        verbose_name = _("hito")
        verbose_name_plural = _("hitos")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

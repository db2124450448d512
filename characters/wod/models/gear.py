"""Weapons, armour and traits: those that a campaign adds to the tables, and a character's weapons."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.ledger.tracked import Tracked
from campaigns.models import Campaign
from characters.house_gear import HouseGear, HouseWeaponBase
from characters.models import NAME_LENGTH, Character, SheetRow
from characters.wod.models.fields import not_a_standard_trait, score, wounds
from core import reads
from rules.wod import gear
from rules.wod.health import Wound
from rules.words import same_name

REACHES = {
    gear.WeaponKind.MELEE.value: _("melee"),
    gear.WeaponKind.BOW.value: _("bow"),
    gear.WeaponKind.FIREARM.value: _("firearm"),
}
AGAINS = {10: _("10-again"), 9: _("9-again"), 8: _("8-again")}
COVERS = {
    gear.Cover.TORSO.value: _("torso"),
    gear.Cover.ARMS.value: _("torso and arms"),
    gear.Cover.LIMBS.value: _("torso, arms and legs"),
    gear.Cover.ALL.value: _("the whole body"),
}


def house_of(campaign_id: int) -> gear.House:
    weapons = reads.select(HouseWeapon, "campaign_id = %s ORDER BY id", campaign_id)
    armours = reads.select(HouseArmour, "campaign_id = %s ORDER BY id", campaign_id)
    traits = reads.select(HouseTrait, "campaign_id = %s ORDER BY id", campaign_id)
    return gear.House(
        tuple(row.as_written() for row in weapons),
        tuple(gear.Armour(row.name, row.standard, row.ballistic, gear.Cover(row.covers)) for row in armours),
        tuple(row.name for row in traits),
    )


class WeaponColumns(Tracked):
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    kind = models.CharField(_("kind of weapon"), max_length=10, choices=REACHES, default="melee")
    damage = score(_("damage"), 0, 0, 99, help_text=_("Added to the successes of a hit."))
    wound = models.CharField(_("kind of wound"), max_length=1, choices=wounds, default=Wound.LETHAL.value)
    again = models.PositiveSmallIntegerField(_("extra dice"), choices=AGAINS, default=10)
    piercing = models.BooleanField(_("piercing"), default=False, help_text=_("It skips standard armour."))
    range = models.PositiveSmallIntegerField(
        _("short range"),
        null=True,
        blank=True,
        help_text=_("In metres, on a map. Left empty, it is that of the usual weapon of its name or kind."),
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def as_written(self) -> gear.Weapon:
        return gear.Weapon(
            self.name, gear.WeaponKind(self.kind), self.damage, Wound(self.wound), self.again, self.piercing, self.range
        )


class HouseWeapon(WeaponColumns, HouseWeaponBase):
    named_in, table = ("wod.Weapon", "name", {"kind": ""}), gear.WEAPONS

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="wod_weapons", verbose_name=_("campaign"))

    class Meta:
        verbose_name = _("campaign's weapon")
        verbose_name_plural = _("campaign's weapons")
        ordering = ["pk"]


class Weapon(WeaponColumns, SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="wod_weapons")
    kind = models.CharField(
        _("kind of weapon"),
        max_length=10,
        choices=REACHES,
        blank=True,
        help_text=_("Leave it empty for a weapon that the rules or the campaign list: its figures are then theirs."),
    )

    class Meta:
        verbose_name = _("weapon")
        verbose_name_plural = _("weapons")
        ordering = ["pk"]

    def in_play(self, house: gear.House) -> gear.Weapon | None:
        if self.kind:
            return self.as_written()
        return next((one for one in (*house.weapons, *gear.WEAPONS) if same_name(one.name, self.name)), None)

    def clean(self) -> None:
        if self.character_id and not self.kind and not self.in_play(house_of(self.character.campaign_id)):
            raise ValidationError({"kind": _("Neither the rules nor the campaign list that name, so this is needed.")})


class HouseArmour(HouseGear):
    named_in, table = ("wod.Sheet", "armour", {}), gear.ARMOURS

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="wod_armours", verbose_name=_("campaign"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    standard = score(_("standard rating"), 1, 0, 99, help_text=_("Each point lowers one wound a step."))
    ballistic = score(
        _("ballistic rating"), 0, 0, 99, help_text=_("Each point turns one lethal wound from a firearm into bashing.")
    )
    covers = models.CharField(_("covers"), max_length=10, choices=COVERS, default="torso")

    class Meta:
        verbose_name = _("campaign's armour")
        verbose_name_plural = _("campaign's armours")
        ordering = ["pk"]


class HouseTrait(Tracked):
    """A power or a merit that exists in this campaign. Players may name it against any sheet."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="wod_traits", verbose_name=_("campaign"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH, validators=[not_a_standard_trait])
    merit = models.BooleanField(_("merit"), default=False, help_text=_("Merits go from 1 to 5, and cost less."))

    class Meta:
        verbose_name = _("campaign's trait")
        verbose_name_plural = _("campaign's traits")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

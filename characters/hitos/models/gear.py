"""Weapons and protections: a character's, and those that a campaign adds to the tables."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign
from characters.hitos.models.fields import score
from characters.house_gear import HouseGear, HouseWeaponBase
from characters.models import NAME_LENGTH, Character, SheetRow
from core import reads
from rulebook.labels import localized
from rules.hitos import gear
from rules.words import same_name


def weapon_classes() -> list[tuple[str, str]]:
    return [(key, f"{localized(kind.name)} ({kind.amount})") for key, kind in gear.CLASSES.items()]


def listed(name: str, items: Iterable[gear.G]) -> gear.G | None:
    return next((item for item in items if same_name(name, item.name)), None)


def house_of(campaign_id: int) -> gear.House:
    weapons = reads.select(HouseWeapon, "campaign_id = %s ORDER BY id", campaign_id)
    protections = reads.select(HouseProtection, "campaign_id = %s ORDER BY id", campaign_id)
    return gear.House(
        tuple(gear.Weapon(row.name, gear.CLASSES[row.kind]) for row in weapons),
        tuple(gear.Protection(row.name, row.rd) for row in protections),
    )


class HouseWeapon(HouseWeaponBase):
    named_in, table = ("hitos.Weapon", "name", {"kind": ""}), gear.WEAPONS

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="hitos_weapons", verbose_name=_("campaign"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    kind = models.CharField(_("weapon class"), max_length=10, choices=weapon_classes)

    class Meta:
        verbose_name = _("campaign's weapon")
        verbose_name_plural = _("campaign's weapons")
        ordering = ["pk"]


class HouseProtection(HouseGear):
    named_in, table = ("hitos.Protection", "name", {"rd": None}), gear.PROTECTIONS

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="hitos_protections", verbose_name=_("campaign"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    rd = score(_("damage reduction"), 1)

    class Meta:
        verbose_name = _("campaign's protection")
        verbose_name_plural = _("campaign's protections")
        ordering = ["pk"]


_FROM_THE_TABLES = _("Leave it empty for one that the rules or the campaign already list.")
_NOT_LISTED = _("Neither the rules nor the campaign list that name, so this is needed.")


class Weapon(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="hitos_weapons")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    kind = models.CharField(
        _("weapon class"), max_length=10, choices=weapon_classes, blank=True, help_text=_FROM_THE_TABLES
    )

    class Meta:
        verbose_name = _("weapon")
        verbose_name_plural = _("weapons")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def in_play(self, house: gear.House) -> gear.Weapon | None:
        known = listed(self.name, (*house.weapons, *gear.WEAPONS))
        return gear.Weapon(known.name if known else self.name, gear.CLASSES[self.kind]) if self.kind else known

    def clean(self) -> None:
        if self.character_id and not self.kind and not self.in_play(house_of(self.character.campaign_id)):
            raise ValidationError({"kind": _NOT_LISTED})


class Protection(SheetRow):
    character = models.ForeignKey(Character, models.CASCADE, related_name="hitos_protections")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    rd = score(_("damage reduction"), None, null=True, blank=True, help_text=_FROM_THE_TABLES)
    worn = models.BooleanField(_("being worn"), default=True)

    class Meta:
        verbose_name = _("protection")
        verbose_name_plural = _("protections")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def in_play(self, house: gear.House) -> gear.Protection | None:
        known = listed(self.name, (*house.protections, *gear.PROTECTIONS))
        return known if self.rd is None else gear.Protection(known.name if known else self.name, self.rd)

    def clean(self) -> None:
        if self.character_id and not self.in_play(house_of(self.character.campaign_id)):
            raise ValidationError({"rd": _NOT_LISTED})

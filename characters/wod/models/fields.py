"""Columns and choices that take their names from the rules."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from campaigns.text_lists import join_names
from rulebook.labels import localized
from rules.wod import gear, traits
from rules.wod.health import WOUND_NAMES
from rules.words import same_name

Choices = list[tuple[str, str]]
# The highest attribute or skill of a player character, and of any other.
HUMAN, MONSTROUS = 5, 20


def score(label: Any, default: int | None, least: int, most: int, **options: Any) -> Any:
    validators = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveSmallIntegerField(label, default=default, validators=validators, **options)


def attribute(label: Any) -> Any:
    return score(label, 2, 1, MONSTROUS)


def skill(label: Any) -> Any:
    return score(label, 0, 0, MONSTROUS)


def skills() -> Choices:
    return [(trait.key, localized(trait.name)) for trait in traits.SKILLS]


def resistances() -> Choices:
    return [(trait.key, localized(trait.name)) for trait in traits.RESISTANCES]


def virtues() -> Choices:
    return [(key, localized(name)) for key, name in traits.VIRTUES.items()]


def vices() -> Choices:
    return [(key, localized(name)) for key, name in traits.VICES.items()]


def wounds() -> Choices:
    return [(wound.value, localized(name)) for wound, name in WOUND_NAMES.items()]


def zones() -> Choices:
    return [(zone.key, localized(zone.name)) for zone in gear.ZONES]


def not_a_standard_trait(name: str) -> None:
    if traits.is_standard_name(name):
        raise ValidationError(_("Every sheet already has a trait with that name."))


def wounds_in_words(track: str) -> str:
    counts = [
        f"{track.count(wound)} {localized(name)}" for wound, name in reversed(WOUND_NAMES.items()) if wound in track
    ]
    return join_names(counts) or pgettext("wounds", "none")


def weapon_in_words(name: str) -> str:
    """A weapon of the table is kept by its English name."""
    return next((localized(one.name) for one in gear.WEAPONS if same_name(one.name, name)), name)

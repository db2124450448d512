"""The columns of an extra or a monster, which the sheets of several systems share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaigns.text_lists import join_names
from rules.extras import read_pools
from rules.words import Words, same_name

LENGTH = 300
# As a creature's form calls them.
POOLS_LABEL = _("Ready-made rolls")


def validate_pools(text: str) -> None:
    try:
        read_pools(text)
    except ValueError as error:
        message = gettext("“%(typed)s” is not a name and a number, such as Attack 5.")
        raise ValidationError(message, params={"typed": error.args[0]}) from None


def pools_column(label: StrOrPromise) -> "models.CharField[str, str]":
    said = _("Such as Attack 5, Stealth 4. Each stands for any sum of traits that names it.")
    return models.CharField(label, max_length=LENGTH, blank=True, validators=[validate_pools], help_text=said)


def immune_column(help_text: StrOrPromise) -> "models.CharField[str, str]":
    return models.CharField(_("immune to"), max_length=LENGTH, blank=True, help_text=help_text)


def _immunities(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(","))))


def immunity_errors(text: str, harms: Sequence[Words]) -> dict[str, Any]:
    for typed in _immunities(text):
        if not any(same_name(typed, harm) for harm in harms):
            said = {"typed": typed, "harms": join_names(harm.of(get_language()) for harm in harms)}
            return {"immune": gettext("“%(typed)s” is no kind of harm in this game. There are %(harms)s.") % said}
    return {}


def cast_keys(sheet: Any, keys: Iterable[str], lists: Mapping[str, Any], **spelled: str) -> dict[str, Any]:
    """Those of a creature like this sheet, less what is as on a blank one. `spelled` gives a shorter key's column."""
    blank, columns = type(sheet)(), {key: spelled.get(key, key) for key in keys}
    found = {key: getattr(sheet, of) for key, of in columns.items() if getattr(sheet, of) != getattr(blank, of)}
    lists = {"pools": dict(read_pools(sheet.pools)), "immune": _immunities(sheet.immune), **lists}
    return found | {key: value for key, value in lists.items() if value}

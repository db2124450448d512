"""The columns of an extra or a monster, which the sheets of several systems share."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from campaigns.text_lists import join_names
from rules.extras import read_pools
from rules.words import Words, same_name

LENGTH = 300
POOLS_HELP = _("Such as Attack 5, Stealth 4. Each stands for any sum of traits that names it.")


def validate_pools(text: str) -> None:
    try:
        read_pools(text)
    except ValueError as error:
        message = gettext("“%(typed)s” is not a name and a number, such as Attack 5.")
        raise ValidationError(message, params={"typed": error.args[0]}) from None


def immunity_errors(text: str, harms: Sequence[Words]) -> dict[str, Any]:
    for typed in filter(None, map(str.strip, text.split(","))):
        if not any(same_name(typed, harm) for harm in harms):
            said = {"typed": typed, "harms": join_names(harm.of(get_language()) for harm in harms)}
            return {"immune": gettext("“%(typed)s” is no kind of harm in this game. There are %(harms)s.") % said}
    return {}

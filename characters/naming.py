"""Tags find a character by its name or its alias, whatever the case and accents, so these must be unique."""

import re
from itertools import count, islice

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from characters.models import NAME_LENGTH, Character, Status
from rules.text import composed, fold


def names_in_use(campaign: Campaign, but: Character | None = None) -> dict[str, str]:
    """Each folded name and alias, with the character that has it. It includes secret ones: show it only to the GM."""
    # A draft reserves no name. Its name is checked when it is approved.
    in_the_story = campaign.characters.filter(status__in=(Status.ACTIVE, Status.RETIRED))
    rows = in_the_story.exclude(pk=but.pk if but else 0).values_list("name", "alias")
    return {fold(word): name for name, alias in rows for word in (name, alias) if word}


def require_sayable(name: str) -> str:
    """Returns the name, if a tag can say it."""
    if not fold(name):
        raise ValidationError(_("Type a name."))
    if "[" in name or "]" in name:
        raise ValidationError(_("A name cannot hold square brackets: no tag could say it."))
    return name


def require_free_name(campaign: Campaign, name: str, *, but: Character | None = None) -> str:
    """Returns the name as it should be stored."""
    require_sayable(name)
    if other := names_in_use(campaign, but).get(fold(name)):
        raise ValidationError(
            _("%(other)s already goes by that name. Capitals and accents make no difference."), params={"other": other}
        )
    return composed(name)


def numbered(campaign: Campaign, name: str, alias: str, how_many: int) -> list[tuple[str, str]]:
    """The next free names and aliases of a series: Matón 2, Matón 3."""
    taken = names_in_use(campaign)
    pairs = ((_with_number(name, number), alias and _with_number(alias, number)) for number in count(2))
    return list(islice((pair for pair in pairs if taken.keys().isdisjoint(map(fold, pair))), how_many))


def _with_number(name: str, number: int) -> str:
    stem = re.sub(r" \d+$", "", name)
    return f"{stem[: NAME_LENGTH - len(str(number)) - 1].rstrip()} {number}"

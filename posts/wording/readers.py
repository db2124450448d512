from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.audiences import Readers
from campaigns.text_lists import join_names
from characters.roster import Roster

# Naming the readers of a passage inside another language would tell who knows it.
AMONG_SPEAKERS = gettext_lazy("Only for some of those who know the language")


def readers_line(roster: Roster, audience_id: int | None) -> str:
    return describe(roster, roster.audiences.get(audience_id) if audience_id else None)


def describe(roster: Roster, readers: Readers | None) -> str:
    """Who reads a secret, besides whoever wrote it: "Ana, Luis and the GM"."""
    if readers is None:
        return _("everyone")
    names = [name for key in roster.people if key in readers.characters and (name := roster.name(key))]
    return join_names([*names, _("the GM")])

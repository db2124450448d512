"""Between the pages that can be given, with their holders, and the engine's Handouts."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Q
from django.dispatch import Signal

from campaigns.ledger.models import Event
from characters.roster import Roster
from posts.models import Holding
from rules.belongings import Handout

# The kinds of page that are made to be given. Any other can be, if not everyone reads it.
CLUE_KINDS = ("clue", "handout")
CAN_BE_GIVEN = Q(kind__in=CLUE_KINDS) | Q(audience__isnull=False)

# Sent inside the event. Arguments: event, page (its key), characters (the keys of those who did not have it).
handed_out = Signal()


def load_handouts(roster: Roster) -> dict[str, Handout]:
    campaign = roster.viewer.campaign
    if not campaign.uses_clues:
        return {}
    holders = defaultdict(set)
    for page, character in Holding.objects.filter(character__campaign=campaign).values_list("page", "character__key"):
        holders[page].add(character)
    pages = campaign.pages.filter(CAN_BE_GIVEN).values_list(
        "key", "title", "former_titles", "audience", "audience__characters"
    )
    return {
        key: Handout(
            key,
            title,
            holders=frozenset(holders[key]),
            readers=frozenset(readers or ()),
            public=audience is None,
            known=roster.can_read(audience) or any(map(roster.plays, holders[key])),
            former_titles=tuple(former_titles.splitlines()),
        )
        for key, title, former_titles, audience, readers in pages
    }


def store_handouts(roster: Roster, event: Event, before: Mapping[str, Handout], after: Mapping[str, Handout]) -> None:
    for key, now in after.items():
        if lost := before[key].holders - now.holders:
            Holding.objects.filter(page=key, character__in=[roster.people[one].pk for one in lost]).delete()
        if gained := now.holders - before[key].holders:
            Holding.create_all([Holding(character_id=roster.people[one].pk, page=key) for one in sorted(gained)])
            handed_out.send(Holding, event=event, page=key, characters=gained - now.readers)

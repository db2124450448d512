"""A member's favourite rolls, for each of their characters."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from campaigns import access as campaign_access
from campaigns.access import Viewer
from characters.models import NAME_LENGTH
from characters.roster import Roster
from posts.models import SavedRoll
from rules.refusals import refused
from rules.text import composed

MOST = 30


def saved_rolls(viewer: Viewer, character: str | None) -> QuerySet[SavedRoll]:
    return campaign_access.require_member(viewer).saved_rolls.filter(character__key=character)


def save_roll(viewer: Viewer, character: str | None, name: str, picks: Mapping[str, Sequence[str]]) -> SavedRoll:
    """Save a roll, replacing any of the same name. Raises Refused."""
    name, saved = composed(name)[:NAME_LENGTH], saved_rolls(viewer, character)
    if not (roll := saved.filter(name=name).first()):
        if saved.count() >= MOST:
            raise refused("builder.too_many_saved", limit=MOST)
        pk = Roster.of(viewer).people[character].pk if character else None
        roll = SavedRoll(member=campaign_access.require_member(viewer), character_id=pk, name=name)
    roll.picks = picks
    roll.save()
    return roll


def forget_roll(viewer: Viewer, key: str) -> None:
    campaign_access.require_member(viewer).saved_rolls.filter(key=key).delete()

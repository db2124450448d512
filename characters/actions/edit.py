from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.ledger.recording import editing
from campaigns.models import Member
from characters.kit import kit_for
from characters.models import Character
from characters.sheets import store_offers


@contextmanager
def editing_sheet(character: Character, by: Member | None, reason: str = "") -> Iterator[Character]:
    """Change a sheet's rows as one event, then let its system bring what follows from them into line.

    Yields the character as it is under the lock. The caller has checked who is asking.
    """
    kit = kit_for(character.campaign)
    with editing(character.campaign, by, reason) as event:
        rows = character.campaign.characters
        before = kit.load([rows.get(pk=character.pk)])[character.pk]
        yield rows.get(pk=character.pk)
        store_offers(event, kit.after_edit(rows.get(pk=character.pk), before))

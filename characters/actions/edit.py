from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from campaigns.ledger.models import Change, Event
from campaigns.ledger.recording import collecting_changes, note_change, recording
from campaigns.models import Member
from characters.adapter import adapter_for
from characters.models import Character
from characters.sheets import load_world, store_offers
from rules.world import World


@dataclass
class SheetEdit:
    # Read under the lock.
    character: Character
    before: World[Any]
    # The changes that the system's `after_edit` added. They are filled in when the edit ends.
    side_effects: list[Change] = field(default_factory=list)


@contextmanager
def sheet_edit(character: Character, by: Member | None, reason: str = "", code: str = "") -> Iterator[SheetEdit]:
    """Change a sheet's rows as one event, then let its system update the values that depend on them.

    `reason` is in the editor's own words, and `code` is an `Event.Reason`. The caller has checked who is asking.
    """
    campaign = character.campaign
    with recording(campaign, by) as record, record.event(Event.Kind.EDIT, text=reason, reason_code=code) as event:
        rows = campaign.characters
        edit = SheetEdit(rows.get(pk=character.pk), load_world(campaign, [rows.get(pk=character.pk)]))
        yield edit
        with collecting_changes() as edit.side_effects:
            offers = adapter_for(campaign).after_edit(rows.get(pk=character.pk), edit.before[character.key].sheet)
        for change in edit.side_effects:
            note_change(change)
        store_offers(event, offers)


@contextmanager
def editing_sheet(character: Character, by: Member | None, *, code: str = "") -> Iterator[Character]:
    """A `sheet_edit` for callers that need only the character."""
    with sheet_edit(character, by, code=code) as edit:
        yield edit.character

from typing import Any

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.models import Event
from campaigns.ledger.recording import recording
from characters.adapter import adapter_for
from characters.models import Character


def create_character(viewer: Viewer, name: str, **fields: Any) -> Character:
    """The GM makes a character, with the system's default sheet."""
    gm = campaign_access.require_gm(viewer)
    with recording(viewer.campaign, gm) as record, record.event(Event.Kind.CREATION):
        character = Character.objects.create(campaign=viewer.campaign, name=name, **fields)
        adapter_for(viewer.campaign).create_sheet(character)
    viewer.memo.clear()
    return character

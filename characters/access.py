"""Who may read and change a character."""

from django.http import Http404
from django.urls import reverse

from campaigns import access as campaign_access
from campaigns.access import Viewer
from characters.models import Character, Status
from characters.roster import Roster


def character_or_404(viewer: Viewer, key: str) -> Character:
    """One that this reader knows of. Ask the roster before showing its name or its sheet."""
    if not Roster.of(viewer).knows(key):
        raise Http404
    return viewer.campaign.characters.get(key=key)


def sheet_or_404(viewer: Viewer, key: str) -> Character:
    if not Roster.of(viewer).reads_sheet(key):
        raise Http404
    return character_or_404(viewer, key)


def can_speak_as(viewer: Viewer, key: str) -> bool:
    roster = Roster.of(viewer)
    if not campaign_access.can_write(viewer) or not roster.knows(key) or roster.people[key].status != Status.ACTIVE:
        return False
    # One that the rules took from its player may still say its last words; the engine refuses its tags.
    return viewer.is_gm or (viewer.member is not None and roster.people[key].player_id == viewer.member.pk)


def admin_url(viewer: Viewer, character: Character) -> str | None:
    """Where the GM edits the whole sheet."""
    if not campaign_access.can_manage(viewer) or character.campaign_id != viewer.campaign.pk:
        return None
    return reverse("admin:characters_character_change", args=[character.pk])

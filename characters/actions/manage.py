"""What the GM does with a character as a whole: adding it, handing it over, unveiling it, retiring it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.ledger.recording import editing, recording
from campaigns.models import Member, Role
from characters.actions.create import create_character
from characters.models import Character, Status
from characters.naming import require_free_name


def possible_players(viewer: Viewer) -> QuerySet[Member]:
    return campaign_access.members(viewer).exclude(role=Role.SPECTATOR)


def add_character(
    viewer: Viewer, name: str, *, npc: bool, player: Member | None = None, feminine: bool = False
) -> Character:
    """Raises ValidationError if the name is taken."""
    with recording(viewer.campaign, campaign_access.require_gm(viewer)):
        _require_seated(viewer, player)
        name = require_free_name(viewer.campaign, name)
        return create_character(viewer, name, npc=npc, player=player, feminine=feminine)


def hand_over(viewer: Viewer, character: Character, *, npc: bool, player: Member | None = None) -> None:
    """With no `player` the GM plays it. It stays in the party unless `npc` is true."""
    with _editing_character(viewer, character) as row:
        _require_seated(viewer, player)
        if npc and row.status in (Status.DRAFT, Status.SUBMITTED):
            raise TableError(_("Approve this character before making it a non-player character."))
        if npc != row.npc:
            _require_no_fight(row)
        _keep_known(row)
        row.player, row.npc, row.seized = player, npc, False


def return_characters_to_gm(member: Member, by: Viewer, **sent: Any) -> None:
    """Whoever leaves the table, or becomes a spectator, leaves their characters with the GM."""
    with recording(member.campaign, by.member):
        for character in member.characters.all():
            with editing(member.campaign, by.member):
                _keep_known(character)
                character.player = None
                character.save()


def make_known(viewer: Viewer, character: Character) -> None:
    with _editing_character(viewer, character) as row:
        row.known = True


def drop_alias(viewer: Viewer, character: Character) -> None:
    with _editing_character(viewer, character) as row:
        row.alias = ""


def retire(viewer: Viewer, character: Character) -> None:
    with _editing_character(viewer, character) as row:
        _require_no_fight(row)
        if row.status == Status.ACTIVE:
            row.status = Status.RETIRED


def bring_back(viewer: Viewer, character: Character) -> None:
    with _editing_character(viewer, character) as row:
        if row.status == Status.RETIRED:
            row.status = Status.ACTIVE


def is_fighting(character: Character) -> bool:
    # Fights belong to scenes, which this app cannot import.
    return hasattr(character, "fighter")


@contextmanager
def _editing_character(viewer: Viewer, character: Character) -> Iterator[Character]:
    """Skips the system's `after_edit`: no score changes, and it could seize a character that is being handed back."""
    with editing(viewer.campaign, campaign_access.require_gm(viewer)):
        row = get_object_or_404(viewer.campaign.characters, pk=character.pk)
        yield row
        row.save()
    viewer.memo.clear()


def _require_no_fight(character: Character) -> None:
    """The change could take a fighter out of the scene's cast, and the round would wait for it for ever."""
    if is_fighting(character):
        raise TableError(_("%(name)s is in a fight. End it first.") % {"name": character})


def _require_seated(viewer: Viewer, player: Member | None) -> None:
    if player and not possible_players(viewer).filter(pk=player.pk).exists():
        raise Http404


def _keep_known(character: Character) -> None:
    """A former member of the party stays known to the players."""
    if not character.npc or character.player_id:
        character.known = True

"""Someone in hiding reads as he last did, or a blast that hurt him would find him out."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from campaigns.access import Viewer
from campaigns.ledger.models import Change
from campaigns.ledger.recording import recording
from campaigns.ledger.rewinding import Rewinder, model_of
from characters.casting import thrown_away
from characters.models import Character, SheetRow
from characters.roster import Roster
from characters.sheets import load_world
from characters.signals import sheet_read
from rules import world as engine


@contextmanager
def as_last_seen(viewer: Viewer, character: Character) -> Iterator[None]:
    """Inside, his sheet is as this reader last saw it. Each system's page reads rows, so the rows are rewound."""
    reads = Roster.of(viewer).reads_sheet(character.key)
    with _without(viewer, _unseen_changes(viewer, character) if reads else []):
        yield


def with_last_seen(world: engine.World[Any], roster: Roster, keys: Iterable[str]) -> engine.World[Any]:
    """The world with any of these who are hiding as this reader last saw them. Never store it."""
    if roster.reads_all or world.flashback:
        return world
    known = (key for key in keys if roster.knows(key) and roster.people[key].npc)
    seen = [one for key in known if (one := _last_seen(roster.viewer, key))]
    return world.put(*seen) if seen else world


def _last_seen(viewer: Viewer, key: str) -> engine.Character[Any] | None:
    """None if nothing has befallen him unseen."""
    memo = ("last seen", key)
    if memo not in viewer.memo:
        character = viewer.campaign.characters.get(key=key)
        unseen = _unseen_changes(viewer, character)
        with _without(viewer, unseen):
            viewer.memo[memo] = load_world(viewer.campaign, [character])[key] if unseen else None
    found: engine.Character[Any] | None = viewer.memo[memo]
    return found


def _unseen_changes(viewer: Viewer, character: Character) -> list[Change]:
    """To his sheet, newest first."""
    [(_receiver, since)] = sheet_read.send(Character, viewer=viewer, character=character)
    if since is None:
        return []
    unseen = Change.objects.filter(about=character.pk, event__gte=since).order_by("-event", "-pk")
    return [change for change in unseen if issubclass(model_of(change), SheetRow)]


@contextmanager
def _without(viewer: Viewer, changes: list[Change]) -> Iterator[None]:
    if not changes:
        yield
        return
    with thrown_away(), recording(viewer.campaign, None):
        Rewinder(changes).carry_out()
        yield

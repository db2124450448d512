"""The open sheet of someone in hiding reads as it last did, or a blast that hurt him would find him out."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.access import Viewer
from campaigns.ledger.models import Change
from campaigns.ledger.recording import recording
from campaigns.ledger.rewinding import Rewinder, model_of
from characters.casting import thrown_away
from characters.models import Character, SheetRow
from characters.roster import Roster
from characters.signals import sheet_read


@contextmanager
def as_last_seen(viewer: Viewer, character: Character) -> Iterator[None]:
    """Inside, his sheet is as this reader last saw it. Each system's page reads rows, so the rows are rewound."""
    since = None
    if Roster.of(viewer).reads_sheet(character.key):
        [(_receiver, since)] = sheet_read.send(Character, viewer=viewer, character=character)
    unseen = Change.objects.filter(about=character.pk, event__gte=since or 0).order_by("-event", "-pk")
    if since is None or not unseen.exists():
        yield
        return
    with thrown_away(), recording(viewer.campaign, None):
        Rewinder([change for change in unseen if issubclass(model_of(change), SheetRow)]).carry_out()
        yield

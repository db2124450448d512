from django.db.models import Exists, OuterRef

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.models import MAX_REASON, Change, Event
from campaigns.ledger.recording import editing
from characters.custom import models
from characters.custom.changing import GameChange


def change_game(viewer: Viewer, change: GameChange) -> None:
    """`change` must have been read under the campaign's lock."""
    with editing(viewer.campaign, campaign_access.require_gm(viewer), " ".join(change.sentences())[:MAX_REASON]):
        change.save()


def last_change(viewer: Viewer) -> Event | None:
    """The latest change to the sheet or the check that still stands, unless it is the one that made the game."""
    changes = Change.objects.filter(event=OuterRef("pk"), model=models.Game._meta.label_lower, field="version")
    edits = viewer.campaign.events.filter(kind=Event.Kind.EDIT, undone=False)
    return edits.filter(Exists(changes.exclude(before=0))).order_by("pk").last()

"""Lines, veils and the pause. Whoever asks is checked and then forgotten: nothing here stores or logs a member."""

from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns import access, signals
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.ledger.recording import recording
from campaigns.models import Boundary, Campaign
from rules.text import composed, fold

MOST_BOUNDARIES = 200


def boundaries(viewer: Viewer) -> list[Boundary]:
    """Only members see the list. It is sorted alphabetically, since the order of adding could tell who added each."""
    if viewer.role is None:
        return []
    return sorted(viewer.campaign.boundaries.all(), key=lambda boundary: fold(boundary.text))


def add_boundary(viewer: Viewer, kind: str, text: str) -> None:
    access.require_member(viewer)
    with recording(viewer.campaign, None):
        listed = boundaries(viewer)
        if any((other.kind, fold(other.text)) == (kind, fold(text)) for other in listed):
            return
        if len(listed) >= MOST_BOUNDARIES:
            raise TableError(_("A campaign lists at most %(most)s lines and veils.") % {"most": MOST_BOUNDARIES})
        viewer.campaign.boundaries.create(kind=Boundary.Kind(kind), text=composed(text))


def remove_boundary(viewer: Viewer, key: str) -> None:
    access.require_gm(viewer)
    viewer.campaign.boundaries.filter(key=key).delete()


def ask_for_pause(viewer: Viewer) -> None:
    """Asking during a pause changes nothing, so nobody learns how many asked."""
    access.require_member(viewer)
    # Under the lock, so that no deadline runs once this has returned.
    with recording(viewer.campaign, None):
        Campaign.objects.filter(pk=viewer.campaign.pk, paused_at=None).update(paused_at=timezone.now())
    viewer.campaign.refresh_from_db(fields=["paused_at"])


def lift_pause(viewer: Viewer) -> None:
    campaign = viewer.campaign
    with recording(campaign, access.require_gm(viewer)):
        campaign.refresh_from_db(fields=["paused_at"])
        if since := campaign.paused_at:
            campaign.paused_at = None
            campaign.save(update_fields=["paused_at"])
            signals.pause_lifted.send(Campaign, campaign=campaign, since=since)

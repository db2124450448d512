"""Taking the campaign's lock on behalf of someone in a scene."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import Http404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.recording import Recording, recording
from characters.roster import Roster
from posts.models import Scene


@contextmanager
def taking_turn(viewer: Viewer, scene: Scene) -> Iterator[Recording]:
    """Whatever was read before the lock may have changed while waiting for it, so it is read again."""
    member = campaign_access.require_member(viewer)
    try:
        with recording(viewer.campaign, member) as record:
            viewer.memo.clear()
            scene.refresh_from_db()
            scene.campaign = viewer.campaign
            if not Roster.of(viewer).hears(scene.audience_id):
                raise Http404
            yield record
    finally:
        viewer.memo.clear()

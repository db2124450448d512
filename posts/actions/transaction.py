"""Taking the campaign's lock on behalf of someone in a scene."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.recording import Recording, recording
from posts import access
from posts.models import Scene


@contextmanager
def scene_transaction(viewer: Viewer, scene: Scene) -> Iterator[Recording]:
    """Open a recording, and reload the scene and the viewer's rights, which may have changed during the wait."""
    member = campaign_access.require_member(viewer)
    try:
        with recording(viewer.campaign, member) as record:
            viewer.memo.clear()
            access.refresh_scene(viewer, scene)
            yield record
    finally:
        viewer.memo.clear()

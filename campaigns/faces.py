"""A campaign's face: its cover, its accent colour and the language that it is played in."""

from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from campaigns.access import Viewer
from campaigns.actions import lock_as_gm


@transaction.atomic
def change_face(
    viewer: Viewer, *, accent: str, language: str, cover: "File[Any] | None" = None, no_cover: bool = False
) -> None:
    """`cover` has been redrawn already. Without one the old cover stays, unless `no_cover` is set."""
    lock_as_gm(viewer)
    campaign = viewer.campaign
    campaign.refresh_from_db(fields=["cover"])
    if cover or no_cover:
        if old := campaign.cover.name:
            transaction.on_commit(lambda: default_storage.delete(old))
        campaign.cover = cover or ""
    campaign.accent, campaign.language = accent, language
    campaign.save(update_fields=["cover", "accent", "language"])

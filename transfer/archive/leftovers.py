"""Clearing away an import that did not finish."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.files.storage import default_storage
from django.db import models
from django.db.models.functions import Length
from django.utils import timezone

from campaigns.models import Campaign
from core.batching import batches, pause_afterwards
from transfer.archive.tables import TABLES, Table

# A running import updates `importing_at` every few seconds.
HEARTBEAT_TIMEOUT = timedelta(minutes=30)
ROWS_AT_ONCE = 500


def folder_of(campaign_key: str) -> str:
    """An import's pictures go in a folder of their own, where they can be found without their rows."""
    return f"imported/{campaign_key}"


def sweep() -> None:
    """Discard what a crash or a power cut left half imported."""
    for campaign in Campaign.objects.filter(importing_at__lt=timezone.now() - HEARTBEAT_TIMEOUT):
        discard(campaign)


def discard(campaign: Campaign) -> None:
    """Delete a campaign in short transactions. Its own row goes last, so that an interrupted run can be resumed."""
    for portrait in campaign.characters.exclude(portrait="").values_list("portrait", flat=True):
        default_storage.delete(portrait)
    for pdf in campaign.pages.exclude(pdf="").values_list("pdf", flat=True):
        default_storage.delete(pdf)
    if campaign.cover.name:
        default_storage.delete(campaign.cover.name)
    folder = folder_of(campaign.key)
    with suppress(FileNotFoundError):
        for name in default_storage.listdir(folder)[1]:
            default_storage.delete(f"{folder}/{name}")
        default_storage.delete(folder)
    for at, table in enumerate(TABLES):
        for name in table.columns:
            if name != "id" and table.target(name) in TABLES[at:]:
                for rows in _batches(table, table.rows(campaign).exclude(**{name: None})):
                    rows.update(**{name: None})
    for table in reversed(TABLES):
        for rows in _batches(table, table.rows(campaign)):
            rows.delete()


def _batches(table: Table, rows: models.QuerySet[Any]) -> Iterator[models.QuerySet[Any]]:
    sizes = list(rows.values_list("pk", Length("plain") if "plain" in table.columns else models.Value(0)))
    for batch in batches(sizes, ROWS_AT_ONCE, lambda row: row[1]):
        with pause_afterwards():
            yield models.QuerySet(table.model).filter(pk__in=[pk for pk, _size in batch])

"""Checking the ledger of the whole site."""

from campaigns.ledger.audit import discrepancies_among
from campaigns.ledger.models import Change
from campaigns.models import Campaign
from transfer.archive.tables import TABLES


def audit() -> tuple[list[str], int]:
    """The differences between the sheets and their history, and how many changes were checked."""
    # A campaign that is half imported, or half erased, has only part of its history, and nobody can open it.
    partial = list(Campaign.objects.exclude(importing_at=None).values_list("pk", flat=True))
    changes = Change.objects.exclude(event__campaign__in=partial)
    rows = [table.model._default_manager.exclude(**{f"{table.path}__in": partial}) for table in TABLES if table.tracked]
    return list(discrepancies_among(changes, rows)), changes.count()

"""Erasing the campaigns that were deleted too long ago to be restored, what a killed import left, and old reports."""

import logging
from datetime import datetime

from django.db.models import Q

from campaigns.models import RESTORABLE_FOR, Campaign
from jobs.loops import Loop
from recruiting.actions import reports
from transfer.archive import leftovers

logger = logging.getLogger(__name__)


class PurgeLoop(Loop):
    name = "purging"
    seconds_between_rounds = 600.0

    def round(self, now: datetime) -> None:
        # It is marked like a half-made import while it goes, so what a crash leaves of it is taken up again.
        unclaimed = Q(importing_at=None) | Q(importing_at__lt=now - leftovers.HEARTBEAT_TIMEOUT)
        due = Campaign.objects.filter(unclaimed, deleted_at__lte=now - RESTORABLE_FOR)
        for campaign in list(due):
            if self.stopping.is_set():
                return
            with self.isolated(f"erasing campaign {campaign.key}"):
                if due.filter(pk=campaign.pk).update(importing_at=now):
                    leftovers.discard(campaign)
                    logger.info("Campaign %s was erased.", campaign.key)
        with self.isolated("old reports"):
            reports.delete_old(now)
        with self.isolated("half-made imports"):
            leftovers.sweep()

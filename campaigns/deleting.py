"""Deleting a campaign, and restoring it. `access` hides a deleted one until `transfer.purging` erases it."""

import logging
from typing import cast

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts import history
from accounts.models import AccountEvent, User
from campaigns import access, actions, signals
from campaigns.access import Viewer
from campaigns.ledger.recording import recording
from campaigns.models import RESTORABLE_FOR, Campaign

logger = logging.getLogger(__name__)


@transaction.atomic
def delete_campaign(viewer: Viewer) -> None:
    campaign, user = viewer.campaign, cast(User, viewer.user)
    with recording(campaign, actions.lock_as_gm(viewer)):
        if Campaign.objects.filter(pk=campaign.pk, deleted_at=None).update(deleted_at=timezone.now()):
            _tell_the_table(campaign, history.Kind.CAMPAIGN_DELETED, user)
            logger.info("Campaign %s was deleted by account %s.", campaign.key, user.pk)


@transaction.atomic
def restore_campaign(user: User, campaign_key: str) -> Campaign:
    restorable = access.restorable_campaigns(user)
    with recording(get_object_or_404(restorable, key=campaign_key), None):
        # Asked again under the lock: another GM may have got here first.
        campaign = get_object_or_404(restorable, key=campaign_key)
        since, campaign.deleted_at = campaign.deleted_at, None
        campaign.save(update_fields=["deleted_at"])
        # Deadlines get back the time that it was away. If it is paused, they get it when the pause is lifted.
        if not campaign.paused_at:
            signals.pause_lifted.send(Campaign, campaign=campaign, since=since)
        _tell_the_table(campaign, history.Kind.CAMPAIGN_RESTORED, user)
    logger.info("Campaign %s was restored by account %s.", campaign.key, user.pk)
    return campaign


def _tell_the_table(campaign: Campaign, kind: AccountEvent.Kind, by: User) -> None:
    # A GM who was replaced lately can restore it, and so must hear of it.
    replaced = campaign.members.filter(replaced_at__gt=timezone.now() - RESTORABLE_FOR)
    for user in User.objects.filter(pk__in=(campaign.members.present() | replaced).values("user")):
        history.record(user, kind, by=by, detail=campaign.name)

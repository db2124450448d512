"""What the worker does when a wait's time comes.

It never ends a round, so nothing that it does can bring on more than the rest of one: a site that was down for a week
comes back to the round that it left.
"""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.dispatch import Signal

from campaigns.ledger.recording import recording
from campaigns.models import Campaign, Member
from posts.actions.automatic_moves import move_automatically
from posts.models import Awaited
from posts.waiting import clocks, waits
from posts.waiting.waits import Wait
from rules.dice import Dice

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=15)

# Sent inside the transaction that marks the wait as reminded, so whatever a receiver stores is stored exactly once.
# Argument: reminder.
reminded = Signal()


@dataclass(frozen=True)
class Reminder:
    member: Member
    wait: Wait


def run_due(now: datetime, dice: Dice) -> list[Reminder]:
    """Any number of processes may call this at once: each thing is done by one of them."""
    reminders = []
    for pk, campaign_id in list(_due(Awaited.objects.all(), now).values_list("pk", "scene__campaign")):
        try:
            reminders += _run(Campaign.objects.get(pk=campaign_id), pk, now, dice)
        except Exception:  # one table's trouble must not stop the clocks of the rest
            logger.exception("The wait %s could not be dealt with.", pk)
            Awaited.objects.filter(pk=pk).update(wake_at=now + RETRY_AFTER)
    return reminders


def _due(rows: QuerySet[Awaited], now: datetime) -> QuerySet[Awaited]:
    return rows.filter(wake_at__lte=now, scene__campaign__paused_at=None, scene__campaign__deleted_at=None)


def _run(campaign: Campaign, pk: int, now: datetime, dice: Dice) -> list[Reminder]:
    with recording(campaign, None):
        # Asked again under the lock: another server, or the player, may have got here first.
        if not (row := _due(waits.rows(), now).filter(pk=pk).first()):
            return []
        pace, absence, reminders = clocks.pace_of(campaign.pk), waits.absence_of(row.character), []
        away = clocks.absence_without_borrower(row, absence)
        late = row.reminded and row.deadline is not None and row.deadline <= now
        if row.character and (late or (away and away.covers(now))):
            move_automatically(row, dice)
            # If it could not be done, it is left to the people at the table.
            Awaited.objects.filter(pk=pk).update(deadline=None, wake_at=None)
            return []
        if pace and row.deadline and not row.reminded and row.deadline - clocks.reminder_lead(pace) <= now:
            # Nobody loses a turn for a reminder that came late.
            if row.deadline - now < clocks.reminder_lead(pace) / 2:
                row.deadline = now + clocks.reminder_lead(pace)
            row.reminded = True
            seats = campaign.members.present().select_related("user", "campaign")
            reminders = [Reminder(seat, Wait.of(row, seat)) for seat in seats if waits.is_responsible(row, seat, now)]
        clocks.set_wake_at(row, pace, absence, now)
        row.save(update_fields=["deadline", "reminded", "wake_at"])
        for reminder in reminders:
            reminded.send(Reminder, reminder=reminder)
        return reminders

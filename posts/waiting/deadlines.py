"""What the worker does when a wait's time comes."""

from dataclasses import dataclass
from datetime import datetime

from django.dispatch import Signal

from campaigns.ledger.recording import recording
from campaigns.models import Campaign, Member
from posts.models import Awaited
from posts.waiting import waits
from posts.waiting.waits import Wait
from rules.dice import Dice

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
    due = Awaited.objects.filter(wake_at__lte=now)
    for campaign in Campaign.objects.filter(pk__in=due.values("scene__campaign")):
        with recording(campaign, None):
            for row in waits.rows().filter(scene__campaign=campaign, wake_at__lte=now, reminded=False):
                row.reminded, row.wake_at = True, row.deadline
                row.save(update_fields=["reminded", "wake_at"])
                for member in campaign.members.present():
                    if waits.falls_to(row, member, now):
                        reminders.append(Reminder(member, Wait.of(row, member)))
                        reminded.send(Reminder, reminder=reminders[-1])
    return reminders

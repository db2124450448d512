"""When a wait is reminded, and when it runs out."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from campaigns.absences import Absence
from campaigns.models import Campaign
from posts.models import Awaited, Pace
from posts.waiting import waits

_CLOCK = ["deadline", "reminded", "wake_at"]


def pace_of(campaign_id: int) -> timedelta | None:
    hours = Pace.objects.filter(campaign=campaign_id).values_list("hours", flat=True).first()
    return timedelta(hours=hours) if hours else None


def reminder_lead(pace: timedelta) -> timedelta:
    """How long before its deadline a wait is reminded."""
    return pace / 4


def absence_without_borrower(row: Awaited, absence: Absence | None) -> Absence | None:
    """The absence, if it makes this wait run its standing order at once: nobody has borrowed the character."""
    return absence if absence and absence.borrower_id is None and not row.restored else None


def set_wake_at(row: Awaited, pace: timedelta | None, absence: Absence | None, now: datetime) -> None:
    moments = []
    if row.deadline and pace and not row.reminded:
        moments.append(row.deadline - reminder_lead(pace))
    elif row.deadline and row.character_id:  # nothing is ever done in the GM's place
        moments.append(row.deadline)
    if (away := absence_without_borrower(row, absence)) and now < away.ends:
        moments.append(away.starts)
    if absence and absence.borrower_id:
        # Waking moves the campaign's sequence, so whoever now plays the character gets a notice.
        moments += [moment for moment in (absence.starts, absence.ends) if now < moment]
    row.wake_at = min(moments, default=None)


def start(rows: Sequence[Awaited], campaign_id: int, players: dict[int, int | None]) -> None:
    """Set the clocks of new waits, before they are saved. `players` are by character."""
    pace, now = pace_of(campaign_id), timezone.now()
    away = Absence.objects.in_bulk(list(filter(None, players.values()))) if players else {}
    for row in rows:
        row.since, row.deadline = now, now + pace if pace else None
        set_wake_at(row, pace, away.get(players.get(row.character_id or 0)), now)


def reset(campaign: Campaign, *, afresh: bool = False, later_by: timedelta = timedelta()) -> None:
    """Recalculate the deadlines after a change of pace or of absences. Call it under the campaign's lock."""
    pace, now = pace_of(campaign.pk), timezone.now()
    rows = list(waits.rows().filter(scene__campaign=campaign))
    for row in rows:
        if afresh:
            row.deadline, row.reminded = now + pace if pace else None, False
        elif row.deadline and pace:
            row.deadline = min(row.deadline + later_by, max(row.deadline, now + pace))
        set_wake_at(row, pace, waits.absence_of(row.character), now)
    Awaited.objects.bulk_update(rows, _CLOCK)


def after_pause(campaign: Campaign, since: datetime, **sent: Any) -> None:
    """The time that a pause took is given back."""
    reset(campaign, later_by=timezone.now() - since)

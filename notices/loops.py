"""The worker's loops for notices and for mail. They are two because a mail server may hang."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.access import can_send_mail
from jobs.loops import Loop
from notices import collecting, storage
from notices.mail import account_events, outbox, password_links
from posts.actions.deadlines import run_due
from rules.dice import SystemDice

logger = logging.getLogger(__name__)

BETWEEN_DEADLINES = timedelta(minutes=1)


class NoticesLoop(Loop):
    name = "notices"
    deadlines_at: datetime | None = None

    def round(self, now: datetime) -> None:
        if self.deadlines_at is None or now - self.deadlines_at >= BETWEEN_DEADLINES:
            self.deadlines_at = now
            with self.isolated("deadlines"):
                run_due(now, SystemDice())
            storage.delete_old(now)
        moved = collecting.campaigns_behind()
        for campaign in moved:
            if self.stopping.is_set():
                return
            with self.isolated(f"the notices of campaign {campaign.key}"):
                collecting.collect(campaign, now)
        # All of them once a minute, in case another worker died between collecting and this.
        storage.close_finished(None if self.deadlines_at == now else moved)


class MailLoop(Loop):
    name = "mail"

    def run(self) -> None:
        if settings.EMAIL_URL and not can_send_mail():
            logger.warning("No notices will be mailed: their links need the site's address. Set CANDIL_URL.")
        super().run()

    def round(self, now: datetime) -> None:
        started = timezone.now()
        for account in password_links.due(now):
            if self.stopping.is_set():
                return
            with self.isolated(f"the password link of account {account}"):
                password_links.deliver(account, now + (timezone.now() - started))
        for event in account_events.due(now):
            if self.stopping.is_set():
                return
            with self.isolated(f"the mail about account event {event}"):
                account_events.deliver(event, now + (timezone.now() - started))
        for box in outbox.mailboxes_due(now):
            if self.stopping.is_set():
                return
            with self.isolated(f"the mail of account {box}"):
                outbox.deliver(box, now + (timezone.now() - started))

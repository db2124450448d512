"""Changing a campaign's rulebook. Each change is one edit in the ledger."""

from dataclasses import replace

from django.http import Http404
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.ledger.recording import editing
from rulebook import plans
from rulebook.loading import book_of
from rulebook.packs import packs_for
from rulebook.plans import Plan
from rulebook.storing import store
from rules.book import Book


def carry_out(viewer: Viewer, plan: Plan, reason: str = "") -> None:
    """The plan must have been checked. Raises TableError if the book is no longer the one that it was made for."""
    with editing(viewer.campaign, campaign_access.require_gm(viewer), reason):
        viewer.campaign.refresh_from_db(fields=["uses_rulebook"])
        if book_of(viewer.campaign).entries != plan.before.entries:
            raise TableError(_("The rulebook has changed meanwhile, so nothing was done. Try again."))
        store(viewer.campaign, plan)
    viewer.memo.clear()


def bring(viewer: Viewer, brought: Book, reason: str = "") -> Plan:
    plan = plans.merging(book_of(viewer.campaign), brought)
    carry_out(viewer, plan, reason)
    return plan


def add_pack(viewer: Viewer, key: str) -> Plan:
    """Add the entries that the book lacks. Those that it has stay as the GM left them."""
    if not (pack := packs_for(viewer.campaign.system).get(key)):
        raise Http404
    book = book_of(viewer.campaign)
    missing = tuple(entry for entry in pack.book.entries if not book.named(type(entry), entry.name))
    return bring(viewer, replace(pack.book, entries=missing))

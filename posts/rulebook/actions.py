"""Changing a campaign's rulebook. Each change is checked first, and is one edit in the ledger."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.ledger.recording import editing
from posts.actions.renamed_entries import follow_renames
from posts.rulebook.checking import Mistaken, check, worded
from rulebook import mentions, plans
from rulebook.labels import localized
from rulebook.loading import book_of
from rulebook.packs import packs_for
from rulebook.plans import Plan
from rulebook.sections import sections_of
from rulebook.storing import store
from rules.book import BadBook, Book, Entry, read_entry


def plan_entry(viewer: Viewer, book: Book, kind: str, key: str, values: Mapping[str, Any]) -> Plan:
    """A checked plan whose first entry is this one. The rest follow its change of name. Raises Mistaken."""
    name = values["name"]
    try:
        entry = read_entry(kind, name if isinstance(name, str) else name["es"], values, key=key)
    except BadBook as error:
        raise Mistaken(worded(viewer, error.mistakes)) from None
    old, others = book.get(Entry, key), []
    if old and old.name != entry.name:
        entry, *others = (
            mentions.renamed_in(one, old, localized(entry.name), book) for one in (entry, *mentions.naming(old, book))
        )
    check(viewer, Plan(book, (entry,)))
    return Plan(book, (entry, *others))


def carry_out(viewer: Viewer, plan: Plan, reason: str = "") -> None:
    """The plan must have been checked. Raises TableError if the book is no longer the one that it was made for."""
    with editing(viewer.campaign, campaign_access.require_gm(viewer), reason):
        viewer.campaign.refresh_from_db(fields=["uses_rulebook"])
        if book_of(viewer.campaign).entries != plan.before.entries:
            raise TableError(_("The rulebook has changed meanwhile, so nothing was done. Try again."))
        store(viewer.campaign, plan)
        follow_renames(viewer.campaign, plan.before, plan.after)
    viewer.memo.clear()


def delete(viewer: Viewer, book: Book, entry: Entry) -> None:
    """Raises Mistaken, and TableError."""
    check(viewer, plan := Plan(book, removed=(entry,)))
    carry_out(viewer, plan)


def bring(viewer: Viewer, brought: Book, reason: str = "") -> Plan:
    """Each entry replaces the one of its name. Raises Mistaken, and TableError."""
    campaign_access.require_gm(viewer)
    check(viewer, plan := plans.merging(book_of(viewer.campaign), brought))
    carry_out(viewer, plan, reason)
    return plan


def add_pack(viewer: Viewer, key: str) -> Plan:
    """Add the entries that the book lacks. Those that it has, and a game's own sheet, stay as the GM left them."""
    if not (pack := packs_for(viewer.campaign.system).get(key)):
        raise Http404
    book, shipped = book_of(viewer.campaign), pack.book_in(get_language())
    missing = tuple(entry for entry in shipped.entries if not book.named(type(entry), entry.name))
    sections = {} if sections_of(viewer.campaign).export(viewer.campaign) else shipped.sections
    return bring(viewer, Book(missing, sections), localized(pack.title))

"""Copying entries from a pack, or from another campaign that the GM runs."""

from dataclasses import dataclass, replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.views import campaign_view
from posts.rulebook import access, actions, listing
from posts.rulebook.checking import Mistaken, Problem
from posts.rulebook.stand_ins import describer_for
from rulebook import mentions
from rulebook.labels import localized
from rulebook.packs import packs_for
from rulebook.plans import Plan
from rules.book import Book, Entry

# Checking more would hold a request too long. A file takes a whole book, in the background.
MOST_AT_ONCE = 100


@dataclass(frozen=True)
class Source:
    key: str
    title: str
    book: Book
    text: str = ""
    is_pack: bool = False
    # How many of its entries the campaign lacks.
    missing: int = 0


def pack_offers(viewer: Viewer) -> list[Source]:
    offers = []
    for pack in packs_for(viewer.campaign.system).values():
        book, title, text = pack.book_in(get_language()), localized(pack.title), localized(pack.text)
        missing = sum(not _counterpart(viewer, entry) for entry in book.entries)
        offers.append(Source(pack.key, title, book, text, is_pack=True, missing=missing))
    return offers


@campaign_view
def sources(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaigns = [other.campaign for other in access.other_books(viewer)]
    context = {"tab": "rulebook", "packs": pack_offers(viewer), "campaigns": campaigns}
    return render(request, "rulebook/sources.html", context)


@campaign_view
def copy(request: HttpRequest, viewer: Viewer, source_key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    source, problems = _source_or_404(viewer, source_key), list[Problem]()
    if request.method == "POST":
        try:
            messages.success(request, told(_copied(request, viewer, source)))
            return redirect("rulebook:book", viewer.campaign.key)
        except TableError as error:
            messages.error(request, str(error))
        except Mistaken as error:
            problems = error.problems
    describer = describer_for(viewer, source.book)
    context = listing.listing(request, viewer, source.book.entries, describer)
    rows = []
    for entry, shown in zip(context["page"], context["entries"], strict=True):
        own = _counterpart(viewer, entry)
        ticked = entry.key in request.POST.getlist("entries") if request.POST else not own and source.is_pack
        same = own is not None and replace(entry, key=own.key) == own
        rows.append((shown, ticked, same, describer.differences(own, entry) if own else []))
    context |= {"tab": "rulebook", "source": source, "rows": rows, "problems": problems}
    return render(request, "rulebook/copy.html", context)


def told(plan: Plan) -> str:
    added, changed, removed = len(plan.added), len(plan.changed), len(plan.removed)
    sentences = (
        (added, ngettext("%(count)s entry added.", "%(count)s entries added.", added)),
        (changed, ngettext("%(count)s entry changed.", "%(count)s entries changed.", changed)),
        (removed, ngettext("%(count)s entry deleted.", "%(count)s entries deleted.", removed)),
    )
    said = " ".join(sentence % {"count": count} for count, sentence in sentences if count)
    return said or (_("Changes saved.") if plan.sections else _("The rulebook had all that already."))


def _copied(request: HttpRequest, viewer: Viewer, source: Source) -> Plan:
    if "whole" in request.POST and source.is_pack:
        return actions.add_pack(viewer, source.key)
    keys = set(request.POST.getlist("entries"))
    if not (ticked := [entry for entry in source.book.entries if entry.key in keys]):
        raise TableError(_("Tick the entries to copy."))
    # What they name comes with them, unless the campaign has its own.
    needed = mentions.with_all_they_need(ticked, source.book)
    entries = tuple(entry for entry in needed if entry.key in keys or not _counterpart(viewer, entry))
    if len(entries) > MOST_AT_ONCE:
        said = _("Up to %(limit)s entries are copied at once, with those that they name. For more, import a file.")
        raise TableError(said % {"limit": MOST_AT_ONCE})
    return actions.bring(viewer, Book(entries), source.title)


def _source_or_404(viewer: Viewer, key: str) -> Source:
    if pack := next((offer for offer in pack_offers(viewer) if offer.key == key), None):
        return pack
    if other := next((other for other in access.other_books(viewer) if other.campaign.key == key), None):
        return Source(key, other.campaign.name, access.book(other))
    raise Http404


def _counterpart(viewer: Viewer, entry: Entry) -> Entry | None:
    return access.book(viewer).named(type(entry), entry.name)

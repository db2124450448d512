from typing import Any

from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ledger.models import Change
from campaigns.views import campaign_view
from characters.adapter import adapter_for
from characters.belongings.access import holders_of
from characters.rehearsal import CastError
from characters.rulings import rulings_for
from posts.history.events import of_the_house
from posts.rulebook import access, listing, trying
from posts.rulebook.checking import problems_in
from posts.rulebook.stand_ins import describer_for
from posts.rulebook.views.copying import pack_offers
from posts.views.history import history_page
from posts.writing.newcomers import world_with
from rulebook import labels, mentions
from rulebook.labels import localized
from rulebook.plans import Plan
from rulebook.sections import models_of, sections_of
from rules.book import Being, Creature, Entry


@campaign_view
def book(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not access.has_a_rulebook(viewer):
        raise Http404
    entries, manages = access.entries(viewer), campaign_access.can_manage(viewer)
    has_beings = adapter_for(viewer.campaign).system.book.has_beings
    context = listing.listing(request, viewer, entries, describer_for(viewer)) | {
        "tab": "rulebook",
        "manages": manages,
        "is_empty": not entries,
        "every_kind": [(key, one) for key, one in labels.KINDS.items() if has_beings or key != Being.kind],
        "links": sections_of(viewer.campaign).links(viewer),
        "packs": pack_offers(viewer) if manages and not entries else [],
    }
    return render(request, "rulebook/book.html", context)


@campaign_view
def entry(request: HttpRequest, viewer: Viewer, entry_key: str) -> HttpResponse:
    found = access.entry_or_404(viewer, entry_key)
    needed = mentions.named_by(found, access.book(viewer)) if viewer.reads_all else []
    describer = describer_for(viewer)
    context = {
        "tab": "rulebook",
        "kind": found.kind,
        "entry": listing.shown(viewer, found, describer),
        "needed": [listing.shown(viewer, one, describer) for one in needed],
    }
    if isinstance(found, Creature) and access.reads_rules_of(viewer, found):
        context["scores"] = _worked_out(viewer, found)
    if campaign_access.can_manage(viewer):
        context |= _for_the_gm(request, viewer, found)
    return render(request, "rulebook/entry.html", context)


def _worked_out(viewer: Viewer, creature: Creature) -> list[tuple[str, int]]:
    try:
        world = world_with(viewer.campaign, creature)
    except CastError:  # the page lists its problems
        return []
    [one], rulings = world.cast, rulings_for(viewer.campaign)
    return [(localized(name), value) for name, value in (*rulings.toughness(one), *rulings.key_scores(world, one.id))]


def _for_the_gm(request: HttpRequest, viewer: Viewer, entry: Entry) -> dict[str, Any]:
    book = access.book(viewer)
    form = trying.TrialForm(viewer, entry.kind, request.GET) if trying.can_be_tried(entry.kind) else None
    # A void or a change of house rules can take away what it names. Checking a creature would write.
    problems = [] if isinstance(entry, Creature) else problems_in(viewer, Plan(book, (entry,)))
    return {
        "manages": True,
        "problems": problems,
        "holders": holders_of(viewer.campaign, entry.key),
        "trial_form": form,
        "trial": trying.try_entry(viewer, book, entry, form) if form and "try" in request.GET else None,
        "stylesheet": adapter_for(viewer.campaign).stylesheet,
    }


@campaign_view
def history(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign_access.require_gm(viewer)
    changes = Change.objects.filter(event=OuterRef("pk"), model__in=models_of(viewer.campaign))
    context = {
        "tab": "rulebook",
        "title": _("History of the rulebook"),
        "way_back": reverse("rulebook:book", args=[viewer.campaign.key]),
        "back_label": _("Rulebook"),
    }
    return history_page(request, viewer, of_the_house(viewer).filter(Exists(changes)), None, context)

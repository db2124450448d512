from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.text_lists import join_names
from campaigns.views import campaign_view
from characters.roster import Roster
from chronicle import access
from chronicle.clues.forms import NewClueForm
from chronicle.models import Page
from chronicle.pages.actions import save_page
from chronicle.pages.giving import GiveForm
from chronicle.pages.holders import clues, givers
from chronicle.pages.unread import unread_pages
from posts.actions import handouts
from posts.wording import Wording, as_text
from rules.refusals import Refused


@campaign_view
def clue_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    can_manage = campaign_access.can_manage(viewer)
    form = NewClueForm(request.POST or None, request.FILES or None)
    if form.is_bound:
        campaign_access.require_gm(viewer)
    if form.is_valid():
        try:
            save_page(viewer, form.cleaned_data["key"], form.wanted())
            return redirect("chronicle:clues", viewer.campaign.key)
        except Refused as refused:
            form.add_error("text", Wording(Roster.of(viewer)).refusal(refused.refusal))
    found = clues(viewer)
    context = {
        "tab": "clues",
        "clues": [(clue, new_key(), campaign_access.can_write(viewer) and givers(viewer, clue)) for clue in found],
        "party": handouts.possible_receivers(viewer).items(),
        "unread": {mark.page_id for mark in unread_pages([viewer])},
        "form": form,
    }
    return render(request, f"chronicle/clues/{'table' if can_manage else 'known'}.html", context)


@require_POST
@campaign_view
def give(request: HttpRequest, viewer: Viewer, page_key: str) -> HttpResponse:
    page = access.page_or_404(viewer, page_key)
    form = GiveForm(request.POST, viewer, clues(viewer, page)[0])
    if not form.is_possible:
        raise Http404
    if not form.is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
        return _back(request, page)
    data, party = form.cleaned_data, handouts.possible_receivers(viewer)
    try:
        scene = handouts.hand_out(viewer, page.key, data["to"], data.get("giver"), data["key"])
    except Refused as refused:
        messages.error(request, as_text(Wording(Roster.of(viewer)).refusal(refused.refusal)))
    else:
        said = {"page": page, "names": join_names(party[key] for key in data["to"]), "scene": scene}
        messages.success(request, _("“%(page)s” goes to %(names)s. Its card is in “%(scene)s”.") % said)
    return _back(request, page)


@require_POST
@campaign_view
def take_back(request: HttpRequest, viewer: Viewer, page_key: str) -> HttpResponse:
    page = access.page_or_404(viewer, page_key)
    handouts.take_back(viewer, page.key, request.POST.get("to", "").replace("\0", ""))
    return _back(request, page)


def _back(request: HttpRequest, page: Page) -> HttpResponse:
    return redirect("chronicle:clues", page.campaign.key) if "table" in request.POST else redirect(page)

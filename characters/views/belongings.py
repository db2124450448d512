"""Changing a sheet's conditions, powers and things by hand, and the things in the stash."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.views import campaign_view
from campaigns.views.decorators import under_lock
from characters import access as character_access
from characters.belongings import access, editing
from characters.forms.belongings import BeingForm, ConditionForm, PowerForm, ThingForm
from characters.models import Character
from characters.shared_rows import being_of
from core.requests import parameter
from rulebook.loading import book_of
from rules.book.entries import Item


@campaign_view
def conditions(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    character = character_access.character_or_404(viewer, key)
    if handle := request.POST.get("remove"):
        editing.end_condition(viewer, character, handle)
        return redirect(character)
    form = ConditionForm(_sent(request), book_of(viewer.campaign))
    if form.is_valid():
        try:
            editing.set_condition(viewer, character, form.borne)
            return redirect(character)
        except TableError as error:
            form.add_error(None, str(error))
    title = _("Put a condition on %(name)s") % {"name": character}
    intro = _("It goes in the sheet's history. To tell it on a card, use the tracker of a scene.")
    return _page(request, character.get_absolute_url(), form=form, title=title, intro=intro)


@campaign_view
def powers(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    character = character_access.character_or_404(viewer, key)
    back = f"{character.get_absolute_url()}#powers"
    if power := request.POST.get("remove"):
        editing.unlist_power(viewer, character, power)
        return redirect(back)
    form = PowerForm(_sent(request), book_of(viewer.campaign))
    if form.is_valid():
        editing.list_power(viewer, character, form.cleaned_data["power"])
        return redirect(back)
    return _page(request, back, form=form, title=_("Give %(name)s a power") % {"name": character})


@campaign_view
@under_lock
def being(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    campaign_access.require_gm(viewer)
    character = character_access.character_or_404(viewer, key)
    form = BeingForm(_sent(request), book_of(viewer.campaign), being_of(character))
    if form.is_valid():
        editing.set_being(viewer, character, form.cleaned_data["being"])
        return redirect(character)
    title = _("Transform %(name)s") % {"name": character}
    intro = _("The sheet keeps its traits and counters. To tell it on a card, use the roll builder of a scene.")
    return _page(request, character.get_absolute_url(), form=form, title=title, intro=intro)


@campaign_view
@under_lock
def things(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = character_access.describable_or_404(viewer, key)
    return _thing(request, viewer, character, f"{character.get_absolute_url()}#things")


@campaign_view
@under_lock
def stashed(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not campaign_access.can_write(viewer):
        raise Http404
    return _thing(request, viewer, None, reverse("posts:stash", args=[viewer.campaign.key]))


def _thing(request: HttpRequest, viewer: Viewer, character: Character | None, back: str) -> HttpResponse:
    handle = parameter(request, "thing")
    row = editing.thing_called(viewer, character, handle) if handle else None
    if not (row or handle or character or viewer.is_gm):
        raise Http404
    gone = _("That thing is no longer there.")
    if handle and not row and not (request.POST.get("note") or "").strip():
        messages.info(request, gone)
        return redirect(back)
    if row and "approve" in request.POST:
        try:
            editing.approve_thing(viewer, character, handle, request.POST["approve"])
        except TableError as error:
            messages.error(request, str(error))
        return redirect(back)
    items = [item for item in book_of(viewer.campaign).all(Item) if viewer.is_gm or not item.secret]
    form = ThingForm(_sent(request), row, items, counts=not row or access.can_count(viewer, row))
    if handle and not row:
        # The form comes back, so that the note is not lost.
        form.add_error(None, gone)
    elif form.is_valid():
        try:
            if row:
                editing.change_thing(viewer, character, handle, **form.cleaned_data)
            else:
                editing.add_thing(viewer, character, **form.cleaned_data)
            return redirect(back)
        except TableError as error:
            form.add_error(None, str(error))
    waits = not row and items and not viewer.is_gm
    intro = _("One that the rulebook lists works once the game master has approved it.") if waits else ""
    return _page(request, back, form=form, title=str(row) if row else _("Add a thing"), intro=intro)


def _sent(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _page(request: HttpRequest, back: str, **context: Any) -> HttpResponse:
    return render(request, "campaigns/form.html", {"tab": "characters", "cancel_url": back, **context})

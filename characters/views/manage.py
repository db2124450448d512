"""The GM's tools on the list of characters and on each sheet."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import TableError
from campaigns.text_lists import join_names
from campaigns.views import campaign_view
from campaigns.views.decorators import under_lock
from characters import access
from characters.actions import manage
from characters.actions.copy import copy_character
from characters.actions.remove import has_history, remove_character
from characters.forms.manage import CopiesForm, HandOverForm, NewCharacterForm, PlayerForm
from characters.models import Character

ONE_CLICK = {
    "make-known": (manage.make_known, gettext_lazy("The players now know of %(name)s.")),
    "drop-alias": (manage.drop_alias, gettext_lazy("The players now see the name %(name)s, in earlier posts too.")),
    "retire": (manage.retire, gettext_lazy("%(name)s is retired. Their posts and their history stay.")),
    "bring-back": (manage.bring_back, gettext_lazy("%(name)s is back in play.")),
}


@campaign_view
def add(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    campaign_access.require_gm(viewer)
    form = NewCharacterForm(_post_data(request), viewer=viewer)
    if form.is_valid():
        try:
            name, feminine = form.cleaned_data["name"], form.cleaned_data.get("feminine", False)
            return redirect(manage.add_character(viewer, name, feminine=feminine, **form.owner))
        except ValidationError as error:
            form.add_error("name", error)
    return _page(
        request,
        form=form,
        title=_("Add a character"),
        intro=_("A name is enough: it gets an average sheet that you can edit at any time."),
        submit=_("Add the character"),
        cancel_url=reverse("characters:list", args=[viewer.campaign.key]),
    )


@campaign_view
def copy(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = _character_for_gm(viewer, key)
    form = CopiesForm(_post_data(request))
    if form.is_valid():
        if copies := copy_character(viewer, character, **form.cleaned_data):
            names = join_names(copy.name for copy in copies)
            messages.success(request, _("Added: %(names)s.") % {"names": names})
        return redirect("characters:list", viewer.campaign.key)
    return _page(
        request,
        form=form,
        title=_("Make copies of %(name)s") % {"name": character},
        intro=_("Each is a numbered non-player character with this sheet as it is now, unknown until it appears."),
        submit=_("Make the copies"),
        cancel_url=character.get_absolute_url(),
    )


@campaign_view
@under_lock
def hand_over(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = _character_for_gm(viewer, key)
    form = HandOverForm(_post_data(request), viewer=viewer, initial={"player": PlayerForm.choice_of(character)})
    if form.is_valid():
        try:
            manage.hand_over(viewer, character, **form.owner)
        except TableError as error:
            form.add_error(None, str(error))
        else:
            player = form.owner.get("player")
            done = _("%(player)s now plays %(name)s.") if player else _("%(name)s is now in your hands.")
            messages.success(request, done % {"name": character, "player": player and player.name})
            return redirect(character)
    return _page(
        request,
        form=form,
        title=_("Hand over %(name)s") % {"name": character},
        intro=_("Its new player reads its sheet, its history and every secret that it has been told."),
        submit=_("Hand the character over"),
        cancel_url=character.get_absolute_url(),
    )


@require_POST
@campaign_view
def one_click(request: HttpRequest, viewer: Viewer, key: str, tool: str) -> HttpResponse:
    character = _character_for_gm(viewer, key)
    if tool not in ONE_CLICK:
        raise Http404
    action, done = ONE_CLICK[tool]
    try:
        action(viewer, character)
        messages.success(request, done % {"name": character})
    except TableError as error:
        messages.error(request, str(error))
    return redirect(character)


@campaign_view
def remove(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    character = _character_for_gm(viewer, key)
    named = {"name": character.name}
    if request.method == "POST":
        try:
            remove_character(viewer, character)
        except TableError as error:
            messages.error(request, str(error))
            return redirect(character)
        messages.success(request, _("%(name)s has been deleted.") % named)
        return redirect("characters:list", viewer.campaign.key)
    if has_history(character):
        messages.error(request, _("%(name)s is part of the story, and can only be retired.") % named)
        return redirect(character)
    return _page(
        request,
        title=_("Delete %(name)s?") % named,
        intro=_("It has not been in play. Its sheet, portrait and notes go with it, and cannot be brought back."),
        submit=_("Delete"),
        danger=True,
        cancel_url=character.get_absolute_url(),
    )


def _character_for_gm(viewer: Viewer, key: str) -> Character:
    campaign_access.require_gm(viewer)
    return access.character_or_404(viewer, key)


def _post_data(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    return render(request, "campaigns/form.html", {"tab": "characters", **context})

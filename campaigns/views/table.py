"""Who sits at the table, and in which role."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import access, actions
from campaigns.access import Viewer
from campaigns.forms import ChangeRoleForm
from campaigns.text_lists import join_names
from campaigns.views.decorators import campaign_view, under_lock
from core.requests import origin_of

LOOPBACK = {"localhost", "127.0.0.1", "::1"}


@campaign_view
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    origin = origin_of(request)
    context = {
        "tab": "table",
        "members": access.members(viewer),
        "can_manage": access.can_manage(viewer),
        "invitations": access.invitations(viewer).select_related("seat"),
        "reserved_seats": access.reserved_seats(viewer).prefetch_related("characters"),
        "unplayed": _in_play(viewer.campaign.characters.filter(player=None)) if access.can_manage(viewer) else [],
        "origin": origin,
        "only_here": urlsplit(origin).hostname in LOOPBACK,
    }
    return render(request, "campaigns/table.html", context)


@campaign_view
@under_lock
def change_role(request: HttpRequest, viewer: Viewer, member_key: str) -> HttpResponse:
    access.require_gm(viewer)
    member = access.member_or_404(viewer, member_key)
    form = ChangeRoleForm(request.POST if request.method == "POST" else None, initial={"role": member.role})
    if form.is_valid():
        try:
            actions.change_role(viewer, member, form.cleaned_data["role"])
        except actions.TableError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Role saved for %(name)s.") % {"name": member.name})
            return redirect(table_url(viewer))
    warning = _("A lesser role ends every invitation link, since they may have kept one.")
    intro = warning if access.invitations(viewer).exists() else ""
    return table_form(request, viewer, title=_("Role of %(name)s") % {"name": member.name}, intro=intro, form=form)


@campaign_view
def remove(request: HttpRequest, viewer: Viewer, member_key: str) -> HttpResponse:
    access.require_gm(viewer)
    member = access.member_or_404(viewer, member_key)
    if member == viewer.member:
        return redirect("campaigns:leave", viewer.campaign.key)
    if request.method == "POST":
        actions.remove(viewer, member)
        messages.success(request, _("%(name)s is no longer at the table.") % {"name": member.name})
        return redirect(table_url(viewer))
    intro = _("They lose their seat at once, and need a new invitation to come back. What they wrote stays.")
    if theirs := _in_play(member.characters.all()):
        intro += " " + _("You take over %(names)s, and can then choose another player.") % {"names": join_names(theirs)}
    if access.invitations(viewer).exists():
        intro += " " + _("Every invitation link stops working, since they may have kept one.")
    return table_form(
        request,
        viewer,
        title=_("Remove %(name)s from the table?") % {"name": member.name},
        intro=intro,
        submit=_("Remove from the table"),
        danger=True,
    )


@campaign_view
def leave(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    member = access.require_member(viewer)
    try:
        actions.require_another_gm(member)
        if request.method == "POST":
            actions.leave(viewer)
            messages.success(request, _("You have left %(campaign)s.") % {"campaign": viewer.campaign.name})
            return redirect("campaigns:home")
    except actions.TableError as error:
        messages.error(request, str(error))
        return redirect(table_url(viewer))
    return table_form(
        request,
        viewer,
        title=_("Leave this campaign?"),
        intro=_("You will need a new invitation to come back. What you wrote stays."),
        submit=_("Leave the campaign"),
        danger=True,
    )


def _in_play(characters: QuerySet[Any]) -> QuerySet[Any]:
    return characters.filter(npc=False, status="active")


def table_url(viewer: Viewer) -> str:
    return reverse("campaigns:table", args=[viewer.campaign.key])


def table_form(request: HttpRequest, viewer: Viewer, **context: Any) -> HttpResponse:
    return render(request, "campaigns/form.html", {"tab": "table", "cancel_url": table_url(viewer), **context})

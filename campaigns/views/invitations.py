from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import access, actions
from campaigns.access import INVITATION_SESSION_KEY, Viewer
from campaigns.forms import InvitationForm
from campaigns.models import Role
from campaigns.views.decorators import campaign_view
from campaigns.views.table import table_form, table_url


@campaign_view
def invite(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        actions.invite(viewer, **form.cleaned_data)
        return redirect(f"{table_url(viewer)}#invitations")
    return table_form(
        request,
        viewer,
        title=_("Invite with a link"),
        intro=_("One link serves a whole group. Whoever opens it can create an account and join."),
        form=form,
        submit=_("Make the link"),
    )


@require_POST
@campaign_view
def invite_back(request: HttpRequest, viewer: Viewer, member_key: str) -> HttpResponse:
    actions.invite_back(viewer, member_key)
    return redirect(f"{table_url(viewer)}#invitations")


@campaign_view
def give_up_seat(request: HttpRequest, viewer: Viewer, member_key: str) -> HttpResponse:
    seat = get_object_or_404(access.reserved_seats(viewer), key=member_key)
    if request.method == "POST":
        actions.give_up_seat(viewer, member_key)
        return redirect(table_url(viewer))
    return table_form(
        request,
        viewer,
        title=_("Stop keeping a seat for %(name)s?") % {"name": seat.name},
        intro=_("Their characters pass to you, and the seat can no longer be claimed. What they wrote stays."),
        submit=_("Give up the seat"),
        danger=True,
    )


@require_POST
@campaign_view
def revoke(request: HttpRequest, viewer: Viewer, invitation_key: str) -> HttpResponse:
    actions.revoke(viewer, access.invitation_or_404(viewer, invitation_key))
    messages.success(request, _("The link no longer works. Those who came by it keep their seats."))
    return redirect(table_url(viewer))


@never_cache
def accept(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link only shows it, since chat apps open links to preview them."""
    invitation = access.live_invitation(token)
    request.session.pop(INVITATION_SESSION_KEY, None)
    if invitation is None:
        # Players go on using the link that they came by as their way to the campaign.
        if own := access.seat_for_token(token, request.user):
            return redirect(own.campaign)
        return render(request, "campaigns/invitation_gone.html", status=404)
    if not request.user.is_authenticated:
        request.session[INVITATION_SESSION_KEY] = token
    elif seat := access.seat_at(invitation.campaign, request.user):
        role = seat.get_role_display()
        messages.info(request, _("You already have a seat at this table. Your role: %(role)s.") % {"role": role})
        if invitation.seat and seat.role != Role.GM:
            said = _("To take the seat of %(name)s, leave the campaign first and ask for a new link.")
            messages.info(request, said % {"name": invitation.seat.name})
        return redirect(invitation.campaign)
    else:
        try:
            actions.require_may_rejoin(request.user, invitation)
            if request.method == "POST":
                actions.join(request.user, invitation)
                messages.success(request, _("You have joined %(campaign)s.") % {"campaign": invitation.campaign.name})
                return redirect(invitation.campaign)
        except actions.TableError as error:
            return render(request, "campaigns/invitation_gone.html", {"reason": error}, status=403)
    return render(request, "campaigns/invitation.html", {"invitation": invitation})

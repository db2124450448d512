"""The GM's controls over secrets: viewing the campaign as another member, and opening every secret."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from campaigns import access, actions
from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.views.decorators import campaign_view


@login_required
def view_as(request: HttpRequest, campaign_key: str) -> HttpResponse:
    """Not a `campaign_view`, which would give the member being viewed as, and not the real GM."""
    viewer = access.viewer_or_404(request.user, campaign_key)
    access.require_gm(viewer)
    home = viewer.campaign.get_absolute_url()
    back = request.POST.get("next") or request.GET.get("next", "")
    # Pages that only a GM has would be a dead end.
    back = back if back.startswith((f"{home}s/", f"{home}characters/")) and back.isprintable() else home
    if request.method != "POST":
        readers = access.members(viewer).exclude(role=Role.GM)
        context = {"viewer": viewer, "tab": "view_as", "readers": readers, "next": back}
        return render(request, "campaigns/view_as.html", context)
    key = request.POST.get("member", "")
    chosen = next((member.key for member in access.members(viewer) if member.key == key), None)
    request.session[access.VIEW_AS_SESSION_KEY] = {
        **request.session.get(access.VIEW_AS_SESSION_KEY, {}),
        viewer.campaign.key: chosen,
    }
    return redirect(back)


@campaign_view
def open_all(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    if request.method == "POST":
        actions.set_secrets_open(viewer, request.POST.get("open") == "yes")
        done = _("Every secret is open.") if viewer.campaign.secrets_open else _("Secrets are secret again.")
        messages.success(request, done)
        return redirect(viewer.campaign)
    return render(request, "campaigns/open_secrets.html", {"tab": "settings"})

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns import access, actions
from campaigns.access import Viewer
from campaigns.forms import SettingsForm, StartForm
from campaigns.games import game_choices
from campaigns.views.decorators import campaign_view, under_lock
from core.fields import values_of


@login_required
def start(request: HttpRequest) -> HttpResponse:
    assert request.user.is_authenticated
    form = StartForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and (reason := access.why_no_new_campaign(request.user)):
        form.add_error(None, reason)
    if form.is_valid():
        game = game_choices()[form.cleaned_data["system"]]
        with transaction.atomic():
            campaign = actions.start_campaign(request.user, **form.settings() | {"system": game.system})
            first_page = game.set_up(gm := Viewer.of(campaign.members.get()))
            for extra in form.ticked():
                extra.set_up(gm)
        messages.success(request, _("Your campaign is ready. Open a scene, and invite your players from Table."))
        return redirect(first_page or campaign)
    context = {
        "title": _("Start a campaign"),
        "intro": _("You will be its game master."),
        "form": form,
        "submit": _("Start the campaign"),
        "cancel_url": reverse("campaigns:home"),
    }
    return render(request, "campaigns/start.html", context)


@campaign_view
@under_lock
def change(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    form = SettingsForm(request.POST if request.method == "POST" else None, initial=values_of(viewer.campaign))
    if form.is_valid():
        actions.change_settings(viewer, **form.cleaned_data)
        messages.success(request, _("Settings saved."))
        return redirect("campaigns:settings", viewer.campaign.key)
    context = {
        "tab": "settings",
        "title": _("Settings"),
        "intro": _("Game system: %(system)s") % {"system": viewer.campaign.get_system_display()},
        "form": form,
    }
    return render(request, "campaigns/settings.html", context)

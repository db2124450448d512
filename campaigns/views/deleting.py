from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts.forms import PasswordForm
from accounts.models import User
from campaigns import access
from campaigns.access import Viewer
from campaigns.deleting import delete_campaign, restore_campaign
from campaigns.models import MAX_NAME
from campaigns.views.decorators import campaign_view
from rules.text import fold


class DeleteForm(PasswordForm):
    field_order = ["name", "password"]
    name = forms.CharField(
        label=gettext_lazy("Type its name to confirm"),
        max_length=2 * MAX_NAME,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, viewer: Viewer, data: QueryDict | None) -> None:
        super().__init__(cast(User, viewer.user), data)
        self.expected = viewer.campaign.name
        self.fields["name"].help_text = escape(self.expected)

    def clean_name(self) -> None:
        if fold(self.cleaned_data["name"]) != fold(self.expected):
            raise forms.ValidationError(_("That is not its name. Nothing was deleted."))


@campaign_view
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    campaign = viewer.campaign
    form = DeleteForm(viewer, request.POST if request.method == "POST" else None)
    if form.is_valid():
        delete_campaign(viewer)
        messages.success(request, _("%(campaign)s has been deleted.") % {"campaign": campaign.name})
        return redirect("campaigns:home")
    context = {
        "tab": "settings",
        "title": _("Delete this campaign?"),
        "intro": _("It disappears for everyone at the table, and they are told that you deleted it."),
        "form": form,
        "submit": _("Delete the campaign"),
        "danger": True,
        "cancel_url": reverse("campaigns:settings", args=[campaign.key]),
    }
    return render(request, "campaigns/delete.html", context)


@require_POST
@login_required
def restore(request: HttpRequest, campaign_key: str) -> HttpResponse:
    user = cast(User, request.user)
    # After a double click, or after another GM, it is back already.
    if seat := access.seats_of(user).filter(campaign__key=campaign_key).first():
        return redirect(seat.campaign)
    campaign = restore_campaign(user, campaign_key)
    messages.success(request, _("%(campaign)s is back, as it was.") % {"campaign": campaign.name})
    # A GM who was removed brings it back for the others, and stays removed.
    return redirect(campaign if access.seats_of(user).filter(campaign=campaign).exists() else "campaigns:home")

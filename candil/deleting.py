"""Deleting a campaign. It reaches into every app, so it lives here."""

import logging

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns import access, actions
from campaigns.access import Viewer
from campaigns.ledger.recording import recording
from campaigns.models import MAX_NAME, Campaign
from campaigns.views.decorators import campaign_view
from candil.chronicle.archive import leftovers
from rules.text import fold

logger = logging.getLogger(__name__)


def delete_campaign(viewer: Viewer) -> None:
    """It is gone for everyone at once. Its rows then go in short steps, so that other campaigns play on."""
    campaign, now = viewer.campaign, timezone.now()
    with transaction.atomic():
        gm = actions.lock_as_gm(viewer)
        with recording(campaign, gm):
            campaign.invitations.all().delete()
            campaign.members.update(user=None, kept_for="", removed_at=now)
            # Marked as an import that was given up, so that what a crash leaves of it is swept away like one.
            Campaign.objects.filter(pk=campaign.pk).update(public=False, importing_at=now - leftovers.GIVEN_UP_AFTER)
    logger.info("Campaign %s was deleted by account %s.", campaign.key, viewer.user.pk)
    leftovers.discard(campaign)


class DeleteForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Type its name to confirm"),
        max_length=2 * MAX_NAME,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    expected = ""

    def clean_name(self) -> None:
        if fold(self.cleaned_data["name"]) != fold(self.expected):
            raise forms.ValidationError(_("That is not its name. Nothing was deleted."))


@campaign_view
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    access.require_gm(viewer)
    campaign = viewer.campaign
    form = DeleteForm(request.POST if request.method == "POST" else None)
    form.expected, form.fields["name"].help_text = campaign.name, escape(campaign.name)
    if form.is_valid():
        delete_campaign(viewer)
        messages.success(request, _("%(campaign)s has been deleted.") % {"campaign": campaign.name})
        return redirect("campaigns:home")
    context = {
        "tab": "settings",
        "title": _("Delete this campaign?"),
        "intro": _("Its scenes, posts, characters and pictures go for good, for everyone at the table."),
        "form": form,
        "submit": _("Delete the campaign"),
        "danger": True,
        "cancel_url": reverse("campaigns:settings", args=[campaign.key]),
    }
    return render(request, "campaigns/delete.html", context)

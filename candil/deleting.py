"""Deleting a campaign, and restoring it. A deleted one is hidden by `campaigns.access` until `purging` erases it."""

import logging
from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from accounts import history
from accounts.forms import PasswordForm
from accounts.models import AccountEvent, User
from campaigns import access, actions, signals
from campaigns.access import Viewer
from campaigns.ledger.recording import recording
from campaigns.models import MAX_NAME, RESTORABLE_FOR, Campaign
from campaigns.views.decorators import campaign_view
from rules.text import fold

logger = logging.getLogger(__name__)


@transaction.atomic
def delete_campaign(viewer: Viewer) -> None:
    campaign, user = viewer.campaign, cast(User, viewer.user)
    with recording(campaign, actions.lock_as_gm(viewer)):
        if Campaign.objects.filter(pk=campaign.pk, deleted_at=None).update(deleted_at=timezone.now()):
            _tell_the_table(campaign, history.Kind.CAMPAIGN_DELETED, user)
            logger.info("Campaign %s was deleted by account %s.", campaign.key, user.pk)


@transaction.atomic
def restore_campaign(user: User, campaign_key: str) -> Campaign:
    restorable = access.restorable_campaigns(user)
    with recording(get_object_or_404(restorable, key=campaign_key), None):
        # Asked again under the lock: another GM may have got here first.
        campaign = get_object_or_404(restorable, key=campaign_key)
        since, campaign.deleted_at = campaign.deleted_at, None
        campaign.save(update_fields=["deleted_at"])
        # Deadlines get back the time that it was away. If it is paused, they get it when the pause is lifted.
        if not campaign.paused_at:
            signals.pause_lifted.send(Campaign, campaign=campaign, since=since)
        _tell_the_table(campaign, history.Kind.CAMPAIGN_RESTORED, user)
    logger.info("Campaign %s was restored by account %s.", campaign.key, user.pk)
    return campaign


def _tell_the_table(campaign: Campaign, kind: AccountEvent.Kind, by: User) -> None:
    # A GM who was replaced lately can restore it, and so must hear of it.
    replaced = campaign.members.filter(replaced_at__gt=timezone.now() - RESTORABLE_FOR)
    for user in User.objects.filter(pk__in=(campaign.members.present() | replaced).values("user")):
        history.record(user, kind, by=by, detail=campaign.name)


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

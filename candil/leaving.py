"""Deleting an account, which reaches into every app.

What it wrote for others stays, under "Former member"; what was only its own goes.
"""

import logging
from typing import cast

from django.apps import apps
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import can_step_down
from accounts.forms import PasswordForm
from accounts.models import User
from campaigns import access as campaign_access
from campaigns import actions as campaign_actions
from campaigns.access import Viewer
from campaigns.models import Campaign

logger = logging.getLogger(__name__)

# The models that hold a member's private data, each with the field that points to the member.
PERSONAL = {
    "campaigns.absence": "member",
    "characters.playernotes": "by",
    "chronicle.bookmark": "member",
    "chronicle.unreadpage": "member",
    "notices.notice": "member",
    "posts.addition": "member",
    "posts.draft": "author",
    "posts.marker": "member",
    "posts.savedroll": "member",
}


def campaigns_with_no_other_gm(user: User) -> list[Campaign]:
    """The campaigns that would be left without a GM."""
    found = []
    for seat in campaign_access.seats_of(user):
        try:
            campaign_actions.require_another_gm(seat)
        except campaign_actions.TableError:
            found.append(seat.campaign)
    return found


def is_only_owner(user: User) -> bool:
    return user.is_superuser and not can_step_down(user)


@transaction.atomic
def delete_account(user: User) -> None:
    """Raises TableError, and then nothing has changed."""
    if user.is_superuser:
        # Without the lock, the last two owners could both leave at once.
        list(User.objects.select_for_update(no_key=True).filter(is_superuser=True).order_by("pk"))
    if is_only_owner(user):
        raise campaign_actions.TableError(_("You are the site's only owner."))
    # Always in the same order, so that taking the campaigns' locks cannot deadlock.
    for seat in (campaign_access.seats_of(user) | campaign_access.deleted_seats_of(user)).order_by("campaign"):
        try:
            campaign_actions.leave(Viewer.of(seat))
        except campaign_actions.TableError:
            # A deleted campaign may lose its last GM. Nobody can restore it then, and it is erased in its time.
            if not seat.campaign.deleted_at:
                raise
    for label, field in PERSONAL.items():
        apps.get_model(label).objects.filter(**{f"{field}__user": user}).delete()
    number = user.pk
    user.delete()
    logger.info("Account %d was deleted by its holder.", number)


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    alone, only_owner = campaigns_with_no_other_gm(user), is_only_owner(user)
    if alone or only_owner:
        return render(
            request, "account/delete_first.html", {"campaigns_with_no_other_gm": alone, "only_owner": only_owner}
        )
    form = PasswordForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/delete.html", {"confirmation": form})
    try:
        delete_account(user)
    except campaign_actions.TableError:
        # The other GM or owner has just gone. The page now says so.
        return redirect("delete_account")
    auth.logout(request)
    messages.success(request, _("Your account has been deleted. Thank you for playing."))
    return redirect("/")

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.http import Http404

from accounts.models import User
from campaigns import access as campaign_access
from campaigns.models import Member, Role
from recruiting import access
from recruiting.actions.applications import add_message, reread
from recruiting.models import PENDING, Application, Block, Profile, State


def save_profile(user: User, **fields: Any) -> None:
    Profile.objects.update_or_create(user=user, defaults=fields)


@transaction.atomic
def block(user: User, person: User) -> None:
    """It also closes the applications between the two, as withdrawing or declining would."""
    if user == person:
        raise Http404
    Block.objects.get_or_create(by=user, blocked=person)
    they_run = campaign_access.seats_of(person).filter(role=Role.GM).values("campaign")
    between = Q(user=person) | Q(user=user, advert__campaign__in=they_run)
    # Always in the same order, so that taking the campaigns' locks cannot deadlock.
    for found in access.applications(user).filter(between, state__in=PENDING).order_by("advert__campaign"):
        if (application := reread(user, found)).is_pending:
            add_message(user, application, state=State.WITHDRAWN if application.user == user else State.DECLINED)


def close_blocked_applications(member: Member, **sent: Any) -> None:
    """A new GM's blocks, either way, close what they would have closed had that GM been there already."""
    if not (gm := member.user):
        return
    pending = Application.objects.filter(advert__campaign=member.campaign_id, state__in=PENDING)
    for application in pending.filter(user__blocks__blocked=gm):
        add_message(application.user, application, state=State.WITHDRAWN)
    for application in pending.filter(user__in=access.blocked_by(gm)):
        add_message(gm, application, state=State.DECLINED)


def unblock(user: User, name: str) -> None:
    user.blocks.filter(blocked__username=name).delete()

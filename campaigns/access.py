"""Who may read and do what in a campaign. Whatever is forbidden looks the same as missing."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db import DEFAULT_DB_ALIAS
from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import NEW_FOR, is_new
from accounts.models import User
from campaigns.models import RESTORABLE_FOR, Campaign, Invitation, Member, Role
from core import reads

Visitor = AbstractBaseUser | AnonymousUser

INVITATION_SESSION_KEY = "invitation"
# In the session: for each campaign's key, the member as whom the GM is viewing it.
VIEW_AS_SESSION_KEY = "view_as"
CAMPAIGNS_WHILE_NEW = 10


@dataclass(frozen=True, eq=False)
class Viewer:
    """Someone who may read a campaign. For a visitor to a public campaign, `member` is None."""

    campaign: Campaign
    member: Member | None
    user: Visitor
    read_only: bool = False
    # Lookups cached for one request. Left out of __init__, so that replace() never hands them to another reader.
    memo: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, member: Member, *, read_only: bool = False) -> Viewer:
        """A member's view, for work that has no request: mail, books, rehearsals."""
        return cls(member.campaign, member, member.user or AnonymousUser(), read_only)

    @property
    def role(self) -> str | None:
        return self.member.role if self.member and not self.member.removed_at else None

    @property
    def is_gm(self) -> bool:
        return self.role == Role.GM

    @property
    def is_player(self) -> bool:
        return self.role == Role.PLAYER

    @property
    def reads_all(self) -> bool:
        if self.role is None:
            return self.campaign.public and self.campaign.secrets_open
        if self.role == Role.SPECTATOR and self.campaign.spectators_read_all:
            return True
        return self.is_gm or self.campaign.secrets_open


def viewer_or_404(user: Visitor, campaign_key: str) -> Viewer:
    if "\0" in campaign_key:  # PostgreSQL raises on it
        raise Http404
    member = _seat_in(campaign_key, user.pk) if user.pk else None
    campaign = member.campaign if member else get_object_or_404(Campaign, key=campaign_key, public=True)
    if campaign.deleted_at:
        raise Http404
    if member:
        member.user = user  # type: ignore[assignment]  # already loaded, which saves a query
    return Viewer(campaign, member, user)


def _seat_in(campaign_key: str, user: int) -> Member | None:
    """With its campaign. The dates of joining and of being replaced are deferred."""
    sql = f"""
        SELECT {reads.columns(Campaign)}, m.id AS seat, m.key AS seat_key, m.role, m.kept_for
        FROM campaigns_campaign JOIN campaigns_member m ON m.campaign_id = campaigns_campaign.id
        WHERE campaigns_campaign.key = %s AND m.user_id = %s AND m.removed_at IS NULL
    """
    row: Any = next(iter(Campaign.objects.raw(sql, [campaign_key, user])), None)
    if row is None:
        return None
    # In the order of the model's fields.
    names = ("id", "key", "campaign_id", "user_id", "role", "removed_at", "kept_for")
    member = Member.from_db(
        DEFAULT_DB_ALIAS, names, (row.seat, row.seat_key, row.pk, user, row.role, None, row.kept_for)
    )
    member.campaign = row
    return member


def viewing_as(viewer: Viewer, session: SessionBase) -> Viewer:
    """The reader that a GM has asked to see the campaign as, or else the viewer itself."""
    key = session.get(VIEW_AS_SESSION_KEY, {}).get(viewer.campaign.key) if viewer.is_gm else None
    member = members(viewer).filter(key=key).first() if key else None
    if member is None:
        return viewer
    member.campaign = viewer.campaign
    return Viewer.of(member, read_only=True)


def why_no_new_campaign(user: User) -> str:
    """Empty if this user may start or import one."""
    if not is_new(user) or user.memberships.filter(role=Role.GM).count() < CAMPAIGNS_WHILE_NEW:
        return ""
    said = _("In its first %(days)s days, an account can run up to %(most)s campaigns.")
    return said % {"days": NEW_FOR.days, "most": CAMPAIGNS_WHILE_NEW}


def can_write(viewer: Viewer) -> bool:
    return not viewer.read_only and (viewer.is_gm or viewer.is_player)


def can_manage(viewer: Viewer) -> bool:
    return not viewer.read_only and viewer.is_gm


def require_gm(viewer: Viewer) -> Member:
    if viewer.member is None or not can_manage(viewer):
        raise Http404
    return viewer.member


def require_member(viewer: Viewer) -> Member:
    if viewer.member is None or viewer.role is None or viewer.read_only:
        raise Http404
    return viewer.member


def members(viewer: Viewer) -> QuerySet[Member]:
    # The roles' values happen to sort as a table is introduced: GMs, players, spectators.
    return viewer.campaign.members.present().select_related("user").order_by("role", "joined_at", "pk")


def member_or_404(viewer: Viewer, member_key: str) -> Member:
    return get_object_or_404(members(viewer), key=member_key)


def reserved_seats(viewer: Viewer) -> QuerySet[Member]:
    if not can_manage(viewer):
        return Member.objects.none()
    return viewer.campaign.members.reserved().order_by("role", "pk")


def invitations(viewer: Viewer) -> QuerySet[Invitation]:
    if not can_manage(viewer):
        return Invitation.objects.none()
    return viewer.campaign.invitations.live().order_by("-pk")


def invitation_or_404(viewer: Viewer, invitation_key: str) -> Invitation:
    require_gm(viewer)
    return get_object_or_404(viewer.campaign.invitations, key=invitation_key)


def seat_at(campaign: Campaign, user: Visitor) -> Member | None:
    return seats_of(user).filter(campaign=campaign).first()


def live_invitation(token: str) -> Invitation | None:
    return Invitation.objects.live().filter(token=token, campaign__deleted_at=None).select_related("campaign").first()


def seat_for_token(token: str, user: Visitor) -> Member | None:
    """The user's seat at the table that a link invites to, even if the link has stopped working."""
    return seats_of(user).filter(campaign__invitations__token=token).first()


def invitation_in(session: SessionBase) -> Invitation | None:
    """The invitation that this visitor opened, unless it has stopped working since."""
    token = session.get(INVITATION_SESSION_KEY)
    return live_invitation(token) if token else None


def seats_of(user: Visitor) -> QuerySet[Member]:
    """The user's memberships, without deleted campaigns. Every query across a user's campaigns starts here."""
    return _every_seat_of(user).filter(campaign__deleted_at=None)


def deleted_seats_of(user: Visitor) -> QuerySet[Member]:
    return _every_seat_of(user).exclude(campaign__deleted_at=None)


def restorable_campaigns(user: Visitor) -> QuerySet[Campaign]:
    """A GM who was recently replaced may restore too, or one GM could remove the rest and erase the campaign."""
    if not user.is_authenticated:
        return Campaign.objects.none()
    lately = Q(replaced_at__gt=F("campaign__deleted_at") - RESTORABLE_FOR)
    run = Member.objects.filter(Q(role=Role.GM, removed_at=None) | lately, user=user.pk).values("campaign")
    return Campaign.objects.filter(pk__in=run, deleted_at__gt=timezone.now() - RESTORABLE_FOR).order_by("-deleted_at")


def _every_seat_of(user: Visitor) -> QuerySet[Member]:
    if not user.is_authenticated:
        return Member.objects.none()
    return Member.objects.present().filter(user=user.pk).select_related("campaign").order_by("-joined_at")


def public_campaigns(user: Visitor) -> QuerySet[Campaign]:
    """The public campaigns of which this user is not a member."""
    public = Campaign.objects.filter(public=True, deleted_at=None)
    return public.exclude(pk__in=seats_of(user).values("campaign")).order_by("-pk")

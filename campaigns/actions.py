"""Every change to a campaign, its members and its invitations."""

from collections.abc import Mapping
from datetime import timedelta
from typing import cast

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from django.db.models import F
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import history
from accounts.models import User
from campaigns import access, signals
from campaigns.access import Viewer
from campaigns.ledger.models import Ledger
from campaigns.models import INVITATION_DAYS, INVITATION_USES, Campaign, Invitation, Member, Role
from rules.systems import SYSTEMS


class TableError(Exception):
    """A change that cannot be made. Its text says why, in the reader's language."""


@transaction.atomic
def start_campaign(
    user: AbstractBaseUser, *, name: str, system: str, description: str = "", public: bool = False
) -> Campaign:
    campaign = Campaign(name=name, system=system, description=description, public=public)
    campaign.language = (get_language() or "")[:2]
    campaign.full_clean()
    campaign.save()
    member = Member.objects.create(campaign=campaign, user_id=user.pk, role=Role.GM)
    signals.campaign_started.send(Campaign, campaign=campaign, member=member)
    return campaign


def change_settings(viewer: Viewer, *, name: str, description: str, public: bool, spectators_read_all: bool) -> None:
    access.require_gm(viewer)
    campaign = viewer.campaign
    campaign.name = name
    campaign.description = description
    campaign.public = public
    campaign.spectators_read_all = spectators_read_all
    campaign.save(update_fields=["name", "description", "public", "spectators_read_all"])


@transaction.atomic
def set_house_rules(viewer: Viewer, values: Mapping[str, bool | int | str]) -> None:
    """Set these switches, by key, and keep who changed each one from what."""
    gm, campaign = lock_as_gm(viewer), viewer.campaign
    campaign.refresh_from_db(fields=["options"])
    for switch in SYSTEMS[campaign.system].switches:
        before = campaign.options.get(switch.key, switch.default)
        if (after := values.get(switch.key, before)) != before:
            campaign.options[switch.key] = after
            campaign.rule_changes.create(by=gm, switch=switch.key, before=before, after=after)
    campaign.save(update_fields=["options"])


def set_secrets_open(viewer: Viewer, secrets_open: bool) -> None:
    access.require_gm(viewer)
    viewer.campaign.secrets_open = secrets_open
    viewer.campaign.save(update_fields=["secrets_open"])


@transaction.atomic
def invite(
    viewer: Viewer, role: str, note: str = "", days: int | None = None, max_uses: int | None = None
) -> Invitation:
    """Make an invitation link. A link for a GM gives access to every secret, so it works for one person only."""
    return Invitation.objects.create(
        created_by=lock_as_gm(viewer),
        campaign=viewer.campaign,
        role=Role(role),
        note=note,
        expires_at=timezone.now() + timedelta(days=days or INVITATION_DAYS),
        max_uses=1 if role == Role.GM else max_uses or INVITATION_USES,
    )


@transaction.atomic
def invite_back(viewer: Viewer, member_key: str) -> Invitation:
    """The link by which someone claims the seat that was kept for them."""
    gm = lock_as_gm(viewer)
    seat = get_object_or_404(access.reserved_seats(viewer), key=member_key)
    return access.invitations(viewer).filter(seat=seat).first() or Invitation.objects.create(
        campaign=viewer.campaign, role=seat.role, seat=seat, created_by=gm, max_uses=1
    )


@transaction.atomic
def give_up_seat(viewer: Viewer, member_key: str) -> None:
    """Release a seat kept for an imported player. It is as if they had left: their posts keep their name."""
    lock_as_gm(viewer)
    seat = get_object_or_404(access.reserved_seats(viewer), key=member_key)
    seat.removed_at = timezone.now()
    seat.save(update_fields=["removed_at"])
    access.invitations(viewer).filter(seat=seat).update(revoked_at=seat.removed_at)
    signals.member_left.send(Member, member=seat, by=viewer)


def revoke(viewer: Viewer, invitation: Invitation) -> None:
    access.require_gm(viewer)
    access.invitations(viewer).filter(pk=invitation.pk).update(revoked_at=timezone.now())


def end_invitations(campaign: Campaign) -> None:
    """Revoke every link when someone is removed or demoted: they could use any of them with another account."""
    campaign.invitations.live().update(revoked_at=timezone.now())


def end_invitations_known_to(user: AbstractBaseUser, **sent: object) -> None:
    for seat in access.seats_of(user):
        end_invitations(seat.campaign)


def count_new_account(invitation: Invitation) -> bool:
    """Count a sign-up against the link's `max_uses`, even if it never joins. Returns False if none is left."""
    spare = Invitation.objects.live().filter(pk=invitation.pk, accounts_made__lt=F("max_uses"))
    return bool(spare.update(accounts_made=F("accounts_made") + 1))


@transaction.atomic
def join(user: AbstractBaseUser, invitation: Invitation) -> Member:
    """Seat the user. Someone already seated keeps their role, or an old link would undo a demotion."""
    lock(invitation.campaign)
    if seat := access.seat_at(invitation.campaign, user):
        return seat
    if not Invitation.objects.live().filter(pk=invitation.pk).update(uses=F("uses") + 1):
        raise TableError(_("This invitation has just stopped working. Ask the game master for a new link."))
    member = _claim(user, invitation) if invitation.seat_id else _sit_down(user, invitation)
    if member.role == Role.GM:
        signals.gm_seated.send(Member, member=member)
    return member


def _sit_down(user: AbstractBaseUser, invitation: Invitation) -> Member:
    member, _created = Member.objects.get_or_create(
        campaign=invitation.campaign, user_id=user.pk, defaults={"role": invitation.role}
    )
    if member.removed_at:
        _require_a_later_link(invitation, member)
        member.removed_at = None
        member.role = invitation.role
        member.save(update_fields=["removed_at", "role"])
    return member


@transaction.atomic
def seat_player(viewer: Viewer, user: AbstractBaseUser) -> Member:
    """The GM seats someone who has asked to play. A spectator becomes a player, and a GM stays one."""
    lock_as_gm(viewer)
    member, _created = Member.objects.get_or_create(campaign=viewer.campaign, user_id=user.pk)
    if member.removed_at or member.role == Role.SPECTATOR:
        member.removed_at, member.role = None, Role.PLAYER
        member.save(update_fields=["removed_at", "role"])
    return member


def require_may_rejoin(user: AbstractBaseUser, invitation: Invitation) -> None:
    """Raises the TableError that `join` would for someone who has left, so that nobody is invited and then refused."""
    if member := invitation.campaign.members.filter(user_id=user.pk).first():
        _require_a_later_link(invitation, member)


def _require_a_later_link(invitation: Invitation, member: Member) -> None:
    """Refuse a link made before the member was removed, or they could come straight back with it."""
    if member.removed_at and invitation.created_at < member.removed_at:
        raise TableError(_("This link dates from before you left the table. Ask the game master for a new one."))


def _claim(user: AbstractBaseUser, invitation: Invitation) -> Member:
    seats = invitation.campaign.members
    # The user joined by an ordinary link and left to claim this seat. An account has one seat, so free the old one.
    if earlier := seats.filter(user=user.pk).first():
        _require_a_later_link(invitation, earlier)
        seats.filter(pk=earlier.pk).update(user=None, kept_for=earlier.name)
    assert invitation.seat_id
    seat = seats.reserved().get(pk=invitation.seat_id)
    seat.user_id, seat.kept_for = user.pk, ""
    seat.save(update_fields=["user", "kept_for"])
    invitation.campaign.invitations.filter(seat=seat, revoked_at=None).update(revoked_at=timezone.now())
    return seat


@transaction.atomic
def change_role(viewer: Viewer, member: Member, role: str) -> None:
    lock_as_gm(viewer)
    member = access.member_or_404(viewer, member.key)
    if member.role == role:
        return
    _step_down(viewer, member)
    if member.role == Role.GM or role == Role.SPECTATOR:
        end_invitations(viewer.campaign)
    member.role = Role(role)
    member.save(update_fields=["role"])
    if role == Role.GM:
        signals.gm_seated.send(Member, member=member)
    if role == Role.SPECTATOR:
        signals.member_left.send(Member, member=member, by=viewer)


@transaction.atomic
def remove(viewer: Viewer, member: Member) -> None:
    lock_as_gm(viewer)
    _unseat(viewer, member)


@transaction.atomic
def leave(viewer: Viewer) -> None:
    member = access.require_member(viewer)
    lock(viewer.campaign)
    _unseat(viewer, member)


def require_another_gm(member: Member) -> None:
    """Refuse if the campaign would have no GM without this member."""
    others = member.campaign.members.gms().exclude(pk=member.pk)
    if member.role == Role.GM and not others.exists():
        raise TableError(_("A campaign needs a game master. Give that role to someone else first."))


def _unseat(viewer: Viewer, member: Member) -> None:
    member = access.member_or_404(viewer, member.key)
    _step_down(viewer, member)
    # A player who leaves of their own accord does not get to close the table to others.
    if viewer.is_gm:
        end_invitations(viewer.campaign)
    member.removed_at = timezone.now()
    member.save(update_fields=["removed_at"])
    signals.member_left.send(Member, member=member, by=viewer)


def _step_down(viewer: Viewer, member: Member) -> None:
    require_another_gm(member)
    if member.role == Role.GM and member != viewer.member:
        Member.objects.filter(pk=member.pk).update(replaced_at=timezone.now())
        user, by = cast(User, member.user), cast(User, viewer.user)
        history.record(user, history.Kind.GM_REPLACED, by=by, detail=viewer.campaign.name)


def lock(campaign: Campaign) -> None:
    """One change of seats at a time, or two GMs could remove each other and leave none.

    SQLite has taken its only write lock already. `no_key` lets posts that point at the campaign go on being written.
    """
    # The ledger's lock always comes first, since a pause or a change of rules writes the campaign while holding it.
    Ledger.objects.select_for_update().filter(campaign=campaign).first()
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)


def lock_as_gm(viewer: Viewer) -> Member:
    gm = access.require_gm(viewer)
    lock(viewer.campaign)
    # They may have lost the role while waiting for the lock.
    if not access.members(viewer).filter(pk=gm.pk, role=Role.GM).exists():
        raise Http404
    return gm

from dataclasses import replace

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import Http404
from django.urls import reverse

from campaigns import access
from campaigns.models import Role
from campaigns.urls import inside_a_campaign
from tests.accounts.factories import UserFactory
from tests.campaigns.factories import InvitationFactory, MemberFactory, seat_a_table, viewer_of

pytestmark = pytest.mark.django_db


def test_a_viewer_costs_one_query(django_assert_num_queries):
    seats = seat_a_table()
    with django_assert_num_queries(1):
        viewer = access.viewer_or_404(seats.player.user, seats.campaign.key)
        assert (viewer.member, viewer.member.campaign, viewer.member.name) == (
            seats.player,
            seats.campaign,
            seats.player.name,
        )


def test_a_private_campaign_is_missing_for_everyone_without_a_seat():
    seats = seat_a_table(secrets_open=True)
    for user in (AnonymousUser(), seats.removed.user, MemberFactory(role=Role.GM).user, UserFactory(is_superuser=True)):
        with pytest.raises(Http404):
            access.viewer_or_404(user, seats.campaign.key)


def test_a_removed_gm_is_a_mere_visitor_of_a_public_campaign():
    seats = seat_a_table(public=True)
    viewer = access.viewer_or_404(seats.removed.user, seats.campaign.key)
    assert viewer.member is None
    assert not viewer_of(seats.removed).is_gm


def test_a_deleted_account_leaves_a_seat_that_no_visitor_inherits():
    seats = seat_a_table(public=True)
    seats.gm.user.delete()
    seats.gm.refresh_from_db()
    assert seats.gm.name == "Antiguo miembro"
    assert access.viewer_or_404(AnonymousUser(), seats.campaign.key).member is None


@pytest.mark.parametrize(
    ("switches", "readers"),
    [
        ({}, {"gm"}),
        ({"public": True}, {"gm"}),
        ({"public": True, "spectators_read_all": True}, {"gm", "spectator"}),
        ({"secrets_open": True}, {"gm", "player", "spectator"}),
        ({"secrets_open": True, "public": True}, {"gm", "player", "spectator", "removed"}),
    ],
)
def test_who_reads_everything(switches, readers):
    seats = seat_a_table(**switches)
    assert {
        who for who in ("gm", "player", "spectator", "removed") if viewer_of(getattr(seats, who)).reads_all
    } == readers


def test_only_gms_and_players_write():
    seats = seat_a_table()
    members = (seats.gm, seats.player, seats.spectator, seats.removed)
    assert [access.can_write(viewer_of(member)) for member in members] == [True, True, False, False]


def test_a_read_only_viewer_changes_nothing():
    viewer = replace(viewer_of(seat_a_table().gm), read_only=True)
    assert not access.can_write(viewer)
    for require in (access.require_gm, access.require_member):
        with pytest.raises(Http404):
            require(viewer)


def test_a_copy_of_a_viewer_remembers_nothing():
    seats = seat_a_table()
    gm = viewer_of(seats.gm)
    gm.memo["cast"] = "every secret"
    assert replace(gm, member=seats.player).memo == {}


def test_signed_out_visitors_cannot_tell_private_from_missing(client):
    for key in (seat_a_table().campaign.key, "0000000000"):
        url = reverse("campaigns:table", args=[key])
        assert client.get(url).url == f"{reverse('account_login')}?next={url}"


@pytest.mark.parametrize(
    "route",
    [route for route in inside_a_campaign if route.name not in {"table", "leave", "safety", "restore", "cover"}],
    ids=lambda route: route.name,
)
def test_every_other_page_is_for_this_campaigns_gms(client, route):
    seats = seat_a_table(public=True)
    invitation = InvitationFactory(campaign=seats.campaign, created_by=seats.gm)
    kept = MemberFactory(campaign=seats.campaign, user=None, kept_for="Lucía")
    seat = kept if route.name in ("invite_back", "give_up_seat") else seats.spectator
    keys = {"member_key": seat.key, "invitation_key": invitation.key}
    arguments = {name: keys[name] for name in route.pattern.converters}
    url = reverse(f"campaigns:{route.name}", kwargs={"campaign_key": seats.campaign.key, **arguments})
    for member in (seats.player, seats.spectator, seats.removed, MemberFactory(role=Role.GM)):
        client.force_login(member.user)
        assert client.post(url).status_code == 404
    client.force_login(seats.gm.user)
    assert client.post(url, follow=True).status_code == 200

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import owners
from campaigns import access, actions
from campaigns.models import Invitation, Role
from tests.accounts.factories import PASSWORD, UserFactory
from tests.campaigns.factories import InvitationFactory, MemberFactory, seat_a_table, viewer_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("role", Role.values)
def test_a_link_seats_in_its_role_and_only_by_post(client, role):
    seats = seat_a_table()
    client.force_login(seats.gm.user)
    page = client.post(reverse("campaigns:invite", args=[seats.campaign.key]), {"role": role}, follow=True)
    link = Invitation.objects.get().get_absolute_url()
    assert f'value="http://testserver{link}"' in page.text

    guest = UserFactory()
    client.force_login(guest)
    assert seats.campaign.name in client.get(link).text
    assert access.seat_at(seats.campaign, guest) is None
    client.post(link)
    assert access.seat_at(seats.campaign, guest).role == role


@pytest.mark.parametrize(
    ("site_url", "origin", "warned"),
    [("", "http://localhost", True), ("https://rol.example", "https://rol.example", False)],
)
def test_links_carry_the_sites_public_address(client, settings, site_url, origin, warned):
    settings.SITE_URL = site_url
    invitation = InvitationFactory()
    client.force_login(invitation.created_by.user)
    page = client.get(reverse("campaigns:table", args=[invitation.campaign.key]), headers={"host": "localhost"}).text
    assert f'value="{origin}/join/{invitation.token}/"' in page
    assert ("solo se abren en este ordenador" in page) == warned


def test_players_see_no_links(client):
    invitation = InvitationFactory()
    client.force_login(MemberFactory(campaign=invitation.campaign).user)
    assert invitation.token not in client.get(reverse("campaigns:table", args=[invitation.campaign.key])).text


def test_a_newcomer_signs_up_and_comes_back_to_the_link(client):
    invitation = InvitationFactory()
    link = invitation.get_absolute_url()
    signup = f"{reverse('account_signup')}?next={link}"
    assert signup in client.get(link).text
    assert client.post(signup, {"username": "Ana", "password1": PASSWORD, "password2": PASSWORD}).url == link
    assert link in client.get("/").text
    client.post(link)
    assert invitation.campaign.members.get(role=Role.PLAYER).name == "Ana"
    assert access.invitation_in(client.session) is None


def test_a_revoked_link_is_as_dead_as_an_unknown_one(client):
    invitation = InvitationFactory()
    client.get(invitation.get_absolute_url())
    assert access.invitation_in(client.session) == invitation
    actions.revoke(viewer_of(invitation.created_by), invitation)
    assert access.invitation_in(client.session) is None

    client.force_login(UserFactory())
    for link in (invitation.get_absolute_url(), invitation.get_absolute_url()[:-5] + "/"):
        response = client.post(link)
        assert response.status_code == 404
        assert "Esta invitación no funciona" in response.text
        assert invitation.campaign.name not in response.text
    with pytest.raises(actions.TableError):
        actions.join(UserFactory(), invitation)


def test_a_gm_cannot_revoke_another_campaigns_link(client):
    mine, theirs = InvitationFactory.create_batch(2)
    client.force_login(mine.created_by.user)
    assert client.post(reverse("campaigns:revoke", args=[mine.campaign.key, theirs.key])).status_code == 404


def test_a_link_does_not_change_a_members_role():
    seats = seat_a_table()
    assert actions.join(seats.player.user, actions.invite(viewer_of(seats.gm), Role.GM)).role == Role.PLAYER


def test_coming_back_needs_a_new_link_and_revives_the_seat(client):
    seats = seat_a_table()
    gm = viewer_of(seats.gm)
    old = actions.invite(gm, Role.PLAYER)
    actions.remove(gm, seats.player)
    client.force_login(seats.player.user)
    assert [ask(old.get_absolute_url()).status_code for ask in (client.get, client.post)] == [404, 404]
    assert access.seat_at(seats.campaign, seats.player.user) is None

    client.post(actions.invite(gm, Role.SPECTATOR).get_absolute_url())
    seat = access.seat_at(seats.campaign, seats.player.user)
    assert (seat.pk, seat.role) == (seats.player.pk, Role.SPECTATOR)


def test_the_links_that_a_former_gm_saw_stop_working():
    seats = seat_a_table()
    second = MemberFactory(campaign=seats.campaign, role=Role.GM)
    actions.invite(viewer_of(seats.gm), Role.PLAYER)
    actions.invite(viewer_of(second), Role.GM)
    actions.change_role(viewer_of(seats.gm), second, Role.PLAYER)
    assert not access.invitations(viewer_of(seats.gm)).exists()


def invite(client, seats, **fields):
    client.force_login(seats.gm.user)
    client.post(reverse("campaigns:invite", args=[seats.campaign.key]), {"role": Role.PLAYER} | fields)
    return Invitation.objects.latest("pk")


def joins(invitation):
    client, user = Client(), UserFactory()
    client.force_login(user)
    client.post(invitation.get_absolute_url())
    return access.seat_at(invitation.campaign, user) is not None


@pytest.mark.parametrize(
    ("fields", "days", "uses"),
    [({}, 7, 10), ({"days": 30, "max_uses": 3}, 30, 3), ({"role": Role.GM, "max_uses": 10}, 7, 1)],
)
def test_a_link_has_an_end_and_a_number_of_uses(client, fields, days, uses):
    invitation = invite(client, seat_a_table(), **fields)
    assert round((invitation.expires_at - timezone.now()) / timedelta(days=1)) == days
    assert [joins(invitation) for _ in range(uses + 1)] == [True] * uses + [False]


def test_an_expired_link_seats_nobody_and_still_leads_a_member_in(client):
    seats = seat_a_table()
    invitation = invite(client, seats)
    Invitation.objects.update(expires_at=timezone.now())
    assert not joins(invitation)
    assert client.get(invitation.get_absolute_url()).url == seats.campaign.get_absolute_url()


def test_a_double_click_takes_one_use():
    invitation, user = InvitationFactory(max_uses=2), UserFactory()
    assert actions.join(user, invitation) == actions.join(user, invitation)
    assert joins(invitation)


def test_a_link_makes_no_more_accounts_than_it_has_seats():
    invitation, visitors = InvitationFactory(max_uses=1), {"Ana": Client(), "Bea": Client()}
    for name, client in visitors.items():
        client.get(invitation.get_absolute_url())
        client.post(reverse("account_signup"), {"username": name, "password1": PASSWORD, "password2": PASSWORD})
    assert ["_auth_user_id" in client.session for client in visitors.values()] == [True, False]
    visitors["Ana"].post(invitation.get_absolute_url())
    assert invitation.campaign.members.get(role=Role.PLAYER).name == "Ana"


@pytest.mark.parametrize(
    ("change", "still_works"),
    [
        pytest.param(lambda gm, seats: actions.remove(gm, seats.player), False, id="removed"),
        pytest.param(lambda gm, seats: actions.change_role(gm, seats.player, Role.SPECTATOR), False, id="demoted"),
        pytest.param(
            lambda gm, seats: owners.set_suspended(
                UserFactory(is_superuser=True), seats.player.user_id, suspended=True
            ),
            False,
            id="suspended",
        ),
        pytest.param(lambda gm, seats: actions.change_role(gm, seats.spectator, Role.PLAYER), True, id="promoted"),
        pytest.param(lambda gm, seats: actions.leave(viewer_of(seats.player)), True, id="left"),
    ],
)
def test_whoever_loses_a_place_cannot_come_back_with_a_new_account(client, change, still_works):
    seats, elsewhere = seat_a_table(), InvitationFactory()
    invitation = invite(client, seats)
    change(viewer_of(seats.gm), seats)
    assert (joins(invitation), joins(elsewhere)) == (still_works, True)

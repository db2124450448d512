import pytest
from django.urls import reverse

from campaigns import access, actions
from campaigns.models import Invitation, Role
from tests.campaigns.factories import InvitationFactory, MemberFactory, seat_a_table, viewer_of
from tests.candil.factories import PASSWORD, UserFactory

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
    assert [ask(old.get_absolute_url()).status_code for ask in (client.get, client.post)] == [403, 403]
    assert access.seat_at(seats.campaign, seats.player.user) is None

    client.post(actions.invite(gm, Role.SPECTATOR).get_absolute_url())
    seat = access.seat_at(seats.campaign, seats.player.user)
    assert (seat.pk, seat.role) == (seats.player.pk, Role.SPECTATOR)


def test_a_former_gms_links_stop_working():
    seats = seat_a_table()
    second = MemberFactory(campaign=seats.campaign, role=Role.GM)
    kept = actions.invite(viewer_of(seats.gm), Role.PLAYER)
    actions.invite(viewer_of(second), Role.GM)
    actions.change_role(viewer_of(seats.gm), second, Role.PLAYER)
    assert list(access.invitations(viewer_of(seats.gm))) == [kept]

import pytest
from django.db import connection
from django.http import Http404
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns import access, actions, signals
from campaigns.models import Role
from tests.campaigns.factories import MemberFactory, seat_a_table, viewer_of
from tests.table import Table

pytestmark = pytest.mark.django_db


@pytest.fixture
def seats():
    return seat_a_table()


@pytest.fixture
def departures():
    heard = []

    def listen(member, **kwargs):
        heard.append(member)

    signals.member_left.connect(listen)
    yield heard
    signals.member_left.disconnect(listen)


def url(name, seats, *keys):
    return reverse(f"campaigns:{name}", args=[seats.campaign.key, *keys])


def test_the_table_lists_gms_then_players_then_spectators(client, seats):
    second = MemberFactory(campaign=seats.campaign, role=Role.GM)
    client.force_login(seats.player.user)
    assert list(client.get(url("table", seats)).context["members"]) == [seats.gm, second, seats.player, seats.spectator]


def test_removing_asks_first_and_keeps_the_row(client, seats, departures):
    client.force_login(seats.gm.user)
    assert client.get(url("remove", seats, seats.player.key)).status_code == 200
    assert departures == []
    client.post(url("remove", seats, seats.player.key))
    seats.player.refresh_from_db()
    assert seats.player.removed_at
    assert departures == [seats.player]


def test_whoever_leaves_loses_access(client, seats, departures):
    client.force_login(seats.player.user)
    assert client.get(url("leave", seats)).status_code == 200
    assert departures == []
    client.post(url("leave", seats))
    assert client.get(url("table", seats)).status_code == 404
    assert departures == [seats.player]


@pytest.mark.parametrize(("role", "stops_playing"), [(Role.GM, False), (Role.PLAYER, False), (Role.SPECTATOR, True)])
def test_changing_a_role(client, seats, departures, role, stops_playing):
    client.force_login(seats.gm.user)
    client.post(url("change_role", seats, seats.player.key), {"role": role})
    seats.player.refresh_from_db()
    assert seats.player.role == role
    assert bool(departures) == stops_playing


@pytest.mark.parametrize("way_out", ["leave", "remove", "change_role"])
def test_the_last_gm_stays(client, seats, way_out):
    MemberFactory(campaign=seats.campaign, role=Role.GM, user=None)
    client.force_login(seats.gm.user)
    address = url(way_out, seats) if way_out == "leave" else url(way_out, seats, seats.gm.key)
    assert "Una partida necesita un Director" in client.post(address, {"role": Role.PLAYER}, follow=True).text
    assert access.viewer_or_404(seats.gm.user, seats.campaign.key).is_gm


def test_two_gms_cannot_remove_each_other(seats):
    second = MemberFactory(campaign=seats.campaign, role=Role.GM)
    one, other = viewer_of(seats.gm), viewer_of(second)
    actions.remove(one, second)
    with pytest.raises(Http404):
        actions.remove(other, seats.gm)


def test_a_gm_has_no_power_over_another_table(seats):
    with pytest.raises(Http404):
        actions.remove(viewer_of(seats.gm), MemberFactory())


def test_seats_are_locked_after_the_ledger_as_everywhere_else(db):
    """A pause holds the ledger and then writes the campaign, so the other order could deadlock."""
    viewer = Table().viewer("Ana")
    with CaptureQueriesContext(connection) as queries:
        actions.leave(viewer)
    locked = [query["sql"].split("FROM ")[1].split()[0] for query in queries if query["sql"].startswith("SELECT")]
    assert locked[:2] == ['"ledger_ledger"', '"campaigns_campaign"']

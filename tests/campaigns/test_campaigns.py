import pytest
from django.urls import reverse

from campaigns import actions, signals
from campaigns.models import Campaign, Role
from tests.accounts.factories import UserFactory
from tests.campaigns.factories import CampaignFactory, MemberFactory, seat_a_table

pytestmark = pytest.mark.django_db


def start(client, **fields):
    return client.post(reverse("campaigns:start"), {"name": "Niebla", "system": "hitos", "public": "False", **fields})


def test_whoever_starts_a_campaign_is_its_gm(client):
    user = UserFactory()
    client.force_login(user)
    response = start(client)
    campaign = Campaign.objects.get()
    assert response.url == f"/c/{campaign.key}/"
    assert (campaign.system, campaign.public) == ("hitos", False)
    assert list(campaign.members.values_list("user", "role")) == [(user.pk, Role.GM)]


def test_starting_needs_an_account(client):
    assert start(client).url.startswith(reverse("account_login"))
    assert not Campaign.objects.exists()


def test_names_stay_as_typed_at_distinct_working_addresses(client):
    client.force_login(UserFactory())
    names = ["Año de la Ciénaga", "Año de la Ciénaga", "Ano de la Cienaga", "¿…?"]
    addresses = [start(client, name=name).url for name in names]
    assert len(set(addresses)) == len(names)
    for name, address in zip(names, addresses, strict=True):
        assert f">{name}</a>" in client.get(address).text


@pytest.mark.parametrize("mistake", [{"name": "  "}, {"name": "x" * 121}, {"system": "chess"}])
def test_a_mistake_keeps_what_was_written(client, mistake):
    client.force_login(UserFactory())
    response = start(client, description="Llueve desde marzo.", **mistake)
    assert response.context["form"].errors.keys() == mistake.keys()
    assert "Llueve desde marzo." in response.text
    assert not Campaign.objects.exists()


def test_a_line_break_counts_once_towards_the_limit(client):
    client.force_login(UserFactory())
    start(client, description="a\r\n" * 2499 + "aa")
    assert len(Campaign.objects.get().description) == 5000


def test_a_campaign_is_not_left_half_made():
    def fail(**kwargs):
        raise RuntimeError

    signals.campaign_started.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            actions.start_campaign(UserFactory(), name="Niebla", system="wod")
    finally:
        signals.campaign_started.disconnect(fail)
    assert not Campaign.objects.exists()


def test_settings_change_all_but_the_system(client):
    seats = seat_a_table()
    client.force_login(seats.gm.user)
    fields = {"name": "Otra", "public": "True", "spectators_read_all": "on", "system": "hitos"}
    client.post(reverse("campaigns:settings", args=[seats.campaign.key]), fields)
    assert Campaign.objects.values_list("name", "public", "spectators_read_all", "system").get() == (
        "Otra",
        True,
        True,
        "wod",
    )


def test_home_lists_my_campaigns_and_the_public_ones_once_each(client):
    user = UserFactory()
    MemberFactory(user=user, role=Role.GM, campaign__name="Mía", campaign__public=True)
    MemberFactory(user=user, campaign__name="Dejada", removed_at="2020-01-01T00:00Z")
    MemberFactory(role=Role.GM, campaign__name="Abierta", campaign__public=True)
    CampaignFactory(name="Ajena")

    def listed(address="/"):
        page = client.get(address).text
        return [page.count(f">{name}</a>") for name in ("Mía", "Abierta", "Dejada", "Ajena")]

    assert listed() == [1, 1, 0, 0]
    client.force_login(user)
    assert (listed(), listed("/games/")) == ([1, 0, 0, 0], [0, 1, 0, 0])
    assert [seat.campaign.name for seat in client.get("/").context["seats"]] == ["Mía"]

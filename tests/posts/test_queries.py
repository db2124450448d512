"""What a page, a poll and a post may cost. The counts include the session and the user."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.ids import new_key
from campaigns.ledger.recording import editing
from campaigns.models import Absence
from characters.models import Character, Status
from characters.roster import Person, Roster
from posts import access
from posts.models import CastMember, Marker, Post
from tests.table import Table

POOLS = {"wod": "Astucia + Compostura", "hitos": "Intelecto + Percepción, dif 10"}


def queries_of(request, *args, status=200, **kwargs):
    with CaptureQueriesContext(connection) as queries:
        assert request(*args, **kwargs).status_code == status
    return len(queries)


def crowd(table, size):
    with editing(table.campaign, table.stage.gm):
        for number in range(size):
            name = f"Vecino {number}"
            Character.objects.create(campaign=table.campaign, name=name, npc=True, known=True, status=Status.ACTIVE)


@pytest.fixture(params=["wod", "hitos"])
def busy(db, request):
    """A late arrival in a private scene, with a borrowed character, a fight, and every kind of thing on the page."""
    table = Table(request.param)
    crowd(table, 200)
    table.scene = table.stage.scene("La cripta", ["Ana", "Luis", "Matón"], private=True)
    CastMember.objects.filter(scene=table.scene).update(since=1)
    now = timezone.now()
    lender, borrower = table["Luis"].player, table["Ana"].player
    Absence.objects.create(member=lender, borrower=borrower, starts=now, ends=now + timedelta(days=1))
    pool = POOLS[request.param]
    table.first = table.post("GM", f"Oscuro. [privado=Ana]Huele mal.[/privado] [pedir Ana y Luis, {pool}]")
    table.post("Ana", f"Miro. [tirada {pool}] [idioma=latín]Ave[/idioma]")
    table.post("Matón", "Gruñe. [tirada 1d6, oculta]")
    table.post("GM", "[combate Ana, Luis y Matón]")
    table.post("GM", "Psst", to=["Luis"])
    table.last = table.post("GM", "¿Qué hacéis?")
    return table


def test_a_page_and_a_poll_take_few_queries(busy):
    for reader in ("Ana", "GM"):
        client = busy.client(reader)
        for url in (busy.url("scene"), busy.url("page", 1), f"{busy.url('page', 1)}?from={busy.first.key}"):
            Marker.objects.update(sequence=0)
            assert queries_of(client.get, url) <= 19
        assert queries_of(client.get, f"{busy.url('news')}?after={busy.last.key}", status=204) <= 8


@pytest.mark.parametrize("reader", ["GM", "Ana", "Luis"])
def test_the_hand_written_filter_lets_through_what_the_queryset_does(table, reader):
    private = table.stage.scene("La cripta", ["Ana", "Matón"], private=True)
    for scene in (table.scene, private):
        table.scene = scene
        table.post("GM", "Antes")
        late = table.post("GM", "Psst", to=["Ana"])
        table.post("Matón", "[tirada 1d6, oculta]")
        table.post("GM", "Después")
        CastMember.objects.filter(scene=private).update(since=late.sequence)
        viewer = table.viewer(reader)
        by_hand = Post.objects.raw(f"SELECT * FROM posts_post WHERE {access.posts_sql(viewer, scene)}")
        assert set(by_hand) == set(access.posts(viewer, scene))


def test_the_hand_written_roster_holds_what_the_models_do(busy):
    columns = [
        {"borrower_id": "player__absence__borrower", "chosen_side": "side"}.get(name, name) for name in Person._fields
    ]
    rows = busy.campaign.characters.order_by("pk").values_list(*columns)
    # By repr, which tells True from 1.
    assert [repr(tuple(one)) for one in Roster.of(busy.viewer("GM")).people.values()] == list(map(repr, rows))


def test_a_secret_does_not_change_an_outsiders_poll(table):
    url, client = f"{table.url('news')}?after={table.post('Ana', 'Hola').key}", table.client("Luis")

    def poll():
        with CaptureQueriesContext(connection) as queries:
            response = client.get(url)
        headers = {name: value for name, value in response.items() if name != "Expires"}
        return response.status_code, len(queries), headers

    before = poll()
    table.post("GM", "Psst [tirada 1d6]", to=["Ana"])
    assert poll() == before


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_publishing_an_attack_costs_the_same_after_more_play_and_among_200_characters(db, system, monkeypatch):
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: 2)
    table = Table(system)
    client = table.client("Ana")

    def attack():
        form = {"text": "¡Toma! [ataque Matón]", "voice": table["Ana"].key, "key": new_key(), "confirmed": "yes"}
        rolled = table.events.count()
        count = queries_of(client.post, table.url("reply"), form, headers={"Accept": "application/json"})
        assert table.events.count() == rolled + 1
        return count

    attack()
    early = attack()
    crowd(table, 200)
    for _ in range(10):
        table.post("Luis", f"Miro. [tirada {POOLS[system]}]")
    assert attack() == early <= 41

"""History costs nothing. A count of queries misses one that reads every row, so this counts SQLite's own steps."""

import pytest
from django.db import connection
from django.urls import reverse

from benchmarks.copying import repeat
from campaigns.ids import new_key
from characters.models import Offer
from posts import unread
from posts.models.scenes import POSTS_A_PAGE
from tests.posts.test_queries import POOLS
from tests.table import Table

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite counts its steps.")


def steps_of(request, *args, **kwargs):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        assert request(*args, **kwargs).status_code in (200, 204)
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


def play_a_page(table, pool):
    for _ in range(POSTS_A_PAGE // 5):
        table.post("GM", f"Oscuro. [privado=Ana]Huele mal.[/privado] [pedir Ana, {pool}]")
        for name in ("Ana", "Luis", "Matón"):
            table.post(name, f"Miro. [tirada {pool}]")
        table.post("GM", "Algo cruje. [tirada 1d6, oculta]")
    table.scene.refresh_from_db()
    return table.events.filter(by=table["Ana"].player).last()


def a_turn(table, roll):
    """The steps that each thing takes."""
    ana, campaign, offer = table.client("Ana"), table.campaign.key, Offer.objects.filter(open=True).last()
    unread.mark_read(table.viewer("Ana"), table.scene)
    addresses = {
        "home": reverse("campaigns:home"),
        "scenes": reverse("posts:scenes", args=[campaign]),
        "sheet": reverse("characters:sheet", args=[campaign, table["Ana"].key]),
        "first page": table.url("page", 1),
        "last page": table.url("scene"),
        "poll": f"{table.url('news')}?after={table.scene.posts.last().key}",
        "tracker": table.url("tracker"),
        "builder": f"{table.url('builder')}?voice={table['Ana'].key}",
        "buttons": f"{table.url('live_cards')}?e={roll.key}&e={offer.event.key}",
        "request": table.url("take_offer", offer.key),
    }
    steps = {name: steps_of(ana.get, address) for name, address in addresses.items()}
    form = {"text": "¡Toma! [ataque Matón]", "voice": table["Ana"].key, "key": new_key(), "confirmed": "yes"}
    rolled = table.events.count()
    steps["attack"] = steps_of(ana.post, table.url("reply"), form, headers={"Accept": "application/json"})
    assert table.events.count() == rolled + 1
    return steps


@pytest.mark.parametrize("system", ["wod", pytest.param("hitos", marks=pytest.mark.slow)])
def test_a_turn_takes_the_same_work_after_a_thousand_posts(db, system, monkeypatch):
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: 2)
    found = []
    # Even the shorter has more rolls by each character than Hitos looks back on.
    for pages in (13, 40):
        table = Table(system)
        roll = play_a_page(table, POOLS[system])
        repeat(table.scene, pages)
        found.append(a_turn(table, roll))
    short, long = found
    assert {name: (short[name], long[name]) for name in short if long[name] > short[name] * 1.1} == {}

"""Sides, bands, scores and the small rulings of the tracker."""

import pytest

from campaigns.ids import new_key
from characters.roster import Roster
from posts.actions.void import void_event
from tests.audit import discrepancies
from tests.posts.fights.clicking import HTMX, all_that_is_shown, fragment, press, seen_by, turns
from tests.posts.fights.crowds import brawl
from tests.table import AnyDice, Table

pytestmark = pytest.mark.django_db


def with_faces(monkeypatch, *faces):
    dice = AnyDice(faces)
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: dice.roll(sides))
    return dice


def sides(table, name):
    shown = seen_by(table, name).sides
    return {side.value: sorted((band.name, len(band.rows)) for band in bands) for side, bands in shown}


def filled_in(table, url):
    form = table.client("GM").get(url).context["form"]
    values = {field.name: field.value() for field in form}
    return {name: value for name, value in values.items() if value is not None and value is not False}


def test_sides_and_bands_count_only_those_whom_the_reader_knows():
    table = brawl(thugs=4, more={"Matón 9": {"npc": True, "known": False}})
    before = all_that_is_shown(table, "Ana")
    table.post("GM", "[combate Matón 9, oculta]")
    press(table, "side", who=table["Matón 9"].key, side="third")
    assert all_that_is_shown(table, "Ana") == before
    press(table, "side", who=table["Matón 4"].key, side="party")
    party = [("Ana", 1), ("Luis", 1), ("Matón", 1)]
    assert sides(table, "Ana") == {"party": party, "foes": [("Matón", 3)]}
    assert sides(table, "GM") == {"party": party, "foes": [("Matón", 3)], "third": [("Matón", 1)]}
    assert Roster.of(table.viewer("Ana")).people[table["Matón 4"].key].side == "party"
    void_event(table.viewer("GM"), table.events.last(), "No")
    assert sides(table, "Ana")["foes"] == [("Matón", 4)]


def test_morality_and_counters_are_for_those_who_read_the_sheet():
    table = Table("wod", {"Ana": {"morality": 4, "counters": {"Balas": [3, 6]}}, "Luis": {}})
    for name, sees in (("GM", True), ("Ana", True), ("Luis", False), ("spectator", False)):
        shown = fragment(table, name)
        assert ("Moralidad 4" in shown, "Balas 3/6" in shown) == (sees, sees)


def test_a_fight_switches_to_declared_rounds_and_back(monkeypatch):
    with_faces(monkeypatch, 8)
    table = brawl(thugs=1)
    assert press(table, "declared") == ""
    table.post("GM", "[ataque Ana, como Matón 1]", [])
    assert press(table, "immediate") == ""
    fight = table.world().fight
    assert (fight.declared, fight.round, fight.declarations, dict(turns(table))["Matón 1"]) == (False, 1, (), "acted")
    assert table.read("Ana", "health")
    assert press(table, "immediate")
    assert list(discrepancies()) == []


@pytest.mark.parametrize(
    ("system", "changes", "expected"),
    [
        ("wod", {"health": ["/", "X"], "strength": 5}, {"health": "X/", "strength": 5}),
        ("hitos", {"wounds": 2, "combat": 7}, {"wounds": 2, "combat": 7}),
    ],
)
def test_scores_and_wounds_are_changed_from_the_tracker(system, changes, expected):
    table = brawl(system, thugs=1)
    url = table.url("scores", table["Matón 1"].key)
    assert url in fragment(table, "GM")
    assert table.client("GM").post(url, filled_in(table, url) | changes, headers=HTMX).status_code == 204
    assert filled_in(table, url).items() >= expected.items()
    assert list(discrepancies()) == []


def test_in_a_game_of_ones_own_health_is_a_counter():
    table = brawl("custom", thugs=1)
    url, health = table.url("scores", table["Matón 1"].key), table["Matón 1"].counters.get(name="PG")
    form = table.client("GM").get(url).context["form"]
    strength = next(field.name for field in form if field.label in ("FUE", "Fuerza"))
    table.client("GM").post(url, filled_in(table, url) | {f"counter-{health.pk}": 1, strength: 18})
    health.refresh_from_db()
    assert (health.value, table.read("Matón 1", "FUE")) == (1, 18)


def test_a_wound_taken_while_the_form_is_open_is_kept_and_a_bad_value_saves_nothing():
    table = brawl("hitos", thugs=1)
    url, gm = table.url("scores", table["Matón 1"].key), table.client("GM")
    form = filled_in(table, url)
    table.post("GM", "[daño Matón 1, 1]")
    gm.post(url, form | {"combat": 9})
    assert "alert" in gm.post(url, filled_in(table, url) | {"wounds": 900, "combat": 1}).text
    assert filled_in(table, url).items() >= {"wounds": 1, "combat": 9}.items()


@pytest.mark.parametrize(("system", "harm"), [("wod", "3 letal"), ("hitos", "5"), ("custom", "3")])
def test_rest_until_healed(system, harm, monkeypatch):
    with_faces(monkeypatch, 9, 10, 8)
    table = Table(system)
    assert table.url("rest") not in fragment(table, "GM")
    table.post("GM", f"[daño Ana, {harm}]")
    assert table.url("rest") in fragment(table, "GM")
    assert table.client("GM").get(table.url("rest")).context["preview"].patients == [(table["Ana"].key, "Ana", True)]
    form, cards = {"key": new_key(), "who": table["Ana"].key}, table.events.count()
    for _click in range(2):
        assert table.client("GM").post(table.url("rest"), form).status_code == 302
    assert (table.events.count(), "Ana se ha curado" in table.page("Luis")) == (cards + 1, True)
    assert table.url("rest") not in fragment(table, "GM")
    assert list(discrepancies()) == []


def test_a_rest_that_healed_her_does_not_say_that_she_is_still_wounded(monkeypatch):
    with_faces(monkeypatch, 1, 2, 3, *[9, 10, 8] * 20)
    table = Table("hitos")
    table.post("GM", "[daño Ana, 8]")
    table.client("GM").post(table.url("rest"), {"key": new_key(), "who": table["Ana"].key})
    assert ("Ana se ha curado" in table.page("Ana"), "Ana sigue" in table.page("Ana")) == (True, False)


@pytest.mark.parametrize(
    ("system", "faces"),
    [("wod", (8, 1, 1, 1, *[2] * 20)), ("hitos", (9, 9, 8, *[2, 3, 4] * 9)), ("custom", (20, *[2] * 9))],
)
def test_whoever_notices_an_ambush_is_not_surprised(system, faces, monkeypatch):
    dice = with_faces(monkeypatch, *faces)
    table = Table(system)
    traits, difficulty = seen_by(table, "GM").tools.lookout
    keys = [table[name].key for name in ("Ana", "Luis")]
    form = {"fighters": keys, "surprise": table["Matón"].key, "lookout": "on", "unseen": "on"}
    assert press(table, "add", **form, traits="Pepino")
    assert (dice.drawn, table.world().fight) == (0, None)
    assert press(table, "add", **form, traits=traits, difficulty=difficulty or 12) == ""
    assert dict(turns(table)) == {"Ana": "up", "Luis": "surprised", "Matón": "up"}
    assert "advertir" in table.page("GM")
    assert "advertir" not in all_that_is_shown(table, "Ana")


@pytest.mark.parametrize(
    ("system", "tag", "faces"),
    [
        ("wod", "[daño Ana, 5 letal]", []),
        ("wod", "[pecado Ana, nivel 1]", [1] * 7),
        ("hitos", "[degeneración Ana, +1]", []),
    ],
)
def test_what_a_card_leaves_is_named_from_it(system, tag, faces):
    table = Table(system, {"Ana": {"morality": 6} if system == "wod" else {}, "Luis": {}})
    table.post("GM", tag, faces)
    url = table.url("name_aftermath", table["Ana"].key)
    assert (url in table.page("GM"), url in table.page("Ana")) == (True, False)
    [field] = table.client("GM").get(url).context["form"].fields
    table.client("GM").post(url, {field: "Zqx <b>"})
    assert url not in table.page("GM")
    assert ("Zqx &lt;b&gt;" in table.page("Ana"), "Zqx" in table.page("Luis")) == (True, False)
    assert "Zqx" in table.client("Ana").get(table["Ana"].get_absolute_url()).text


def test_a_vampire_shows_her_fuel_and_is_not_offered_a_rest_that_would_heal_nothing():
    table = Table("wod", {"Ana": {"being": "Vampiro", "health": "X"}}, packs=["vampire"])
    shown = fragment(table, "GM")
    assert (shown.count("Vitae"), "Humanidad" in shown, table.url("rest") in shown) == (1, True, False)

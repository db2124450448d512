import pytest

from characters.actions.manage import add_character
from posts.actions.void import void_event
from posts.wording import as_text
from tests.audit import discrepancies
from tests.posts.fights.clicking import all_that_is_shown, awaited, fragment, press, seen_by, turns
from tests.table import Table

STRANGER = {"npc": True, "known": False, "pelea": 1}


@pytest.fixture
def fight(table):
    table.post("GM", "[combate Ana, Luis y Matón]", [9, 5, 1])
    return table


def test_it_shows_who_has_acted_and_each_readers_share_of_a_condition(fight):
    fight.post("Ana", "[ataque Matón, con espada]", [8, 1, 1])
    assert turns(fight, "Luis") == [("Ana", "acted"), ("Luis", "up"), ("Matón", "up")]
    for_gm, for_luis = (seen_by(fight, name).fighters[2] for name in ("GM", "Luis"))
    assert (for_gm.initiative, for_luis.initiative) == (5, None)
    assert "4/4" in as_text(" ".join(for_gm.condition))
    assert not any(char.isdigit() for char in as_text(" ".join(for_luis.condition)))


def test_the_gm_runs_a_whole_fight_from_it_with_a_card_for_each_step(table):
    ana, luis, thug = (table[name].key for name in ("Ana", "Luis", "Matón"))
    assert press(table, "add", fighters=[ana, thug]) == press(table, "add", fighters=[luis]) == ""
    first, second, third = (name for name, _ in turns(table))
    press(table, "down", who=table[first].key)
    press(table, "skip", who=table[second].key)
    press(table, "remove", who=table[third].key)
    assert turns(table) == [(second, "acted"), (first, "up")]
    press(table, "round")
    assert (seen_by(table, "Ana").round, turns(table)) == (2, [(second, "up"), (first, "up")])
    press(table, "end")
    assert turns(table) == []
    assert [post.cards.count() for post in table.scene.posts.filter(voice="none", reach=None)] == [1] * 7
    assert list(discrepancies()) == []


def test_a_double_click_ends_one_round_and_a_stale_tracker_none(fight):
    assert [press(fight, "round", key="a" * 10, round=1) for _ in range(2)] == ["", ""]
    assert press(fight, "round", round=1) != ""
    assert seen_by(fight, "GM").round == 2


@pytest.mark.parametrize(
    "form",
    [
        {"do": "add"},
        {"do": "add", "fighters": ["nobody\0"]},
        {"do": "skip", "who": "a" * 10},
        {"do": "up"},
        {"do": "adjust", "event": "a" * 10},
        {"do": "adjust", "modifier": "9" * 30},
        {"do": "clock", "date": "ayer"},
        {"do": "round", "round": "x"},
    ],
)
def test_a_form_that_makes_no_sense_is_answered_and_changes_nothing(fight, form):
    assert press(fight, **form) != ""
    assert fight.events.count() == 1


def test_only_the_gm_directs(fight):
    form = {"do": "round", "key": "a" * 10, "round": 1}
    assert fight.client("Ana").post(fight.url("tracker"), form).status_code == 404
    assert "<form" not in fragment(fight, "Ana")
    assert fight.client("GM").post(fight.url("tracker"), form).url == fight.url("tracker")
    assert seen_by(fight, "Ana").round == 2


def test_the_clock_follows_open_time_and_a_void_turns_it_back(table):
    press(table, "clock", date="1899-12-31", time="23:30")
    table.post("GM", "[tiempo 2 horas]")
    passed = table.events.last()
    assert seen_by(table, "GM").tools.moment.isoformat() == "1900-01-01T01:30:00"
    assert "1900, 01:30" in fragment(table, "Ana")
    void_event(table.viewer("GM"), passed, "")
    table.post("GM", "[tiempo 1 día, oculta] [tiempo 1 día, para Ana]")
    assert seen_by(table, "GM").tools.moment.isoformat() == "1899-12-31T23:30:00"


def summary(table, name):
    return as_text(table.page(name).rpartition('class="recap"')[2].partition("</ul>")[0])


def test_a_summary_holds_its_own_round_and_what_its_reader_saw(fight):
    fight.post("Ana", '[ataque Matón, "primero"]')
    fight.post("GM", "[turno]")
    fight.post("Ana", '[ataque Matón, "segundo"]')
    fight.post("Luis", '[tirada Astucia, oculta, "escondido"] [tirada 1d1 + 776, ciega, "a ciegas"]')
    fight.post("GM", '[tirada 1d6, "anulada"]')
    void_event(fight.viewer("GM"), fight.events.last(), "")
    fight.post("GM", '[ataque Ana, como Matón, "último"] [turno]')
    words = ("primero", "segundo", "escondido", "a ciegas", "777", "anulada", "último")
    found = {name: [word for word in words if word in summary(fight, name)] for name in ("Ana", "Luis", "GM")}
    assert found == {
        "Ana": ["segundo", "último"],
        "Luis": ["segundo", "escondido", "a ciegas", "último"],
        "GM": ["segundo", "escondido", "a ciegas", "777", "último"],
    }


def test_a_stranger_changes_nothing_that_a_player_sees_even_in_strict_order(db):
    table = Table("wod", strict_order=True)
    table.post("GM", "[combate Matón, Ana y Luis]", [8, 5, 1])
    table.post("Matón", "[pasar]")
    table.stage.cast("Sombra", STRANGER)

    before, shadow = all_that_is_shown(table, "Ana"), table["Sombra"].key
    press(table, "add", fighters=[shadow], unseen="on")
    for way in ["down"] * 3 + ["up"] * 3:
        press(table, way, who=shadow)
    assert turns(table)[0] == ("Sombra", "up")
    assert all_that_is_shown(table, "Ana") == before
    table.post("Ana", "[pasar]")
    assert awaited(table, "Ana") == [("Luis", "turn")]
    table.post("GM", "[tirada Astucia, como Sombra, oculta] [turno]")
    press(table, "skip", who=shadow)
    press(table, "remove", who=shadow)
    assert "Sombra" in summary(table, "GM")
    assert "Sombra" not in all_that_is_shown(table, "Ana")
    assert "Alguien" not in all_that_is_shown(table, "Ana")


def test_a_fight_among_strangers_does_not_exist_for_the_players(table):
    table.post("Ana", "Espera.")
    table.stage.cast("Sombra", STRANGER)
    before = all_that_is_shown(table, "Ana")
    press(table, "add", fighters=[table["Sombra"].key], unseen="on")
    press(table, "round")
    assert all_that_is_shown(table, "Ana") == before
    table.post("Ana", "[ataque Matón]")
    assert awaited(table) == [("GM", "turn")]


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_an_ambush_from_the_tracker_is_the_same_as_its_tag(db, system):
    clicked, typed = Table(system), Table(system)
    assert 'name="surprise"' in fragment(clicked, "GM")
    assert press(clicked, "add", fighters=[clicked["Ana"].key], surprise=[clicked["Matón"].key]) == ""
    typed.post("GM", "[combate Ana y Matón, sorpresa Matón]")
    by_click, by_tag = (len(table.events.get().result.rolls) for table in (clicked, typed))
    assert by_click == by_tag
    assert "sorpre" in clicked.page("GM").partition('id="posts"')[2]
    assert 'name="surprise"' not in fragment(clicked, "GM")


def test_a_hidden_stranger_may_be_the_one_who_ambushes(table):
    table.stage.cast("Sombra", STRANGER)
    assert press(table, "add", fighters=[table["Ana"].key], surprise=[table["Sombra"].key], unseen="on") == ""
    assert sorted(name for name, _ in turns(table)) == ["Ana", "Sombra"]
    assert "Sombra" not in all_that_is_shown(table, "Ana")


def test_it_warns_the_gm_alone_before_a_round_that_could_kill(hitos_table):
    hitos_table.post("GM", "[combate Ana y Matón]")
    assert "el fin de" not in fragment(hitos_table, "GM")
    hitos_table.post("GM", "[daño Ana, 90]")
    assert "Ana puede morir" in fragment(hitos_table, "GM")
    assert "el fin de" not in fragment(hitos_table, "Luis")
    assert "la iniciativa más baja" in fragment(hitos_table, "Luis")


def test_a_summary_marks_a_roll_that_an_aspect_replaced(hitos_table):
    hitos_table.post("GM", "[combate Ana y Matón]")
    hitos_table.post("Ana", "[tirada Reflejos + Combate] [aspecto Exboxeadora]", [2, 3, 9])
    hitos_table.post("GM", "[turno]")
    assert summary(hitos_table, "Luis").count("resultado sustituido") == 1


def test_the_gm_is_told_when_every_enemy_is_hidden_and_can_show_one(db):
    table = Table(cast={"Ana": {}})
    shadow = add_character(table.viewer("GM"), "Sombra", npc=True)
    press(table, "add", fighters=[table["Ana"].key, shadow.key], unseen="on")
    assert [seen_by(table, name).no_foe_in_sight for name in ("GM", "Ana")] == [True, False]
    assert press(table, "show", who=shadow.key) == ""
    assert not seen_by(table, "GM").no_foe_in_sight
    assert "Sombra" in dict(turns(table, "Ana"))
    assert "Sombra se deja ver" in table.page("Ana")


def test_a_new_fight_has_the_scenes_foes_ticked(db):
    recruits = seen_by(Table("hitos"), "GM").tools.recruits
    assert [name for _key, name, ticked in recruits if ticked] == ["Ana", "Luis", "Matón"]

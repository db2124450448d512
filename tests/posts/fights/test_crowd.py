"""The crowd's turn, and its folded card."""

import re

import pytest

from posts.actions.void import void_event
from posts.fights.crowd.proposals import Crowd
from posts.wording import as_text
from tests.posts.fights.clicking import all_that_is_shown, press, turns
from tests.posts.fights.crowds import THUGS, all_on, brawl, opened, proposed, send
from tests.posts.maps.mapping import on_a_map
from tests.table import AnyDice

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def dice(monkeypatch):
    dice = AnyDice((8, 3, 5, 2))
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: dice.roll(sides))
    return dice


def folds(table, name="Ana"):
    return [as_text(one) for one in re.findall(r'class="rolls.*?<summary>(.*?)</summary>', table.page(name), re.S)]


@pytest.mark.parametrize("system", THUGS)
def test_all_attack_one_in_one_post_and_one_folded_card(system, dice):
    table = brawl(system)
    assert {target for _move, target in proposed(table).values()} == {"Ana", "Luis"}
    form = all_on(table, "Ana")
    assert send(table, form).status_code == 302
    drawn, post = dice.drawn, table.scene.posts.last()
    assert (post.text.startswith("Cargan.\n\n[ataque Ana"), post.cards.count()) == (True, 3)
    [fold] = folds(table)
    assert re.match(r"Matón \d, Matón \d y Matón \d atacan a Ana aciertos: \d de 3", fold)
    # A double click.
    assert (send(table, form).status_code, dice.drawn, table.scene.posts.last()) == (302, drawn, post)


def test_the_fold_adds_up_what_the_target_took():
    table = brawl()
    send(table, all_on(table, "Ana"))
    assert f"daño total: {len(table.read('Ana', 'health'))}" in folds(table)[0]
    void_event(table.viewer("GM"), table.events.last(), "No")
    assert " de 2 " in folds(table)[0]


def test_the_last_action_is_proposed_again_until_its_target_falls():
    table = brawl(thugs=2)
    table.post("GM", '[ataque Luis, con cuchillo, +2, "Tajo", como Matón 1] [esquivar, como Matón 2] [turno]', None)
    assert proposed(table) == {"Matón 1": ("ataque #target, con cuchillo", "Luis"), "Matón 2": ("esquivar", "")}
    table.post("GM", "[daño Luis, 20 letal]")
    assert proposed(table)["Matón 1"] == ("ataque #target, con cuchillo", "Ana")


def test_an_ally_is_proposed_a_foe_and_a_hidden_fighter_waits():
    table = brawl(thugs=2, more={"Sombra": {"npc": True, "known": False}})
    table.post("GM", "[combate Sombra, oculta]")
    press(table, "side", who=table["Matón 2"].key, side="party")
    found = proposed(table)
    assert (found["Matón 2"][1], found["Sombra"]) == ("Matón 1", ("wait", ""))
    send(table, opened(table))
    assert "Sombra" not in all_that_is_shown(table, "Ana")


def test_what_was_done_in_secret_is_proposed_hidden():
    table = brawl(thugs=1)
    table.post("GM", "[privado][ataque Ana, como Matón 1][/privado] [turno]")
    assert proposed(table)["Matón 1"] == ("ataque #target, oculta", "Ana")


def test_in_strict_order_only_those_ahead_of_the_next_player_act():
    table = brawl(thugs=2, strict_order=True)
    while [name for name, _turn in turns(table)].index("Matón 1"):
        press(table, "up", who=table["Matón 1"].key)
    while turns(table)[-1][0] != "Matón 2":
        press(table, "down", who=table["Matón 2"].key)
    assert proposed(table)["Matón 2"] == ("wait", "")
    assert send(table, opened(table)).status_code == 302
    assert dict(turns(table))["Matón 1"] == "acted"


def test_on_a_map_whoever_cannot_reach_moves_closer(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    table = on_a_map(places={"Ana": "A1", "Luis": "A3", "Matón": "L1", "Espía": "B3"})
    table.post("GM", "[combate todos, Matón y Espía]")
    found = proposed(table)
    assert (found["Espía"], found["Matón"][0]) == (("ataque #target", "Luis"), "mover hacia #target; pasar")
    assert send(table, opened(table)).status_code == 302
    assert [turn for name, turn in turns(table) if name in found] == ["acted", "acted"]


def test_declared_attacks_fold_and_then_tell_how_they_went():
    table = brawl(manner=", declarado")
    send(table, all_on(table, "Luis"))
    assert folds(table)[0].endswith("atacan a Luis Declarada")
    press(table, "round")
    assert "de 3" in folds(table)[0]


def test_a_stale_or_mistaken_form_rolls_nothing_and_keeps_the_paragraph(dice):
    table = brawl()
    form = all_on(table, "Ana")
    mistyped = send(table, form | {"extra-1": "con pepino"})
    table.post("GM", "[pasar, como Matón 2]")
    stale = send(table, form)
    press(table, "end")
    over = send(table, form)
    for response, said in ((mistyped, "pepino"), (stale, "Matón 2 ya no puede actuar"), (over, "alert-danger")):
        assert said in response.text
        assert "Cargan.</textarea>" in response.text
    assert dice.drawn == 0


def test_a_secret_card_among_them_leaves_no_trace_in_the_fold():
    def shown(secret):
        table = brawl()
        table.post("GM", f"[ataque Ana, como Matón 1] {secret} [ataque Ana, como Matón 2]")
        return [re.sub(r" aciertos.*", "", fold) for fold in folds(table, "Luis")]

    hidden, passage = "[ataque Ana, como Matón 3, oculta]", "[privado=Ana]Cuidado.[/privado]"
    assert shown(hidden) == shown(passage) == ["Matón 1 y Matón 2 atacan a Ana"]


def test_only_the_gm_has_these_pages():
    table = brawl(thugs=1)
    thug, ana = table["Matón 1"].key, table.client("Ana")
    for url in (table.url("crowd"), table.url("rest"), table.url("scores", thug), table.url("name_aftermath", thug)):
        assert (ana.get(url).status_code, ana.post(url).status_code) == (404, 404)


def test_whoever_is_held_is_proposed_an_escape_and_whoever_is_down_may_stand():
    table = brawl(thugs=3)
    table.post("Ana", "[apresar Matón 1, +3]")
    table.post("Luis", "[derribar Matón 2, +5]")
    table.post("GM", "[apresar Luis, +5, como Matón 3] [turno]")
    found = proposed(table)
    assert (found["Matón 1"], found["Matón 3"]) == (("zafarse", ""), ("ataque #target", "Luis"))
    moves = Crowd(table.viewer("GM"), table.scene).moves
    ways_out = [{move.label for move in moves[table[f"Matón {n}"].key]} & {"Zafarse", "Levantarse"} for n in (1, 2, 3)]
    assert ways_out == [{"Zafarse"}, {"Levantarse"}, set()]
    assert send(table, opened(table)).status_code == 302
    assert "[zafarse, como Matón 1]" in table.scene.posts.last().text


@pytest.mark.parametrize("system", THUGS)
def test_whoever_a_condition_holds_may_spend_the_turn_on_breaking_free(system):
    book = {"conditions": {"Red": {"forbids": ["move"]}}}
    table = brawl(system, thugs=1, book=book, packs=["d20"] * (system == "custom"))
    table.post("GM", "[estado Matón 1, Red]")
    [moves] = Crowd(table.viewer("GM"), table.scene).moves.values()
    [free] = (move for move in moves if move.label == "Librarse: Red")
    assert send(table, opened(table) | {"move-1": free.value}).status_code == 302
    assert (table.world()[table["Matón 1"].key].conditions, dict(turns(table))["Matón 1"]) == ((), "acted")

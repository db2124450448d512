from dataclasses import replace

import pytest

from rules import bearing
from rules.belongings import Secrecy
from rules.common.turns import yet_to_act
from rules.hitos.risks import risk
from rules.hitos.scores import defense_of, speed_of
from rules.hitos.tracks import Side
from tests.rules.book.stage import Stage, notes, parts

BOOK = """
[conditions]
Furia = { players = true, modifiers = { damage = 2, attacked = 1, initiative = 3, speed = -99 } }
Coraza = { modifiers = { armour = 2 } }
Dormido = { forbids = ["action", "defense"] }
Gafe = { secret_from_bearer = true, players = true, modifiers = { rolls = -1 } }
Veneno = { each_round = "[estado yo, Coraza, 1 turno] [gastar Vitae, 3]" }
Febril = { modifiers = { rolls = -9, Aguante = -2 } }
Certera = { again = { attacks = 8, Pelea = 9 } }
"""


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [("3 turnos", "1 turno", 3), ("1 turno", "3 rounds", 3), ("9 turnos", "2 minutos", 2), ("", "1 día", None)],
)
def test_setting_one_again_keeps_the_longer(first, second, left):
    stage = Stage(BOOK)
    stage.play("GM", f"estado Ana, Coraza, {first}")
    stage.play("GM", f"estado Ana, Coraza, {second}")
    assert stage.conditions("Ana") == {"Coraza": left}


def test_time_ends_rounds_at_once_and_only_for_those_it_passes_for():
    stage = Stage(BOOK)
    stage.play("GM", "estado todos, Coraza, 9 turnos")
    stage.play("GM", "estado todos, Furia, 2 horas")
    result = stage.play("GM", "tiempo 30 minutos, para Ana")
    assert (stage.conditions("Ana"), stage.conditions("Luis")) == ({"Furia": 90}, {"Coraza": 9, "Furia": 120})
    assert [said.about for said in notes(result, "condition.over")] == ["Ana"]


def test_a_player_ends_only_what_she_set():
    stage = Stage(BOOK)
    assert stage.refusal("Ana", "estado yo, Coraza") == "condition.gm_only"
    assert stage.refusal("Ana", "estado Luis, Furia") == "actor.not_yours"
    assert stage.refusal("Ana", 'estado yo, "Invencible", +9') == "tag.missing_clause"
    stage.play("Ana", "condition self, Furia, 1 round")
    assert stage.refusal("Ana", "estado yo, Furia, fin") is None
    stage.play("GM", "estado Ana, Furia, 1 turno")
    assert {stage.refusal("Ana", f"estado yo, Furia, {how}") for how in ("fin", "9 turnos")} == {"condition.not_yours"}


def test_a_condition_set_at_the_end_of_a_round_lasts_the_next_and_spending_stops_at_zero():
    stage = Stage(BOOK)
    stage.play("GM", "combate Ana", 5)
    stage.play("GM", "estado Ana, Veneno, 2 turnos")
    stage.play("Ana", "pasar")
    stage.play("GM", "turno")
    assert (stage.conditions("Ana"), stage["Ana"].counters[0].value) == ({"Veneno": 1, "Coraza": 1}, 2)
    stage.play("GM", "turno")
    assert (stage.conditions("Ana"), stage["Ana"].counters[0].value) == ({"Coraza": 1}, 0)


def test_damage_armour_and_being_attacked_in_world_of_darkness():
    stage = Stage(BOOK)
    stage.play("GM", "estado todos, Furia")
    stage.play("GM", "estado Luis, Coraza")
    result = stage.play("Ana", "ataque Luis, zona cabeza, +5", 8, 1)
    assert (parts(result), result.figures.damage, stage["Luis"].sheet.health.track) == ({"Furia": 1}, 3, "/")
    assert [said.params["name"] for said in notes(result, "modifier.score")] == ["Furia", "Coraza"]
    assert stage.play("GM", "combate Ana", 1).figures.total == 1 + 4 + 3
    assert notes(stage.play("Ana", "correr"), "wod.metres")[0].params["metres"] == 0


def test_the_same_in_hitos():
    stage = Stage(BOOK, "hitos")
    stage.play("GM", "estado todos, Furia")
    stage.play("GM", "estado Luis, Coraza")
    result = stage.play("Ana", "ataque Luis", 3, 4, 9)
    assert (result.figures.total, result.figures.damage, stage["Luis"].sheet.body.lost) == (15, 3 + 2 + 2, 5)
    assert speed_of(stage.world, "ana") == 0
    assert parts(stage.play("GM", "combate Ana", 1, 2, 3)) == {"Furia": 3}


def test_rolls_spares_tests_and_plain_dice_and_the_forecast_counts_a_named_test():
    stage = Stage(BOOK, "hitos")
    stage.play("GM", "daño Ana, 14")
    before = risk(stage.world, "ana", Side.BODY, 60 * 24 * 70)
    stage.play("GM", "estado Ana, Febril")
    assert parts(stage.play("Ana", "tirada Aguante", 2, 5, 9)) == {"Febril": -2}
    assert stage.play("Ana", "tirada 1d6", 4).figures.total == 4
    assert risk(stage.world, "ana", Side.BODY, 60 * 24 * 70) > before


def test_the_lowest_again_wins_unless_the_tag_says():
    stage = Stage(BOOK)
    stage.play("GM", "estado Ana, Certera")
    assert stage.play("Ana", "ataque Luis, +2", 8, 1).rolls[0].inputs["again"] == 8
    assert stage.play("Ana", "tirada Fuerza + Pelea", 1).rolls[0].inputs["again"] == 9
    assert stage.play("Ana", "ataque Luis, +2, repetir 10", 8).rolls[0].inputs["again"] == 10


def test_forbidden_to_act_and_to_defend():
    stage = Stage(BOOK)
    stage.play("GM", "combate Ana y Luis", 5, 4)
    stage.play("Luis", "esquivar")
    stage.play("GM", "turno")
    stage.play("GM", "estado Luis, Dormido")
    assert {stage.refusal("Luis", tag) for tag in ("ataque Ana", "tirada Fuerza", "pasar")} == {"condition.forbids"}
    assert stage.refusal("Luis", "tirada Aplomo, refleja") is None
    assert not yet_to_act(stage.world, "Luis")
    assert len(stage.play("Ana", "ataque Luis", 8).rolls) == 1
    other = Stage(BOOK, "hitos")
    other.play("GM", "estado Luis, Dormido")
    assert defense_of(other.world, "luis") == 12


@pytest.mark.parametrize(
    ("clause", "secrecy", "readers"),
    [("", Secrecy.NONE, ()), ("oculta", Secrecy.BEARER, ()), ("solo portador", Secrecy.TABLE, ("Ana",))],
)
def test_a_secret_tag_makes_a_secret_condition(clause, secrecy, readers):
    stage = Stage(BOOK)
    result = stage.play("GM", f"estado Ana, Coraza, {clause}")
    assert (stage["Ana"].conditions[0].secrecy, result.hidden, result.readers) == (secrecy, bool(clause), readers)


def test_a_players_view_of_the_world_lacks_what_is_kept_from_her():
    stage = Stage(BOOK)
    stage.play("GM", "estado Ana, Gafe")
    stage.play("GM", "estado Ana, Coraza, solo portador")
    seen = {who: bearing.as_known_to(stage.world, stage.author(who))["Ana"] for who in ("GM", "Ana", "Luis")}
    assert [[one.name for one in ana.conditions] for ana in seen.values()] == [["Gafe", "Coraza"], ["Coraza"], []]


def test_a_flashback_leaves_conditions_behind():
    stage = Stage(BOOK)
    stage.play("GM", "estado Ana, Dormido")
    assert stage.world.system.unharmed(stage["Ana"]).conditions == ()


def test_a_condition_whose_entry_is_gone_can_still_be_ended():
    stage = Stage(BOOK)
    stage.play("GM", "estado Ana, Dormido")
    stage.world = replace(stage.world, book=Stage().world.book)
    assert stage.refusal("Ana", "tirada Fuerza") is None
    stage.play("GM", "estado Ana, Dormido, fin")
    assert stage.conditions("Ana") == {}

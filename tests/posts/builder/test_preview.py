import re
from fractions import Fraction

import pytest

from posts.wording import as_text
from posts.writing.draft import Writing
from posts.writing.forecast import percentage
from posts.writing.plan import plan_post
from posts.writing.preview import preview_html
from tests.table import Table


def planned(table, name, text):
    return plan_post(table.viewer(name), table.scene, Writing(text, "narrator" if name == "GM" else table[name].key))


def preview(table, name, text):
    return as_text(preview_html(planned(table, name, text)))


def test_a_tag_is_explained_and_not_rolled(table):
    assert "Ana tira Fuerza + Sigilo 4 dados · 76 %" in preview(table, "Ana", "[tirada Fuerza + Sigilo]")
    assert not table.events


@pytest.mark.parametrize(
    ("name", "text", "shown"),
    [
        ("Ana", "[[1d20+5>=15]]", "Ana tira 1d20 + 5 ≥ 15 55 %"),
        ("Ana", "[tirada 1d20 adv, +4, dif 15]", "Ana tira 2d20kh1 +4 ≥ 15 75 %"),
        ("GM", "[pedir Ana, 1d100<=45]", "Ana: 45 %"),
    ],
)
def test_plain_dice_with_a_goal_show_their_odds(table, name, text, shown):
    assert shown in preview(table, name, text)


@pytest.mark.parametrize(
    ("system", "scores", "text"),
    [
        ("wod", ("astucia", "destreza"), "[ataque Luis]"),
        ("wod", ("aplomo",), "[tirada 5, resiste Luis: Aplomo]"),
        ("wod", ("sigilo",), "[tirada 5, contra Luis: Sigilo]"),
        ("hitos", ("reflejos",), "[ataque Luis]"),
        ("hitos", ("reflejos",), "[tirada Reflejos, contra Luis: Reflejos]"),
    ],
)
@pytest.mark.parametrize("npc", [False, True])
def test_it_is_the_same_whatever_anothers_sheet_holds(db, system, scores, text, npc):
    tables = [Table(system, {"Ana": {}, "Luis": {"npc": npc, **dict.fromkeys(scores, rating)}}) for rating in (1, 5)]
    [seen] = {preview(table, "Ana", text) for table in tables}
    assert "%" not in seen
    assert len({preview(table, "GM", text.replace("]", ", como Ana]")) for table in tables}) == 2


def test_a_hidden_score_is_named(table):
    assert "5 dados − Defensa" in preview(table, "Ana", "[ataque Matón, con espada]")


@pytest.mark.parametrize(("system", "traits"), [("wod", "Fuerza"), ("hitos", "Fortaleza")])
def test_it_does_not_guess_what_an_earlier_die_decides(db, system, traits):
    seen = preview(Table(system), "GM", f"[ayudar Ana, con {traits}, como Luis] [tirada {traits}, como Ana]")
    assert seen.count("%") == 1
    assert seen.endswith("depende de una tirada anterior de este mensaje")


def test_a_mistake_is_marked_where_it_stands(table):
    html = preview_html(planned(table, "Ana", "[tirada Fuerza] y [tirada Fuersa] después"))
    assert re.findall('tag-wrong">([^<]*)', html) == ["tirada Fuersa"]


def test_a_card_that_was_rolled_shows_as_itself_to_those_who_may_see_it(table):
    table.post("Ana", "[tirada 2, oculta]", [8, 9])
    reference = f"[#{table.events.last().key} tirada]"
    assert "2 éxitos" in preview(table, "Ana", reference)
    assert preview(table, "Luis", reference) == reference


@pytest.mark.parametrize(
    ("system", "harm", "tag", "said"),
    [
        ("wod", "[daño Luis, 7 letal] [daño Luis, 6 agravado]", "[turno]", "Esto será el fin de Luis"),
        ("hitos", "[daño Luis, 13]", "[turno]", r"Luis puede morir \(97 %\). Aún hay tiempo de estabilizar"),
        ("hitos", "[daño Luis, 13]", "[tiempo 1 día]", r"Luis puede morir \(97 %\)"),
        ("hitos", "[daño Luis, 11, mental]", "[tiempo 1 día]", "Luis puede perder la razón"),
    ],
)
def test_the_gm_is_told_who_could_die(db, system, harm, tag, said):
    table = Table(system, {"Ana": {}, "Luis": {"fortaleza": 4, "voluntad": 1} if system == "hitos" else {}})
    assert not planned(table, "GM", tag).doubts
    table.post("GM", harm)
    assert [doubt.code for doubt in planned(table, "GM", tag).doubts] == ["doubt.deadly"]
    assert re.search(said, preview(table, "GM", tag))


@pytest.mark.parametrize(("thousandths", "said"), [(0, "0"), (1, "<1"), (760, "76"), (999, ">99"), (1000, "100")])
def test_rounding_promises_nothing(thousandths, said):
    assert percentage(Fraction(thousandths, 1000)).split()[0] == said


def test_a_declared_action_shows_what_it_would_roll_now(table):
    table.post("GM", "[combate todos y Matón, declarado]")
    assert "5 dados − Defensa" in preview(table, "Ana", "[ataque Matón, con espada]")


def test_harm_that_kills_is_announced_and_asks_nothing(table):
    assert "Esto matará a Luis" in preview(table, "GM", "[daño Luis, 7 agravado]")
    assert "matar" not in preview(table, "GM", "[daño Luis, 6 agravado]")
    assert planned(table, "GM", "[daño Luis, 7 agravado]").doubts == []


def test_the_gm_is_told_that_time_does_nothing_for_the_dying(table):
    assert "agoniza" not in preview(table, "GM", "[tiempo 1 día]")
    table.post("GM", "[daño Matón, 7 letal]")
    assert "quien agoniza: Matón" in preview(table, "GM", "[tiempo 1 día]")
    assert "agoniza" not in preview(table, "GM", "[tiempo 1 día, para Ana]")


def test_a_request_that_some_could_not_read_is_doubted(table):
    [doubt] = planned(table, "GM", "[privado=Ana][pedir todos, Astucia][/privado]").doubts
    assert [ref.id for ref in doubt.params["targets"]] == [table["Luis"].key]
    for text in ("[privado=Ana][pedir Ana y Matón, Astucia][/privado]", "[pedir todos, Astucia, oculta]"):
        assert planned(table, "GM", text).doubts == []


def test_rest_in_hitos_gives_its_risk_and_asks_only_from_one_in_a_hundred(hitos_table):
    table = hitos_table
    table.post("GM", "[daño Luis, 11]")
    assert "morir" not in preview(table, "GM", "[tiempo 6 días]")
    assert "Con muy malos dados, Luis puede morir (<1 %)." in preview(table, "GM", "[tiempo 1 semana]")
    assert not planned(table, "GM", "[tiempo 1 semana]").doubts
    table.post("GM", "[daño Luis, 9]")
    assert "Luis puede morir (2 %)." in preview(table, "GM", "[tiempo 1 semana]")
    assert planned(table, "GM", "[tiempo 1 semana]").doubts
    assert "morir" not in preview(table, "GM", "[tiempo 1 semana, para Ana]")


@pytest.mark.parametrize(
    ("system", "enough", "too_little", "said"),
    [
        ("wod", "7 letal", "6 letal", "dejará a Luis al borde de la muerte"),
        ("hitos", "21", "20", "Luis al borde de la muerte"),
        ("hitos", "mCM, mental", "CM, mental", "puede dejar a Luis al borde de la locura"),
    ],
)
def test_harm_that_leaves_someone_on_the_brink_is_announced(db, system, enough, too_little, said):
    table = Table(system)
    assert said in preview(table, "GM", f"[daño Luis, {enough}]")
    assert "al borde" not in preview(table, "GM", f"[daño Luis, {too_little}]")


@pytest.mark.parametrize("morality", [7, 5])
def test_a_sin_shows_its_odds_though_a_derangement_may_follow(db, morality):
    table = Table("wod", {"Ana": {"morality": morality}})
    assert "2 dados · 51 %" in preview(table, "GM", "[pecado Ana, nivel 3]")


@pytest.mark.parametrize("tag", ["[terror Luis, pánico]", "[pedir Luis, terror pánico]"])
def test_terror_is_announced_by_its_worst_failure_and_not_by_its_lowest_dice(db, tag):
    # Failing costs CM: 2 with the lowest dice, and 19 with 9, 9, 10. With the highest, passing costs 10.
    def said(stress):
        return preview(Table("hitos", {"Ana": {}, "Luis": {"stress": stress}}), "GM", tag)

    assert "puede dejar a Luis al borde de la locura" in said(2)
    assert "al borde" not in said(1)


def test_a_warning_leaves_out_nobody_and_no_risk(table):
    table.post("GM", "[daño Ana, 3 agravado] [daño Luis, 3 letal]")
    said = preview(table, "GM", "[daño Ana y Luis, 4 agravado]")
    assert "Esto matará a Ana. Esto dejará a Luis al borde de la muerte." in said
    said = preview(Table("hitos", {"Ana": {"wounds": 21, "stress": 21}}), "GM", "[turno]")
    assert "Ana puede morir (78 %) y Ana puede perder la razón (78 %)" in said


def test_an_aspect_on_a_roll_of_the_same_post_shows_no_stand_in_dice(hitos_table):
    said = preview(hitos_table, "Ana", "[tirada Reflejos] [aspecto Exboxeadora, repetir M]")
    assert said.endswith("depende de una tirada anterior de este mensaje")

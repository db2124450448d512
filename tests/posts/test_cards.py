import pytest
from django.utils import translation

from campaigns.ledger import stored
from campaigns.text_lists import join_names
from characters.roster import Roster
from posts import markup
from posts.actions.offers import take_offer
from posts.cards.display import display_of
from posts.wording import Wording, as_text
from posts.writing.draft import PostRefused
from rules.dice import ScriptedDice
from rules.results import Result, note
from tests.table import Table


def text_of(table, name):
    return as_text(table.page(name))


def test_a_card_opens_to_show_every_part_of_the_pool(table):
    table.post("Ana", '[ataque Matón, con espada, impetuoso, "Tajo"]', [8, 9, 2, 3, 4])
    assert "Fuerza 3 + Armamento 2 + impetuoso 2 − Defensa 2 = 5 dados" in text_of(table, "GM")


def test_players_do_not_see_a_non_player_characters_scores_until_its_sheet_is_open(table):
    table.post("Ana", "[ataque Matón, con espada]", [8, 9, 2])
    table.post("Matón", "[tirada Fuerza + Destreza]")
    assert "Fuerza 3 + Armamento 2 − Defensa = 3 dados" in text_of(table, "Luis")
    assert "Fuerza + Destreza = 4 dados" in text_of(table, "Luis")
    table.campaign.characters.filter(npc=True).update(sheet_open=True)
    assert "Fuerza 2 + Destreza 2 = 4 dados" in text_of(table, "Luis")


def test_a_card_is_in_its_readers_language(table):
    table.post("Ana", "[tirada Destreza + Sigilo]")
    luis = table.user("Luis")
    luis.language = "en"
    luis.save()
    assert "Dexterity 2 + Stealth 1 = 3 dice" in text_of(table, "Luis")


def test_a_card_keeps_the_numbers_that_it_was_rolled_with(table):
    table.post("Ana", "[tirada 7]", [8, 8, 8, 8, 8, 1, 1])
    before = table.client("Luis").get(table.url("news")).text
    table.campaign.options = {"exceptional_at_five": True}
    table.campaign.save()
    assert table.client("Luis").get(table.url("news")).text == before


def test_text_that_looks_like_a_card_or_a_placeholder_is_plainly_text(table):
    forged = f'{markup.placeholder("t0")} <div class="roll roll-success">10 éxitos</div> [#aaaaaaaaaa]'
    table.post("Ana", f"{forged} [tirada 1d6]")
    page = table.page("Luis")
    assert page.count('<div class="roll-why') == 1
    assert '<div class="roll roll-success' not in page
    assert forged.replace("<", "&lt;").replace(">", "&gt;") in page.replace("&quot;", '"')


def test_names_are_text_on_a_card(table):
    table.stage.cast("<b>Eva</b>", {"npc": True})
    table.post("<b>Eva</b>", "[tirada Fuerza]")
    assert "<b>Eva" not in table.page("Luis")


def test_a_request_gives_each_player_asked_her_own_button(table):
    table.post("GM", "[pedir Ana, Astucia + Compostura, dif 2]")
    url = table.url("take_offer", table["Ana"].offers.get().key)
    assert url in table.page("Ana")
    assert url not in table.page("Luis")
    assert table.client("Luis").post(url).status_code == 404
    landed = {table.client("Ana").post(url, {"willpower": "on"}).url for _ in range(2)}
    assert len(landed) == 1
    assert table.events.last().result.figures.pool == 7
    assert (table.events.count(), table.read("Ana", "willpower"), table.scene.numbered) == (2, 3, 1)
    assert f'id="e-{table.events.last().key}"' in table.page("Luis")


@pytest.mark.parametrize("extra", ["+5", "dif 1", "oculta", "como Luis", "forzar"])
def test_an_answer_cannot_change_what_was_asked(table, extra):
    table.post("GM", "[pedir Ana, Astucia + Compostura, dif 2]")
    with pytest.raises(PostRefused):
        take_offer(table.viewer("Ana"), table.scene, table["Ana"].offers.get(), extra, dice=ScriptedDice([]))
    assert table.events.count() == 1


def test_a_stored_result_of_format_one_still_opens():
    card = {
        "format": 1,
        "is": "result",
        "title": {"is": "note", "code": "pass", "about": "k"},
        "lines": [
            {"is": "roll", "roller": "k", "dice": [{"is": "die", "face": 8, "counts": True}], "outcome": "success"}
        ],
    }
    result = stored.load_result(card)
    assert (result.title, result.rolls[0].dice[0].face, result.rolls[0].outcome.passed) == (note("pass", "k"), 8, True)
    assert stored.dump_result(result) == card


def test_a_stored_result_of_a_newer_format_is_not_guessed_at():
    with pytest.raises(ValueError, match="format 2"):
        stored.load_result(stored.dump_result(Result(note("pass"))) | {"format": 2})


def closed(table, reader, post):
    return display_of(post.cards.last().event.result, Wording(Roster.of(table.viewer(reader)))).gist


def test_bleeding_and_waking_show_on_a_closed_card(table):
    assert any("lesión grave" in said for said in closed(table, "Luis", table.post("GM", "[daño Ana, 7 letal]")))
    table.post("GM", "[daño Ana, 1 letal]")
    assert "Ana se desangra: una herida agravada" in closed(table, "Luis", table.post("GM", "[turno]"))
    table.post("GM", "[hospital Ana]")
    assert closed(table, "Ana", table.post("GM", "[tiempo 4 días]")) == (
        "Ana sana 5 heridas",
        "Ana vuelve a tenerse en pie",
    )
    for reader in ("Ana", "Luis"):
        assert closed(table, reader, table.post("GM", "[daño Ana, 1 letal] [tiempo 8 semanas]"))[-1:] == (
            "A Ana no le quedan heridas",
        )


def test_weeks_that_healed_nothing_say_so_and_an_hour_does_not(hitos_table):
    table = hitos_table
    assert closed(table, "Ana", table.post("GM", "[daño Luis, 8] [tiempo 1 hora]")) == ()
    assert closed(table, "Ana", table.post("GM", "[tiempo 2 semanas]", [1, 2, 3] * 2)) == ("Luis sigue Herido",)


@pytest.mark.parametrize(("system", "wound"), [("wod", "1 letal"), ("hitos", "1")])
def test_first_aid_on_oneself_names_her_once(db, system, wound):
    table = Table(system)
    table.post("GM", f"[daño Ana, {wound}]")
    table.post("Ana", "[auxilio Ana]")
    assert "Ana atiende sus propias heridas" in table.page("Luis")


@pytest.mark.parametrize("tag", ["[turno]", "[tiempo 1 hora]"])
def test_a_death_in_hitos_is_foretold_and_shows_on_a_closed_card(hitos_table, tag):
    assert "Ana agoniza" in closed(hitos_table, "Luis", hitos_table.post("GM", "[daño Ana, 90]"))[-1]
    assert closed(hitos_table, "Luis", hitos_table.post("GM", tag, [1, 2, 3])) == ("Ana muere",)


@pytest.mark.parametrize(
    ("name", "joined"), [("Inés", "e"), ("Hilario", "e"), ("Íñigo", "e"), ("Hierro", "y"), ("Yago", "y")]
)
def test_a_spanish_list_says_e_before_an_i(name, joined):
    assert join_names(["Ana", name]) == f"Ana {joined} {name}"
    with translation.override("en"):
        assert join_names(["Ana", name]) == f"Ana and {name}"


def test_terror_shows_its_cost_on_a_closed_card_but_not_a_foes_numbers(hitos_table):
    post = hitos_table.post("GM", "[terror Ana y Matón, miedo]", [2, 3, 4] * 2)
    hers, his = closed(hitos_table, "Luis", post)
    assert ("→" in hers, any(char.isdigit() for char in his)) == (True, False)


@pytest.mark.parametrize(
    ("tag", "dice", "said"),
    [
        ("[tirada 2]", [8, 2], "1 éxito"),
        ("[tirada 2]", [3, 2], "Fallo"),
        ("[tirada 2, dif 2]", [8, 9], "Lo logra con 2 éxitos"),
        ("[tirada 2, dif 2]", [8, 2], "Fallo: 1 éxito no basta"),
        ("[tirada 2, contra Luis: Fuerza]", [8, 2, 3, 3], "Lo logra con 1 éxito"),
        ("[tirada 2, contra Luis: Fuerza]", [8, 9, 8, 8], "Fallo: 2 éxitos no bastan"),
        pytest.param(
            "[tirada 2, dif 2, dif secreta, como Ana]", [8, 9], "2 éxitos", id="no trace of a secret difficulty"
        ),
    ],
)
def test_a_card_says_its_outcome_and_its_successes_in_one_phrase(table, tag, dice, said):
    post = table.post("GM" if "secreta" in tag else "Ana", tag, dice)
    face = display_of(post.cards.get().event.result, Wording(Roster.of(table.viewer("Luis"))))
    assert (face.outcome_name, face.gist, face.lines[0].verdict) == (said, (), said)
    assert said in text_of(table, "Luis")


def test_a_foes_defense_is_named_as_hidden(hitos_table):
    hitos_table.post("Ana", "[ataque Matón]")
    assert "Dificultad: oculta (Defensa)" in text_of(hitos_table, "Luis")
    assert "Dificultad: Defensa 1" in text_of(hitos_table, "GM")

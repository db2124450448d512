"""Requests, asking the GM to allow a tag, and aspects from a card."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Offer
from posts.actions.offers import take_offer
from posts.cards.reactions import reactions_to
from posts.wording import as_text
from posts.writing.draft import PostRefused
from tests.table import AnyDice, Table

DIALOG = {"HX-Request": "true"}


def answer_url(table, name):
    return table.url("take_offer", table[name].offers.last().key)


def test_a_secret_difficulty_stays_secret_all_the_way(hitos_table):
    table = hitos_table
    table.post("GM", "[pedir Ana, Reflejos, dif 73, dif secreta]")
    form = as_text(table.client("Ana").get(answer_url(table, "Ana"), headers=DIALOG).text)
    assert "%" not in form
    table.client("Ana").post(answer_url(table, "Ana"))
    assert table.events.count() == 2
    assert " 73" not in form + as_text(table.page("Ana"))
    assert " 73" in as_text(table.page("GM"))


def test_a_terror_test_is_answered_with_an_aspect(hitos_table):
    table, drama = hitos_table, hitos_table.read("Ana", "drama")
    table.post("GM", "[pedir Ana, terror miedo]")
    assert (
        table.client("Ana").post(answer_url(table, "Ana"), {"aspect": "Exboxeadora"}, headers=DIALOG).status_code == 204
    )
    assert (table.events.last().result.verb, table.read("Ana", "drama")) == ("terror", drama - 1)


def test_a_sin_is_answered(table):
    table.post("GM", "[pedir Ana, pecado nivel 3]")
    table.client("Ana").post(answer_url(table, "Ana"))
    assert table.events.last().result.verb == "sin"


def test_an_extended_action_that_was_asked_for_is_hers_to_continue(table):
    table.post("GM", '[pedir Ana, extendida Fuerza + Armamento, dif 73, dif secreta, "La verja"]')
    take_offer(table.viewer("Ana"), table.scene, Offer.objects.get(), dice=AnyDice([8, 1, 1, 1, 1]))
    form = table.client("Ana").get(table.url("builder"), {"verb": "extended_next"})
    table.post("Ana", form.context["built"].tag, [8, 8, 1, 1, 1])
    assert table.events.last().result.figures.total == 3
    assert " 73" not in as_text(form.text + table.page("Ana"))


def test_a_refused_answer_confirms_no_name(table):
    table.stage.cast("Sombra", {"npc": True, "known": False})
    table.post("GM", "[pedir Ana, Fuerza]")
    reasons = []
    for extras in ("como Sombra", "como Sombro", "contra Sombra: Fuerza", "contra Matón: Hechizos", "forzar"):
        with pytest.raises(PostRefused) as refused:
            take_offer(table.viewer("Ana"), table.scene, Offer.objects.get(), extras, dice=AnyDice())
        reasons += [(mistake.code, mistake.params) for mistake in refused.value.mistakes]
    assert reasons == [("request.extras", {})] * 5


def test_the_gm_rolls_for_the_rest_and_nobody_else_does(table):
    table.post("GM", "[pedir todos, Fuerza]")
    url = table.url("roll_the_rest", table.events.get().key)
    table.client("Ana").post(answer_url(table, "Ana"))
    assert table.client("Luis").post(url).status_code == 404
    for _ in range(2):
        table.client("GM").post(url)
    assert [event.result.actor for event in table.events] == [None, table["Ana"].key, table["Luis"].key]


@pytest.fixture
def acted(table):
    table.post("GM", "[combate todos y Matón]")
    table.post("Ana", "[pasar]")
    return table


def ask_permission(table, text, **more):
    data = {"text": text, "voice": table["Ana"].key, "at": text.index("[ataque"), **more}
    return table.client("Ana").post(table.url("plead"), data, headers=DIALOG)


def test_the_gm_lets_a_refused_tag_through(acted):
    assert [ask_permission(acted, "Otra. [ataque Mat, con espada]").status_code for _ in range(2)] == [204, 204]
    url = acted.url("take_offer", Offer.objects.get().key)
    assert "con espada" in acted.page("Ana")
    assert "con espada" not in acted.page("Luis")
    assert acted.client("Ana").post(url).status_code == 404
    acted.client("GM").post(url)
    result = acted.events.last().result
    assert (result.verb, result.actor, result.rulings[-1].es) == ("attack", acted["Ana"].key, "forzar")


@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("[ataque Matón, oculta]", {}),
        ("[ataque Matón, ciega]", {}),
        ("[privado][ataque Matón][/privado]", {}),
        ("[ataque Matón]", {"private": "on"}),
    ],
)
def test_a_secret_tag_is_asked_for_and_rolled_in_secret(acted, text, more):
    ask_permission(acted, text, **more)
    acted.client("GM").post(acted.url("take_offer", Offer.objects.get().key))
    for event in list(acted.events)[-2:]:
        assert event.key in acted.page("Ana")
        assert event.key not in acted.page("Luis")


def test_only_what_forcing_would_lift_can_be_asked_for(acted):
    assert ask_permission(acted, "[ataque Ana]").status_code == 200
    assert not Offer.objects.exists()


def react(table, name, code, **data):
    event = table.events.last()
    [key] = [key for key in reactions_to(table.viewer(name), table.scene, [event.key])[event.key] if key.endswith(code)]
    data = {"reaction": key, "do": "roll", **data}
    return [table.client(name).post(table.url("react", event.key), data, headers=DIALOG).status_code for _ in range(2)]


def test_an_aspect_is_used_once_on_a_double_tap(hitos_table):
    table, drama = hitos_table, hitos_table.read("Ana", "drama")
    table.post("Ana", "[tirada Reflejos]", [2, 3, 9])
    assert react(table, "Ana", "favour", choice="Exboxeadora", again=["m", "C"]) == [204, 204]
    assert (table.events.count(), table.read("Ana", "drama")) == (2, drama - 1)
    assert [die.face for die in table.events.last().result.rolls[0].dice if die.kept] == [9]
    assert table.page("spectator").count("superseded") == 1


def test_an_aspect_against_can_be_refused(hitos_table):
    table = hitos_table
    table.post("Luis", "[tirada Reflejos]", [2, 3, 9])
    react(table, "GM", "against", choice="Cojera", again="M")
    react(table, "Luis", "refuse")
    assert [event.result.verb for event in table.events] == ["roll", "aspect", "refuse"]
    assert [die.face for die in table.events.last().result.rolls[0].dice] == [2, 3, 9]


def test_a_card_offers_nothing_to_those_who_cannot_see_it(hitos_table):
    table = hitos_table
    table.post("Ana", "[tirada Reflejos, oculta]")
    key = table.events.get().key
    assert table.url("react", key) in table.client("Ana").get(table.url("live_cards"), {"e": key}).text
    assert table.client("Luis").get(table.url("live_cards"), {"e": key}).text == ""
    assert table.client("Luis").get(table.url("react", key)).status_code == 404


def test_what_cards_offer_costs_the_same_for_many(db):
    table, counts = Table("hitos"), []
    client = table.client("Ana")
    for rolls in (1, 8):
        table.post("Ana", "[tirada Reflejos] " * rolls)
        keys = [event.key for event in table.events]
        with CaptureQueriesContext(connection) as queries:
            assert client.get(table.url("live_cards"), {"e": keys}).text.count("/react/") == len(keys)
        counts.append(len(queries))
    assert counts[1] <= counts[0]


def odds_of_an_aspect(table, *again):
    event = table.events.last()
    key = next(iter(reactions_to(table.viewer("Ana"), table.scene, [event.key])[event.key]))
    address = table.url("react", event.key)
    return (
        table.client("Ana")
        .get(address, {"reaction": key, "again": again}, headers={"HX-Request": "true"})
        .context["odds"]
    )


def test_an_aspect_shows_its_odds_before_it_is_paid_for(hitos_table):
    hitos_table.post("Ana", "[tirada Reflejos + Combate, dif 40]", [4, 5, 6])
    assert odds_of_an_aspect(hitos_table) == "0\N{NO-BREAK SPACE}%"
    needs_nine = hitos_table.events.last().result.rolls[0].total + 4
    hitos_table.post("Ana", f"[tirada Reflejos + Combate, dif {needs_nine}]", [4, 5, 6])
    # In place of the 4: a 9 or a 10, or a 5 or a 6 for a double.
    assert odds_of_an_aspect(hitos_table, "m") == "40\N{NO-BREAK SPACE}%"


def test_an_aspects_odds_do_not_tell_a_foes_defense(hitos_table):
    hitos_table.post("Ana", "[ataque Matón]", [2, 3, 4])
    assert odds_of_an_aspect(hitos_table, "m") == ""


def test_a_week_of_rest_takes_no_aspect_by_a_button_once_more_time_has_passed(hitos_table):
    table = hitos_table
    table.post("GM", "[daño Luis, 8] [tiempo 2 semanas]", [1, 2, 3] * 2)
    rest = table.events.last().key
    buttons = table.client("Ana").get(table.url("live_cards"), {"e": rest}).text
    assert "Tirada de Luis: recuperación física n.º\N{NO-BREAK SPACE}2 (fallo)" in buttons
    table.post("GM", "[tiempo 1 hora]")
    assert not reactions_to(table.viewer("Ana"), table.scene, [rest])[rest]

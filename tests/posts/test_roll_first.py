import threading

import pytest
from django.db import connection

from campaigns.ledger.models import Roll
from posts.models import Card, Voice
from tests.posts.composing import Tab
from tests.table import Table


def card(event):
    return f'id="e-{event.key}"'


def times_seen(table, event):
    return {name: table.page(name).count(card(event)) for name in ("Ana", "Luis", "GM")}


def test_the_roll_takes_effect_at_once_and_replaces_its_tag(table):
    tab = Tab(table, "Ana").roll('Salta 🌙 [tirada Destreza, voluntad, "la tapia"] y cae.')
    event = table.events.get()
    assert tab.text.startswith(f"Salta 🌙 [#{event.key} Ana")
    assert tab.text.endswith("la tapia] y cae.")
    assert (table.read("Ana", "willpower"), Tab(table, "Ana").text) == (3, tab.text)
    assert "y cae" not in table.page("Luis")


def test_abandoning_the_draft_hides_nothing(table):
    Tab(table, "Ana").roll("[tirada 5]").save("").press("Otra cosa.")
    assert times_seen(table, table.events.get()) == {"Ana": 1, "Luis": 1, "GM": 1}


def test_publishing_moves_the_card_into_the_prose_without_rolling_again(table):
    tab = Tab(table, "Ana").roll("Antes [tirada 5] después.")
    event, faces, place = table.events.get(), Roll.objects.get().faces, table.scene.posts.get()
    tab.press()
    post, page, luis = table.scene.posts.last(), table.page("Luis"), table.client("Luis")
    assert page.index("Antes") < page.index(card(event)) < page.index("después.")
    assert (page.count('<div class="roll '), Roll.objects.get().faces, post.number) == (1, faces, 1)
    assert luis.get(table.url("card", event.key)).url.endswith(f"#p-{post.key}")
    assert f'id="p-{place.key}"' in luis.get(table.url("post", place.key), follow=True).text
    assert card(event) in luis.get(table.url("news"), {"after": place.key}).text


def test_a_later_tag_can_be_rolled_first_and_the_rest_roll_on_publishing(table):
    tab = Tab(table, "Ana").roll("[tirada 1d4] [tirada 1d6] [tirada 1d4]", which=2)
    assert tab.text.startswith("[tirada 1d4] [tirada 1d6] [#")
    tab.press()
    assert (Roll.objects.count(), table.scene.posts.last().cards.filter(quoted=False).count()) == (3, 3)


def test_a_button_finds_its_tag_after_more_typing_and_never_rolls_another(table):
    tab = Tab(table, "Ana").save("[tirada 1d6]")
    [button] = tab.rollable
    assert tab.press("[tirada 1d8]", roll=button).text == "[tirada 1d8]"
    assert not table.scene.posts.exists()
    assert tab.press("[tirada 1d8] y [tirada 1d6]", roll=button).text.startswith("[tirada 1d8] y [#")


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_rolls_once():
    table = Table()
    tab = Tab(table, "Ana").save("[tirada 2, voluntad]")
    form, start = tab.fields | {"roll": tab.rollable[0]}, threading.Barrier(3)

    def tap(client):
        start.wait()
        client.post(table.url("reply"), form)
        connection.close()

    threads = [threading.Thread(target=tap, args=[table.client("Ana")]) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert tab.press(roll=form["roll"]).text.startswith(f"[#{table.events.get().key} ")
    assert (Roll.objects.count(), table.read("Ana", "willpower")) == (1, 3)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        pytest.param("Ana", "[privado=Luis]sin cerrar [tirada 1d6]", id="a draft that does not parse"),
        pytest.param("Ana", "[privado=Nadie][tirada 1d6][/privado]", id="an unknown addressee"),
        pytest.param("GM", "[percibir=Astucia][tirada 1d6][/percibir]", id="in a perception passage"),
        pytest.param("GM", "[percibir=Astucia][privado=Ana][tirada 1d6][/privado][/percibir]", id="deep in one"),
    ],
)
def test_what_cannot_be_rolled_first(table, name, text):
    tab = Tab(table, name).save(text)
    assert tab.rollable == []
    assert 'id="refusal"' in tab.press(roll=f"{text.index('[tirada')}:").html
    assert (tab.text, Roll.objects.count(), table.scene.posts.count()) == (text, 0, 0)


def test_a_doubt_is_asked_first_and_its_answer_rolls_without_publishing(table):
    tab = Tab(table, "Ana").roll("Hola [tirada 7d10]")
    assert not Roll.objects.exists()
    tab.press(confirmed_roll=dict(tab.buttons)["confirmed_roll"])
    assert (Roll.objects.count(), table.scene.posts.get().voice) == (1, Voice.NONE)


@pytest.mark.parametrize(
    ("text", "to", "luis"),
    [
        ("Hola [tirada 3, oculta]", None, 0),
        ("Hola [privado][tirada 3][/privado]", None, 0),
        ("Hola [privado=Luis][tirada 3][/privado]", None, 1),
        ("Hola [tirada 3]", [], 0),
        ("Hola [tirada 3]", ["Luis"], 1),
    ],
)
def test_its_audience_is_that_of_its_tag_passage_and_addressees(table, text, to, luis):
    tab = Tab(table, "Ana")
    (tab if to is None else tab.address(*to)).roll(text)
    event = table.events.get()
    assert times_seen(table, event) == {"Ana": 1, "Luis": luis, "GM": 1}
    tab.press()
    assert times_seen(table, event) == {"Ana": 1, "Luis": luis, "GM": 1}
    assert Card.objects.get().post.voice == Voice.CHARACTER


def test_a_secret_roll_stays_secret_in_a_public_post(table):
    tab = Tab(table, "Ana").address().roll('Hola [tirada 3, "Luciérnaga"]')
    tab.press(everyone="yes").press()
    assert "Hola" in table.page("Luis")
    assert "Luciérnaga" not in table.page("Luis")


def test_a_public_roll_told_in_private_stays_where_all_saw_it_and_betrays_nothing(table):
    tab, luis = Tab(table, "Ana").roll("Hola [tirada 3]"), table.client("Luis")
    before = luis.get(table.url("news")).text
    tab.address().press()
    assert table.scene.posts.count() == 2
    assert luis.get(table.url("news")).text == before


def test_a_second_reference_or_someone_elses_is_only_a_quotation(table):
    tab = Tab(table, "Ana").roll("[tirada 3]")
    reference = tab.text
    table.post("Luis", reference)
    table.post("Ana", f"> {reference}")
    assert Card.objects.get(quoted=False).post.voice == Voice.NONE
    first, second = table.post("Ana", f"{reference} {reference}"), table.post("Ana", reference)
    assert [[card.quoted for card in post.cards.all()] for post in (first, second)] == [[False, True], [True]]


@pytest.mark.parametrize("referred", [True, False])
def test_an_aspect_used_on_it_moves_in_with_it(hitos_table, referred):
    table = hitos_table
    tab = Tab(table, "Ana").roll("[tirada Fortaleza + Combate, dif 15]")
    first = tab.text
    tab.roll(f"{first} [aspecto Exboxeadora, repetir m]")
    tab.press(f"Antes {tab.text if referred else first} después.")
    page, (roll, aspect) = table.page("Luis"), table.events
    assert page.index("Antes") < page.index(card(roll)) < page.index(card(aspect)) < page.index("después.")
    assert "post-bare" not in page


def test_an_edit_keeps_a_card_that_moved_in(table):
    tab = Tab(table, "Ana").roll("[tirada 3]")
    reference = tab.text
    url = table.url("edit", tab.press().table.scene.posts.last().key)
    for text in (f"Antes {reference} después.", "Nada."):
        assert tab.client.post(url, {"text": text}).status_code == 302
        assert times_seen(table, table.events.get()) == {"Ana": 1, "Luis": 1, "GM": 1}


@pytest.mark.parametrize("later", ["[turno]", "[combate fin]", "[combate fin] [tiempo 3 semanas]"])
def test_a_card_that_the_story_has_passed_stays_where_it_happened(table, later):
    table.post("GM", "[combate Ana, Luis y Matón]")
    Tab(table, "Ana").roll("[ataque Matón] Y me aparto.")
    Tab(table, "Luis").roll("[esquivar]")
    attack, dodge = list(table.events)[-2:]
    place = Card.objects.get(event=attack).post
    assert dodge.key in Tab(table, "Luis").text

    table.post("GM", later)
    assert Tab(table, "Luis").text == ""
    Tab(table, "Ana").press()
    assert Card.objects.get(event=attack, quoted=False).post == place
    assert Card.objects.get(event=attack, quoted=True).post.plain.endswith("Y me aparto.")


def test_a_round_that_passes_in_secret_moves_nothing_on(table):
    Tab(table, "Ana").roll("[tirada 5]")
    table.post("GM", "[tiempo 1 hora, oculta]")
    assert table.events.first().key in Tab(table, "Ana").text

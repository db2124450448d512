import pytest
from django.http import Http404

from campaigns.ledger.models import Roll
from posts.actions.edit import delete_post, edit_post
from posts.writing.draft import PostRefused


def edit(table, name, post, text):
    return edit_post(table.viewer(name), table.scene, post, text)


def card_of(table):
    return f'id="e-{table.events.get().key}"'


@pytest.mark.parametrize(
    "edited",
    [
        pytest.param("Salta la tapia. [tirada 5]", id="a typo fixed"),
        pytest.param("Salta. [tirada 8]", id="five changed to eight"),
        pytest.param("Salta.", id="the tag deleted"),
        pytest.param("Salta. [privado][tirada 5][/privado]", id="the tag moved into a secret"),
        pytest.param("Salta. [tirada 5] [tirada 5]", id="the tag doubled"),
        pytest.param("[privado]Salta. [tirada 5][/privado]", id="everything made secret"),
    ],
)
def test_a_roll_stays_as_it_fell_and_stays_visible(table, edited):
    post = table.post("Ana", "Slata. [tirada 5]", [1, 2, 3, 4, 5])
    edit(table, "Ana", post, edited)
    assert Roll.objects.get().faces == [[face, 10] for face in (1, 2, 3, 4, 5)]
    assert table.page("Luis").count(card_of(table)) == 1


def test_a_card_keeps_its_place_in_the_prose(table):
    post = table.post("Ana", "Antes [tirada 5] despeus.")
    edit(table, "Ana", post, "Antes [TIRADA  5] después.")
    page = table.page("Luis")
    assert page.index("Antes") < page.index(card_of(table)) < page.index("después.")


def test_a_deleted_post_loses_its_words_and_keeps_its_roll(table):
    post = table.post("Ana", "Vergüenza. [privado=Luis]sonrojo[/privado] [tirada 5]")
    delete_post(table.viewer("Ana"), table.scene, post)
    page = table.page("Luis")
    assert card_of(table) in page
    assert "Vergüenza" not in page
    assert "sonrojo" not in page
    assert "Vergüenza" in table.client("GM").get(table.url("versions", post.key)).text


def test_a_tag_added_in_an_edit_is_offered_as_a_new_post(table):
    post, client = table.post("Ana", "Salta."), table.client("Ana")
    page = client.post(table.url("edit", post.key), {"text": "Salta. [tirada 8]"}, follow=True).text
    assert "[tirada 8]</textarea>" in page
    assert not table.events.exists()
    assert "tirada 8" not in table.page("Luis")


def test_a_tag_added_inside_a_secret_stays_secret_in_the_new_post(table):
    post = table.post("Ana", "Salta.")
    assert edit(table, "Ana", post, "Salta. [privado]y [tirada 8][/privado]") == "[tirada 8, oculta]"


def test_edited_shows_only_to_readers_whose_text_changed(table):
    post = table.post("GM", "Llueve. [privado=Ana]Alguien mira.[/privado]")
    before = table.client("Luis").get(table.url("news")).text
    edit(table, "GM", post, "Llueve. [privado=Ana]Alguien te mira.[/privado] [privado=Ana]Corre.[/privado]")
    assert "editado" in table.page("Ana")
    assert table.client("Luis").get(table.url("news")).text == before
    edit(table, "GM", post, "Nieva.")
    assert "editado" in table.page("Luis")


def test_an_edit_keeps_who_noticed_and_cannot_add_a_perception(table):
    post = table.post("GM", "Calma. [percibir=Astucia]uno[/percibir]", [8, 1, 1, 2])
    edit(table, "GM", post, "[privado=Luis]hola[/privado] Calma. [percibir = astucia]pisadas[/percibir]")
    assert "pisadas" in table.page("Ana")
    assert "pisadas" not in table.page("Luis")
    with pytest.raises(PostRefused, match=r"edit\.new_notice"):
        edit(table, "GM", post, "[percibir=Astucia]pisadas[/percibir] [percibir=Astucia]más[/percibir]")
    assert Roll.objects.count() == 2


def test_a_refused_edit_keeps_the_text_and_the_post(table):
    post = table.post("Ana", "Salta.")
    response = table.client("Ana").post(table.url("edit", post.key), {"text": "[privado=Luis]sin cerrar"})
    assert "sin cerrar</textarea>" in response.text
    assert "Salta." in table.page("Luis")


def test_only_the_author_edits_and_only_they_and_the_gm_read_versions(table):
    post = table.post("Ana", "Primero.")
    edit(table, "Ana", post, "Segundo.")
    for name in ("Luis", "GM"):
        with pytest.raises(Http404):
            edit(table, name, post, "Tercero.")
    status = {
        name: table.client(name).get(table.url("versions", post.key)).status_code for name in ("Ana", "GM", "Luis")
    }
    assert status == {"Ana": 200, "GM": 200, "Luis": 404}


def test_the_gm_may_delete_any_post_and_a_player_only_hers(table):
    post = table.post("Ana", "Hola.")
    assert table.client("Luis").post(table.url("delete", post.key)).status_code == 404
    assert table.client("GM").post(table.url("delete", post.key)).status_code == 302
    assert "Hola." not in table.page("Luis")

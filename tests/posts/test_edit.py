import pytest
from django.http import Http404

from campaigns.ledger.models import Roll
from campaigns.models import Role
from characters.actions.edit import editing_sheet
from posts.actions.edit import delete_post, edit_post
from posts.actions.publish import publish
from posts.writing.draft import PostRefused, Writing
from tests.posts.composing import EditTab
from tests.table import AnyDice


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


def test_a_secret_difficulty_is_not_taken_for_a_hidden_roll(table):
    post, tag = table.post("GM", "Llueve."), "tirada 8, dif 3 secreta"
    assert edit(table, "GM", post, f"Llueve. [privado][{tag}][/privado]") == f"[{tag}, oculta]"


@pytest.mark.parametrize("tag", ["[tirada Sigilo, secreta]", "[tirada Sigilo oculta]", "[tirada Sigilo en secreto]"])
def test_a_hidden_tag_added_in_an_edit_is_not_shown_as_text(table, tag):
    edit(table, "Ana", table.post("Ana", "Salta."), f"Salta. {tag}")
    assert "tirada Sigilo" not in table.page("Luis")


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


def test_a_changed_tag_goes_to_the_draft_once(table):
    post = table.post("Ana", "Salta. [tirada 5]")
    assert edit(table, "Ana", post, "Salta. [tirada 8]") == "[tirada 8]"
    assert edit(table, "Ana", post, "Salta alto. [tirada 8]") == ""
    assert edit(table, "Ana", post, "Salta alto. [tirada 8] [tirada 8]") == "[tirada 8]"
    assert "tirada 8" not in table.page("Luis")


def test_two_edits_of_one_post_show_their_conflict(table):
    post = table.post("Ana", "Uno.")
    phone, desk = EditTab(table, "Ana", post), EditTab(table, "Ana", post)
    phone.press("Uno, desde el móvil.")
    for _ in range(2):
        assert not desk.press("Uno, desde la mesa.").saved
    assert (desk.text, "desde el móvil" in desk.html) == ("Uno, desde la mesa.", True)
    assert desk.press(replaces=dict(desk.buttons)["replaces"]).saved
    assert list(post.versions.values_list("text", flat=True)) == ["Uno.", "Uno, desde el móvil."]


def test_an_edit_of_a_post_that_was_deleted_meanwhile_is_handed_back(table):
    post = table.post("Ana", "Uno.")
    tab = EditTab(table, "Ana", post)
    delete_post(table.viewer("GM"), table.scene, post)
    assert (tab.press("Una hora de trabajo.").text, tab.saved) == ("Una hora de trabajo.", False)
    assert "Una hora" not in table.page("Luis")


@pytest.mark.parametrize("route", ["edit", "delete"])
def test_a_gm_who_became_a_player_keeps_only_the_posts_in_her_own_voice(table, route):
    as_herself = publish(table.viewer("GM"), table.scene, Writing("Vuelvo el lunes."), dice=AnyDice())
    posts, client = [table.post("GM", "Llueve."), table.post("Matón", "Eh."), as_herself], table.client("GM")
    table.campaign.members.filter(pk=table.stage.gm.pk).update(role=Role.PLAYER)
    assert [client.get(table.url(route, post.key)).status_code for post in posts] == [404, 404, 200]


def test_a_character_who_changed_hands_is_not_rewritten_by_her_earlier_player(table):
    post, client = table.post("Ana", "Hola."), table.client("Ana")
    with editing_sheet(table["Ana"], table.stage.gm) as ana:
        ana.player = table["Luis"].player
        ana.save()
    client.post(table.url("edit", post.key), {"text": "Adiós."})
    assert "Hola." in table.page("Luis")

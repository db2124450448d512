import pytest
from django.urls import reverse

from campaigns import actions as campaign_actions
from characters.actions.edit import editing_sheet
from posts.actions.drafts import save_draft
from posts.actions.edit import edit_post
from posts.actions.reveal import WHOLE_POST, reveal
from posts.actions.roll_first import rollable
from posts.actions.scenes import Casting, change_scene
from posts.wording import as_text
from posts.writing.draft import Writing
from posts.writing.plan import plan_post
from posts.writing.preview import preview_html
from posts.writing.resuming import resume
from tests.accounts.factories import UserFactory
from tests.table import CASTS, Table


@pytest.fixture
def table(db):
    return Table("wod", CASTS["wod"] | {"Eva": {}})


def readers(table, word, names=("Ana", "Luis", "Eva", "spectator")):
    return [name for name in names if word in table.page(name)]


def show(table, post, keys, to):
    return reveal(table.viewer("GM"), table.scene, post, keys, None if to is None else table.stage.keys(to))


@pytest.mark.parametrize(
    ("text", "to", "says"),
    [
        ("[privado=Ana, Eva]x[/privado]", None, "Solo para Ana, Eva y el Director"),
        ("x", ["Ana"], "Solo para Ana y el Director"),
        ("[idioma=latín]x[/idioma]", None, "En latín, para quien lo entienda"),
    ],
)
def test_whoever_reads_a_secret_is_told_that_it_is_one(table, text, to, says):
    table.post("GM", text, to=to)
    assert says in as_text(table.page("Ana"))


def test_the_rest_see_that_something_was_said_in_a_language(table):
    table.post("GM", "[idioma=latín]nox[/idioma]")
    assert "algo en latín" in table.page("Luis")


def test_a_new_player_reads_the_characters_past_but_not_what_was_for_the_gm_alone(table):
    table.post("GM", "recibido", to=["Ana"])
    table.post("Ana", "contado", to=["Luis"])
    table.post("Ana", 'En voz alta. [privado]confesado[/privado] [tirada 1d6, oculta, "escondido"]')
    earlier = table.client("Ana")
    with editing_sheet(table["Ana"], table.stage.gm) as ana:
        ana.player = table.stage.seat(UserFactory())
        ana.save()
    table.stage.characters["Ana"] = ana
    words = ("recibido", "contado", "confesado", "escondido")
    assert [word for word in words if word in table.page("Ana")] == ["recibido", "contado"]
    assert [word for word in words if word in earlier.get(table.url("scene")).text] == list(words[1:])


def test_a_removed_member_loses_access_at_once(table):
    client = table.client("Ana")
    assert client.get(table.url("news")).status_code == 204
    campaign_actions.remove(table.viewer("GM"), table.viewer("Ana").member)
    assert client.get(table.url("news")).status_code == 404


def test_the_gm_chooses_what_spectators_read(table):
    table.post("GM", "susurro", to=["Ana"])
    assert readers(table, "susurro") == ["Ana"]
    table.campaign.spectators_read_all = True
    table.campaign.save()
    assert readers(table, "susurro") == ["Ana", "spectator"]


def test_a_stranger_is_known_only_to_those_it_has_appeared_to(table):
    table.stage.cast("Sereno", {"npc": True, "known": False})
    table.post("Sereno", "Psst.", to=["Ana"])
    assert readers(table, "Sereno") == ["Ana"]
    table.post("GM", "[combate Sereno]")
    assert readers(table, "Sereno") == ["Ana", "Luis", "Eva", "spectator"]


def test_an_alias_stands_for_the_name_until_the_gm_drops_it(table):
    table.stage.cast("Barón Ruiz", {"npc": True, "alias": "El encapuchado"})
    table.post("Barón Ruiz", "—Buenas noches.")
    table.post("Ana", "[ataque encapuchado]")
    assert readers(table, "Ruiz") == []
    with editing_sheet(table["Barón Ruiz"], table.stage.gm) as baron:
        baron.alias = ""
        baron.save()
    assert "Ana ataca a Barón Ruiz" in as_text(table.page("Luis"))


def test_a_passage_is_revealed_to_some_and_then_to_all(table):
    post = table.post("GM", '[privado=Ana]tesoro [tirada 1d6, "llave"] [privado]trampa[/privado][/privado]')
    outer = post.passages.first().key
    assert show(table, post, [outer], ["Luis"])
    assert readers(table, "tesoro") == readers(table, "llave") == ["Ana", "Luis"]
    assert readers(table, table.url("post", post.key) + '">Leerlo') == ["Luis"]
    assert not show(table, post, [outer], ["Luis"])
    show(table, post, [outer], None)
    assert readers(table, "tesoro") == ["Ana", "Luis", "Eva", "spectator"]
    assert readers(table, "trampa") == []
    assert (post.number, table.scene.numbered) == (None, 0)


def test_revealing_a_post_leaves_its_hidden_rolls_hidden(table):
    post = table.post("Ana", 'carta [tirada 1d6, "destapada"] [tirada 1d6, oculta, "cerrada"]', to=[])
    show(table, post, [WHOLE_POST], ["Luis"])
    assert readers(table, "carta ") == readers(table, "destapada") == ["Ana", "Luis"]
    assert readers(table, "cerrada") == ["Ana"]


def test_a_roll_can_be_revealed_without_the_words_around_it(table):
    post = table.post("Ana", "[privado]palabras [tirada 1d6 + 7300, ciega][/privado]", [4])
    form = {"what": table.events.get().key, "to": "everyone"}
    assert table.client("Ana").post(table.url("reveal", post.key), form).status_code == 404
    assert readers(table, "7304") == []
    table.client("GM").post(table.url("reveal", post.key), form)
    assert readers(table, "7304") == ["Ana", "Luis", "Eva", "spectator"]
    assert readers(table, "palabras") == ["Ana"]


def test_a_revealed_roll_brings_its_revision(hitos_table):
    post = hitos_table.post("Ana", "[tirada Fortaleza, oculta]")
    hitos_table.post("Ana", "[aspecto Exboxeadora]")
    show(hitos_table, post, [hitos_table.events.first().key], ["Luis"])
    assert all(f'id="e-{event.key}"' in hitos_table.page("Luis") for event in hitos_table.events)


def test_an_edit_does_not_take_a_reveal_back(table):
    post = table.post("Ana", "[privado]tesoro[/privado]")
    show(table, post, [post.passages.get().key], ["Luis"])
    for text in ("[privado]Tesoro.[/privado]", "[privado]¡Tesoros![/privado] [privado]nuevo[/privado]"):
        edit_post(table.viewer("Ana"), table.scene, post, text)
    assert (readers(table, "Tesoros"), readers(table, "nuevo<")) == (["Ana", "Luis"], ["Ana"])


def test_every_secret_opens_when_the_campaign_ends(table):
    post = table.post("Ana", "[privado]confesado[/privado]")
    url = reverse("campaigns:open_secrets", args=[table.campaign.key])
    table.client("GM").post(url, {"open": "yes"})
    assert readers(table, "confesado") == ["Ana", "Luis", "Eva", "spectator"]
    assert table.client("Luis").get(table.url("versions", post.key)).status_code == 404
    table.client("GM").post(url, {"open": "no"})
    assert readers(table, "confesado") == ["Ana"]


def test_the_gm_reads_as_a_player_with_a_banner_and_changes_nothing(table):
    table.post("GM", "[privado=Ana]uno-suyo[/privado] [privado=Luis]otro-ajeno[/privado]")
    gm, switch = table.client("GM"), reverse("campaigns:view_as", args=[table.campaign.key])
    back = gm.post(switch, {"member": table.viewer("Ana").member.key, "next": table.url("scene")})
    page = gm.get(back.url).text
    assert "uno-suyo" in page
    assert "otro-ajeno" not in page
    assert "viewing-as" in page
    assert "<textarea" not in page
    refused = gm.post(table.url("reply"), {"text": "no perder esto", "voice": table["Ana"].key})
    assert (refused.status_code, "no perder esto" in refused.text, table.scene.posts.count()) == (403, True, 1)
    gm.post(switch)
    assert "otro-ajeno" in gm.get(table.url("scene")).text


def test_a_player_cannot_borrow_anyones_eyes(table):
    table.post("GM", "susurro", to=["Ana"])
    luis = table.client("Luis")
    session = luis.session
    session["view_as"] = {table.campaign.key: table.viewer("Ana").member.key}
    session.save()
    assert "susurro" not in luis.get(table.url("scene")).text


def test_a_passage_added_above_a_revealed_one_does_not_take_its_readers(table):
    post = table.post("GM", "[privado=Ana]ya-contado[/privado]")
    show(table, post, [post.passages.get().key], ["Luis"])
    edit_post(table.viewer("GM"), table.scene, post, f"[privado=Ana]sin-contar[/privado] {post.text}")
    assert (readers(table, "ya-contado"), readers(table, "sin-contar")) == (["Ana", "Luis"], ["Ana"])


def test_deleting_one_perception_leaves_the_other_its_own_readers(table):
    second = "[percibir=Astucia]lo-segundo[/percibir]"
    post = table.post("GM", f"[percibir=Astucia]lo-primero[/percibir] {second}", [8, 1, 1, 1, 1, 1, 1, 1, 8, 1, 1, 1])
    edit_post(table.viewer("GM"), table.scene, post, second)
    assert readers(table, "lo-segundo") == ["Luis"]


def test_a_whisper_from_someone_known_does_not_put_them_in_everyones_cast(table):
    table.stage.cast("Barón", {"npc": True})
    table.post("Barón", "Psst.", to=["Ana"])
    assert readers(table, "Barón") == ["Ana"]


def test_nesting_does_not_tell_who_knows_a_language(table):
    table.stage.cast("Obispo", {"npc": True, "languages": ["latín"]})
    text = "[idioma=latín][privado=Luis, Obispo]ave [tirada 3][/privado][/idioma]"
    plan = plan_post(table.viewer("Ana"), table.scene, Writing(text, table["Ana"].key))
    assert "Obispo" not in preview_html(plan)
    assert rollable(plan) == []
    table.post("Ana", text)
    assert (readers(table, "ave "), readers(table, "Obispo")) == (["Ana"], [])


def test_a_reveal_is_not_announced_to_someone_who_joined_too_late_to_open_it(table):
    cellar = table.stage.scene("Sótano", ["Ana", "Luis"], private=True)
    post = table.post("GM", "[privado=Ana]x[/privado]", scene=cellar)
    change_scene(
        table.viewer("GM"), cellar, "Sótano", "", Casting(table.stage.keys(["Ana", "Luis", "Eva"]), False, True)
    )
    assert table["Eva"].key not in table.client("GM").get(table.url("reveal", post.key, scene=cellar)).text
    reveal(table.viewer("GM"), cellar, post, [post.passages.get().key], None)
    assert ["Leerlo" in table.page(name, cellar) for name in ("Luis", "Eva")] == [True, False]


def test_addressees_ticked_on_a_blank_draft_outlast_other_peoples_posts(table):
    ana = frozenset({table["Ana"].key})
    table.post("GM", "Empieza.")
    save_draft(table.viewer("GM"), table.scene, Writing("", "narrator", ana))
    for to in ([], None):
        table.post("Luis", "Oye.", to=to)
        assert resume(table.viewer("GM"), table.scene).to == ana

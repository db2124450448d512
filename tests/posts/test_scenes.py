import pytest
from django.urls import reverse

from posts import access
from posts.models import Scene


def start(table, title, **fields):
    url = reverse("posts:start_scene", args=[table.campaign.key])
    assert table.client("GM").post(url, {"title": title, "who": "party", **fields}).status_code == 302
    return Scene.objects.latest("pk")


def listed(table, name):
    return [str(scene) for scene in table.client(name).get(table.campaign.get_absolute_url()).context["scenes"]]


def cast(table, scene):
    scene.refresh_from_db()
    return [table.campaign.characters.get(key=key).name for key in access.cast(table.viewer("GM"), scene)]


def test_titles_that_differ_only_in_accents_get_their_own_addresses(table):
    titles = ["¿Quién llamó?", "Quien llamo", "¿…?"]
    scenes = [start(table, title) for title in titles]
    assert len({scene.get_absolute_url() for scene in scenes}) == 3
    for title, scene in zip(titles, scenes, strict=True):
        assert f"<h1>{title}</h1>" in table.page("Ana", scene)


def test_a_scene_for_the_whole_party_takes_in_characters_made_later(table):
    scene = start(table, "El muelle", characters=[table["Matón"].key])
    table.stage.cast("Eva", {})
    assert cast(table, scene) == ["Ana", "Luis", "Eva", "Matón"]


def test_the_gm_changes_a_cast(table):
    form = {"title": "El puerto", "who": "some", "characters": [table["Luis"].key]}
    table.client("GM").post(table.url("change_scene"), form)
    assert cast(table, table.scene) == ["Luis"]
    assert access.voices(table.viewer("Ana"), table.scene) == ["self"]


def test_a_fighter_stays_in_the_cast_and_a_fight_keeps_its_scene_open(table):
    table.post("GM", "[combate Ana y Matón]")
    gm = table.client("GM")
    response = gm.post(table.url("change_scene"), {"title": "Otro", "who": "some", "characters": [table["Ana"].key]})
    assert "Matón" in response.context["form"].errors["characters"][0]
    gm.post(table.url("close_scene"), {"closed": "yes"})
    assert cast(table, table.scene) == ["Ana", "Luis", "Matón"]
    assert (table.scene.title, table.scene.closed) == ("El puerto", False)


def test_the_gm_orders_scenes(table):
    second = start(table, "Segunda")
    start(table, "Tercera")
    for way, order in (("up", ["Segunda", "El puerto", "Tercera"]),) * 2 + (
        ("down", ["El puerto", "Segunda", "Tercera"]),
    ):
        table.client("GM").post(table.url("move_scene", scene=second), {"way": way})
        assert listed(table, "Ana") == order


@pytest.mark.parametrize("route", ["change_scene", "close_scene", "move_scene"])
def test_only_the_gm_changes_a_scene(table, route):
    assert table.client("Ana").post(table.url(route), {"title": "Mía", "who": "party"}).status_code == 404


def test_a_private_scene_does_not_exist_for_the_rest(table):
    scene = start(table, "El sótano", who="private", characters=[table["Ana"].key])
    assert listed(table, "Ana") == ["El puerto", "El sótano"]
    assert listed(table, "Luis") == ["El puerto"]
    assert table.client("Luis").get(scene.get_absolute_url()).status_code == 404


def test_someone_added_to_a_private_scene_reads_from_then_or_from_the_start(table):
    scene = start(table, "El sótano", who="private", characters=[table["Ana"].key])
    table.post("Ana", "Lo de antes", scene=scene)
    form = {"title": "El sótano", "who": "private", "characters": [table["Ana"].key, table["Luis"].key]}
    table.client("GM").post(table.url("change_scene", scene=scene), form)
    table.post("Ana", "Lo de después", scene=scene)
    assert "Lo de después" in table.page("Luis", scene)
    assert "Lo de antes" not in table.page("Luis", scene)
    assert "Lo de antes" in table.page("Ana", scene)
    table.client("GM").post(table.url("change_scene", scene=scene), form | {"from_the_start": "on"})
    assert "Lo de antes" in table.page("Luis", scene)


def test_everyone_at_the_table_writes_as_themselves_out_of_character(table):
    thread = table.campaign.scenes.get(out_of_character=True)
    for name in ("GM", "Ana", "spectator"):
        table.client(name).post(table.url("reply", scene=thread), {"text": f"Soy {name} [[1d6]]", "voice": "self"})
    assert thread.posts.count() == 3
    table.client("spectator").post(table.url("reply"), {"text": "Intruso", "voice": "self"})
    assert not table.scene.posts.exists()


def test_a_public_campaign_is_read_by_anyone_and_a_private_one_by_its_table(table):
    table.post("Ana", "Hola. [privado=Luis]chitón[/privado]")
    assert table.client("outsider").get(table.url("scene")).status_code == 404
    table.campaign.public = True
    table.campaign.save()
    for name in ("outsider", "anonymous"):
        page = table.page(name)
        assert "Hola." in page
        assert "chitón" not in page
        assert "<textarea" not in page


def test_a_player_whose_character_is_not_in_the_scene_is_told_why_she_writes_as_herself(table):
    aside, hint = table.stage.scene("El faro", ["Luis"]), "No tienes personaje en esta escena"
    assert [hint in table.page(name, aside) for name in ("Ana", "Luis", "GM")] == [True, False, False]

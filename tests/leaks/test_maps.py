"""What is under the fog, and whoever is hidden, makes no difference to anything that a player is sent."""

import re
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.db import transaction
from PIL import Image

from candil.rehearsals.maps import lay_out
from characters.roster import Roster
from posts.actions.void import void_event
from posts.maps.pieces import pieces_then
from posts.maps.terrain import Terrain
from posts.models import Layout, Map
from tests.leaks.routes import client_of, without_chance
from tests.posts.maps.mapping import CAST, ROWS, Editor, as_file, layout_of, look, on_a_map, opened, where, words
from tests.table import Table

OPEN = (200, 160, 60)
PLACES = {"Ana": "A1", "Luis": "A3", "Matón": "H1", "Espía": "C3"}
SQUARES = ("C3", "E2", "F1", "H1", "Z40")
AT_THE_THUG = ("ataque Matón", "ataque Matón, con pistola", "mover hacia Matón")
TAGS = (
    *("mover H3", "mover G2", "mover Z40", "mover hacia H3", "correr L1", "mover D3", "mover C3", "mover hacia Matón"),
    *("ataque Matón", "ataque Matón, con pistola", "ataque Matón, con pistola, a bocajarro", "mover hacia Espía"),
)


def plan(columns, rows, seed):
    """Ten pixels a square. The five open columns of the first three rows are plain, and the rest is noise."""
    picture = Image.frombytes("RGB", (10 * columns, 10 * rows), Random(seed).randbytes(300 * columns * rows))
    picture.paste(OPEN, (0, 0, 50, 30))
    return as_file(picture)


@pytest.fixture
def table(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    table = on_a_map(places=PLACES, picture=plan(12, 3, seed=1), fog_from=5)
    table.post("GM", "[combate todos y Matón]")
    table.post("Ana", "[mover B1]")
    return table


def steady(text):
    return re.sub(r'(name="(?:revision|follows)" value=")[^"]*', r"\1", without_chance(text))


def previews(table, name, tags=AT_THE_THUG):
    client, texts = table.client(name), []
    for tag in tags:
        form = {"text": f"[{tag}]", "voice": table[name].key, "key": "a" * 10, "preview": "yes"}
        with transaction.atomic():  # since a preview saves the draft
            texts.append(client.post(table.url("reply"), form, headers={"HX-Request": "true"}).text)
            transaction.set_rollback(True)
    assert any("Matón" in text for text in texts)
    return [steady(text) for text in texts]


def all_that_is_sent(table, name, squares=("E3",), tags=AT_THE_THUG):
    client = client_of(name and table.user(name))
    state = client.get(table.url("map"), headers={"HX-Request": "true"}).json()
    cards = table.scene.snapshots.filter(event__audience=None).values_list("event__key", flat=True)
    pictures = [state["terrain"]["picture"], table.url("map_still"), *(table.url("map_then", key) for key in cards)]
    texts = [client.get(table.url(route)).text for route in ("scene", "map", "tracker")]
    if name == "Luis":
        texts += [str(look(table, name, at)) for at in squares]
        texts += previews(table, name, tags)
    stamp = state["terrain"]["stamp"]
    texts = map(steady, (str(state), *texts))
    drawn = [hash(opened(client.get(url)).tobytes()) for url in pictures if url]
    return [*(line for text in texts for line in text.replace(stamp, "").splitlines()), *drawn]


@pytest.mark.parametrize("reader", ["Luis", pytest.param(None, marks=pytest.mark.slow)])
def test_walls_tokens_paths_the_picture_and_its_size_leave_no_trace(table, reader):
    table.campaign.public = True
    table.campaign.save()
    table.page("Luis")  # so that nothing in it is new to him
    before = all_that_is_sent(table, reader, SQUARES, TAGS)

    editor = Editor(table).paint("ground", "#", "F1", "F2", "G2").paint("ground", "o", "G1").put("Matón", "K3")
    assert "next" in editor.put("Espía", "E2", hidden=True).save()
    table.post("Espía", "[mover D3, oculta]")
    assert (where(table, "Matón"), where(table, "Espía")) == ("K3", "D3")
    # As if the map had been twice as wide and twice as high from the start, with another picture under its fog.
    Map.objects.get().picture.save("other.webp", plan(24, 6, seed=2))
    for layout in Layout.objects.filter(columns=12):
        for name, filling in (("ground", "#"), ("fog", "?")):
            rows = re.findall(".{12}", getattr(layout, name))
            setattr(layout, name, "".join(row.ljust(24, filling) for row in rows).ljust(24 * 6, filling))
        layout.columns, layout.rows, layout.width, layout.height = 24, 6, 24_000, 6_000
        layout.save()

    after = all_that_is_sent(table, reader, SQUARES, TAGS)
    assert after == before


def test_the_picture_has_the_uncovered_squares_and_nothing_else(table):
    Editor(table).paint("fog", "?", "E3").save()
    terrain = look(table, "Luis")["terrain"]
    assert (terrain["columns"], terrain["rows"], terrain["ground"]) == (5, 3, "....o..#......?")
    picture = opened(table.client("Luis").get(terrain["picture"]))
    assert picture.size == (5 * 96, 3 * 96)
    assert picture.getpixel((48, 48)) == pytest.approx(OPEN, abs=3)
    assert picture.getpixel((4 * 96 + 48, 2 * 96 + 48)) == pytest.approx((35, 37, 47), abs=3)

    whole = look(table, "GM")["terrain"]
    assert opened(table.client("GM").get(whole["picture"])).size == (12 * 96, 3 * 96)
    for url in (whole["picture"], f"/c/{table.campaign.key}/maps/{table.map.key}/picture/", table.url("maps")):
        assert table.client("Luis").get(url).status_code == 404


def test_a_card_tells_nothing_of_a_walk_or_a_shot_under_the_fog(table):
    table.post("Matón", "[mover J3]")
    table.post("GM", "[colocar Matón, L2]")
    assert not re.search(r"\b(J3|L2)\b", table.page("Luis").partition('id="posts"')[2])
    assert all(square in table.page("GM") for square in ("J3", "L2"))

    table.post("GM", "[colocar Matón, H1] [colocar Luis, D1]")
    table.post("Matón", "[ataque Luis, con pistola]")
    assert ("cobertura" in table.page("GM"), "cobertura" in table.page("Luis")) == (True, False)


def test_whoever_moves_in_secret_is_still_seen_where_he_was(table):
    table.post("GM", "[colocar Matón, E3]")
    table.page("Luis")
    before = all_that_is_sent(table, "Luis")
    table.post("Matón", "[mover D1, oculta] [mover H1, oculta]")
    table.post("Ana", "[mover A2]", to=["Ana"])
    assert (where(table, "Matón"), where(table, "Ana")) == ("H1", "A2")
    assert all_that_is_sent(table, "Luis") == before
    assert "Los demás ven esta figura en E3" in words(look(table, "GM"))
    table.post("Luis", "[mover B3]")
    terrain = Terrain.of(layout_of(table), sees_under_fog=False)
    drawn = pieces_then(Roster.of(table.viewer("Luis")), table.scene.snapshots.last(), terrain)
    assert {one.name: (str(one.square), one.hidden) for one in drawn} == {
        "Ana": ("B1", False),
        "Luis": ("B3", False),
        "Matón": ("E3", False),
    }


def test_a_blow_at_where_someone_was_finds_nobody_and_he_shows_by_acting_in_the_open(table):
    table.post("GM", "[colocar Matón, E3]")
    table.post("Matón", "[mover D1, oculta]")
    miss = table.post("Luis", "[ataque Matón]").cards.get().event
    assert "busca en vano a" in table.page("Ana")
    assert (where(table, "Luis"), miss.result.rolls, table.world().fighter(table["Luis"].key).acted) == ("D3", (), True)
    assert "Matón" not in words(look(table, "Ana"))
    void_event(table.viewer("GM"), miss, "No")
    assert "Matón E3" in words(look(table, "Ana"))
    table.post("Matón", "[ataque Ana, con pistola]")
    assert "Matón D1" in words(look(table, "Luis"))


def test_no_preview_tells_someone_out_of_sight_from_someone_off_the_map(table):
    def said():
        return [
            BeautifulSoup(page, "html.parser").select_one("#composer").get_text() for page in previews(table, "Luis")
        ]

    fogged = said()
    assert sum("esta acción se pierde" in text for text in fogged) == 2
    table.post("GM", "[colocar Matón, fuera]")
    assert said() == fogged
    table.post("GM", "[colocar Matón, B3, oculta]")
    assert said() == fogged


def test_an_old_enemy_who_lies_in_wait_is_not_in_the_scene_until_he_shows(db):
    book = {"powers": {"Estallido": {"range": 9, "targets": 2, "success": "[daño objetivo, 1 letal]"}}}
    table = Table("wod", CAST | {"Ana": {"powers": ["Estallido"]}, "Sicario": {"npc": True}}, book)
    table.scene.cast.filter(character__name__in=["Matón", "Sicario"]).delete()
    table.map = lay_out(table.stage, table.scene, ROWS, {"Ana": "A1", "Luis": "A3"}, fog_from=5)
    table.page("Luis")

    def sent():
        builder = table.client("Luis").get(table.url("builder"), {"verb": "attack"})
        return [*all_that_is_sent(table, "Luis"), steady(builder.text)]

    before = sent()
    Editor(table).put("Matón", "D1", hidden=True).put("Sicario", "G1").save()
    assert sent() == before
    table.post("Ana", "[usar Estallido, sobre C1, radio 1]")
    assert table.world().system.is_hurt(table.world()[table["Matón"].key])
    assert not re.search("Matón|Sicario", table.page("Ana"))

    table.post("Matón", "[mover C3]")
    Editor(table).paint("fog", ".", "F1", "G1").save()
    assert all(token in words(look(table, "Luis")) for token in ("Matón C3", "Sicario G1"))


def test_old_cards_show_neither_a_stranger_met_since_nor_what_has_been_covered_again(table):
    client, card = table.client("Luis"), table.url("map_then", table.scene.snapshots.last().event.key)
    before = opened(client.get(card))
    Editor(table).put("Espía", "C3").paint("fog", ".", "F1", "G1", "H1").save()
    assert "Espía C3" in words(look(table, "Luis"))
    assert opened(client.get(card)).tobytes() == before.tobytes()
    Editor(table).paint("fog", "?", "E1", "E2", "E3").save()
    assert opened(client.get(card)).width < before.width
    assert layout_of(table).fog.startswith("....?...")


def test_a_blow_at_where_someone_was_does_not_tell_that_he_has_died(table):
    table.post("GM", "[colocar Matón, E3]")
    table.post("Matón", "[mover D1, oculta]")
    table.post("GM", "[daño Matón, 20 agravado, oculta]")
    miss = table.post("Luis", "[ataque Matón]").cards.get().event
    assert (miss.result.title.code, miss.result.no_effect) == ("map.finds_nobody", None)

"""The GM's maps: making, saving, reusing and undoing."""

import pytest
from django.urls import reverse
from PIL import Image

from posts.actions.scenes import set_closed
from posts.actions.void import void_event
from posts.maps.editor import starting_point
from posts.models import Layout, Map, SceneMap
from tests.audit import discrepancies
from tests.posts.maps.mapping import Editor, as_file, layout_of, look, on_a_map, where, words
from tests.table import Table


def new_map(table, **fields):
    sent = {"name": "Almacén", "columns": 4, "rows": 2, "metres": "1.5"} | fields
    return table.client("GM").post(reverse("posts:maps", args=[table.campaign.key]), sent)


def test_a_map_is_prepared_ahead_with_its_tokens_and_reused():
    table = Table("wod")
    Editor(table, new_map(table).url).paint("ground", "#", "B1").put("Matón", "D2").save()
    table.map = Map.objects.get()
    assert "map-handle" not in table.page("Ana")
    assert table.client("Ana").get(table.url("map")).status_code == 404

    editor = Editor(table)
    assert [token["square"] for token in editor.start["tokens"]] == [None, None, (3, 1)]
    editor.put("Matón", "D2").put("Ana", "A2").paint("ground", "o", "C1").save()
    assert "Matón D2 · 4,5 m" in words(look(table, "Ana"))

    first, table.scene = table.scene, table.stage.scene("De vuelta", ["Ana"])
    Editor(table).paint("ground", ".", "B1").put("Matón", "A1").save()
    assert (layout_of(table).ground, SceneMap.objects.get(scene=first).layout.ground) == ("..o.....", ".#o.....")
    assert (where(table, "Matón"), where(table, "Ana")) == ("A1", "")
    assert not list(discrepancies())


def test_a_picture_gives_the_grid_its_shape_and_a_bad_one_is_refused(table):
    assert new_map(table, picture=as_file(Image.new("RGB", (300, 200)))).url.endswith("#scale")
    assert Layout.objects.last().geometry == (30, 20, 0, 0, 30_000, 20_000)
    assert "200" in str(new_map(table, columns=201).context["form"].errors["columns"])


def test_a_page_left_open_undoes_neither_a_move_nor_another_edit(table):
    stale = Editor(table)
    table.post("Ana", "[mover B1]")
    Editor(table).paint("ground", "#", "L1").save()
    stale.paint("ground", "#", "L3").put("Matón", "G1").save()
    assert (where(table, "Ana"), where(table, "Matón"), layout_of(table).ground.count("#")) == ("B1", "G1", 3)

    stale = Editor(table)
    Editor(table).save(rows=1, ground="." * 12, fog="." * 12)
    assert where(table, "Luis") == ""
    refused = stale.save()
    assert "otro sitio" in refused["problem"]
    assert "next" in stale.save(base=refused["base"])
    assert where(table, "Luis") == "A3"


@pytest.mark.parametrize(
    "wrong", [{"ground": "."}, {"fog": "x" * 36}, {"columns": 0}, {"centimetres": 1}, {"tokens": "[1]"}, {"base": "x"}]
)
def test_what_cannot_be_read_is_not_saved(table, wrong):
    assert "problem" in Editor(table).save(**wrong)
    assert Layout.objects.count() == 2


def test_saving_twice_or_in_a_closed_scene_adds_nothing(table):
    editor = Editor(table).paint("ground", "#", "L1").put("Matón", "G1")
    editor.save()
    posts = table.scene.posts.count()
    assert "next" in editor.save()
    set_closed(table.viewer("GM"), table.scene, True)
    assert "cerrada" in editor.put("Ana", "B1").save()["problem"]
    assert table.scene.posts.count() == posts


def test_a_void_takes_back_a_move_an_uncovering_and_putting_the_map_away(table):
    gm = table.viewer("GM")
    table.post("GM", "[combate todos]")
    move = table.post("Ana", "[mover J1]").cards.get().event
    void_event(gm, move, "No")
    table.post("Ana", "[mover I1]")
    assert where(table, "Ana") == "I1"
    assert table.client("Ana").get(table.url("map_then", move.key)).status_code == 404

    Editor(table).paint("fog", "?", "L1").save()
    Editor(table).paint("fog", ".", "L1").save()
    assert "descubre parte" in table.page("Ana")
    void_event(gm, table.events.last(), "Aún no")
    assert layout_of(table).fog.count("?") == 1

    table.client("GM").post(table.url("put_map_away"))
    assert (table.world().board, "map-handle" in table.page("Ana")) == (None, False)
    void_event(gm, table.events.last(), "Sin querer")
    assert where(table, "Ana") == "I1"
    assert not list(discrepancies())


def test_deleting_a_map_keeps_it_only_for_the_posts_that_show_it(table):
    new_map(table)
    for map in Map.objects.all():
        table.client("GM").post(reverse("posts:delete_map", args=[table.campaign.key, map.key]))
    assert list(Map.objects.all()) == [table.map]
    assert not table.client("GM").get(table.url("maps")).context["maps"]
    assert table.client("Ana").get(table.url("map_then", table.events.first().key)).status_code == 200


def test_the_gm_is_told_who_has_no_token_and_offered_them_first():
    table = on_a_map(places={"Ana": "A1", "Luis": "A3"})
    assert "Sin colocar en el mapa: Matón" in words(look(table, "GM"))
    assert "Sin colocar" not in words(look(table, "Ana"))
    assert starting_point(table.viewer("GM"), table.map, table.scene)["tokens"][0]["name"] == "Matón"

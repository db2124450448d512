"""What a tap on the map tells and writes, and what a scene keeps of its map."""

import io
import re
import zipfile

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from candil.rehearsals.maps import lay_out
from characters.roster import Roster
from notices.excerpts import lines_of
from posts.actions.void import void_event
from posts.maps.drawing import snapshot_picture
from posts.models import Draft
from tests.jobs.worker import awaited
from tests.posts.maps.mapping import CAST, PLACES, ROWS, look, offered, on_a_map, opened, where, words
from tests.table import Table
from tests.transfer.archive.saga import changed, exported, gm_of, imported
from transfer.archive.format import ArchiveError


@pytest.fixture
def fight():
    table = on_a_map("....o....................... ..#......................... ............................")
    table.post("GM", "[combate todos y Matón]")
    return table


def test_a_token_shades_where_it_can_walk_and_run(fight):
    state = look(fight, "Ana")
    assert [max(column for column, _row in state[way]) for way in ("walk", "run")] == [9, 18]
    assert [2, 1] not in state["walk"]
    assert "9 m andando, 18 m corriendo" in words(state)
    fight.post("Ana", "[esquivar] [mover D1]")
    state = look(fight, "Ana")
    assert (state["run"], "6 m andando" in words(state)) == ([], True)


def test_a_square_offers_a_walk_or_else_a_run(fight):
    assert list(offered(look(fight, "Ana", "j1"))) == ["[mover J1]"]
    far = look(fight, "Ana", "M1")
    assert list(offered(far)) == ["[correr M1]", "[mover hacia M1]"]
    assert "hay que recorrer 12 m" in words(far)
    assert not offered(look(fight, "Ana", "C2"))
    assert where(fight, "Ana") == "A1"


def test_an_enemy_shows_the_distance_the_modifiers_and_the_odds(fight):
    answer = look(fight, "Ana", "F1")
    assert list(offered(answer)) == ["[ataque Matón, con pistola]", "[ataque Matón]", "[mover hacia Matón]"]
    for phrase in ("Matón F1 · 5 m · a cubierto", "2 dados", "− cobertura 2", "51", "Se acerca 4 m"):
        assert phrase in words(answer)
    fight.post("GM", "[colocar Matón, P1]")
    assert "[ataque Matón, impetuoso]" in offered(look(fight, "Ana", "P1"))


def test_the_options_follow_from_the_draft_and_replace_its_tags(fight):
    draft = "Me asomo. [mover F3] "
    assert offered(look(fight, "Ana", "B1", draft=draft)) == {"[mover B1]": "[mover F3]"}
    answer = look(fight, "Ana", "F1", draft=draft + "[ataque Matón]")
    assert offered(answer)["[ataque Matón, con pistola]"] == "[ataque Matón]"
    assert ("Matón F1 · 2 m" in words(answer), "cobertura" in words(answer)) == (True, False)
    assert (answer["planned"][0], answer["planned"][-1]) == ([0, 0], [5, 1])


def test_a_declared_move_shows_as_planned_to_its_player_alone(table):
    table.post("GM", "[combate todos y Matón, declarado]")
    table.post("Ana", "[mover F3]")
    assert (look(table, "Ana")["planned"][-1], look(table, "Luis")["planned"]) == ([5, 2], [])
    assert "Matón F1 · 2 m" in words(look(table, "Ana", "F1"))
    assert "Ana se mueve a F3" in table.client("Ana").get(table.url("tracker")).text
    assert table.scene.awaited.filter(character=table["Ana"]).exists()


def test_the_gm_acts_as_anyone_and_keeps_a_stranger_hidden(fight):
    assert list(offered(look(fight, "GM", "D3", actor="Espía"))) == [
        "[mover D3, oculta, como Espía]",
        "[mover D3, como Espía]",
        "[colocar Espía, D3, oculta]",
    ]
    assert look(fight, "Luis", "D3", actor="Matón")["actor"] == fight["Luis"].key


def test_tokens_tell_of_wounds_as_each_reader_may_know_them(fight):
    fight.post("GM", "[daño Matón, 2 letal]")
    answer = look(fight, "Ana", "F1")
    assert {token["name"]: token["hurt"] for token in answer["tokens"]} == {"Ana": False, "Luis": False, "Matón": True}
    assert ("XX" in words(answer), "XX" in words(look(fight, "GM", "F1"))) == (False, True)


def test_without_javascript_it_is_a_picture_a_list_and_forms(fight):
    ana = fight.client("Ana")
    page = ana.get(fight.url("map"), {"at": "d3"}).text
    assert all(part in page for part in (fight.url("map_still"), "Quién está dónde", 'value="[mover D3]"'))
    assert opened(ana.get(fight.url("map_still"))).width > 1000
    ana.post(fight.url("map_write"), {"tag": "[mover D3]"})
    ana.post(fight.url("map_write"), {"tag": "[mover E3]", "replaces": "[mover D3]"})
    assert Draft.objects.get().text == "[mover E3]"


def test_a_card_keeps_the_map_as_it_stood_with_the_path(fight):
    ana, card = fight.client("Ana"), fight.url("map_then", fight.post("Ana", "[mover D1]").cards.get().event.key)
    assert card in fight.page("Luis")
    then = opened(ana.get(card))
    assert fight.scene.snapshots.last().tokens[fight["Ana"].key] == {"square": "D1", "path": "A1 B1 C1 D1"}
    assert then.tobytes() != opened(ana.get(fight.url("map_still"))).tobytes()
    fight.post("Ana", "[mover E3]")
    assert opened(ana.get(card)).tobytes() == then.tobytes()


def test_a_book_has_a_map_for_each_round(fight):
    fight.post("Ana", "[mover D1]")
    fight.post("GM", "[turno] [combate fin]")
    ana = fight.client("Ana")
    html, epub = (
        awaited(ana, ana.get(reverse(f"books:{kind}", args=[fight.campaign.key]))) for kind in ("html", "epub")
    )
    # As it was laid out, as each of the two rounds began, and at the end.
    assert html.getvalue().count(b"data:image/jpeg") == 4
    assert sum("picture-" in name for name in zipfile.ZipFile(io.BytesIO(epub.getvalue())).namelist()) == 4


def test_a_scene_with_no_map_pays_nothing_for_one_and_offers_nothing():
    table = Table("wod")
    lay_out(table.stage, table.stage.scene("La cripta", ["Ana"]), ROWS, {"Ana": "A1"})
    with CaptureQueriesContext(connection) as queries:
        table.post("GM", "[combate Ana y Matón]")
        table.post("Ana", "[ataque Matón]")
        table.post("GM", "[turno]")
        assert not re.search("js/map/|css/map", table.page("Ana") + table.page("GM"))
    assert not re.search('"posts_(map|scenemap|layout|token|snapshot)"', str(queries.captured_queries))
    assert "verb=move" not in table.client("Ana").get(table.url("builder"), {"verb": "all"}).text


def test_the_builder_offers_a_move_on_a_map(fight):
    ana = fight.client("Ana")
    assert all(
        not entry.reason
        for entry in ana.get(fight.url("builder"), {"verb": "all"}).context["entries"]
        if entry.key == "move"
    )
    assert ana.get(fight.url("builder"), {"verb": "move", "subject.typed": "d3"}).context["built"].tag == "[mover D3]"


def test_a_power_is_aimed_at_an_area_and_its_preview_tells_of_nobody_hidden():
    blast = {
        "range": 9,
        "targets": 5,
        "roll": "Presencia, resiste objetivo: Aplomo",
        "success": "[daño objetivo, 1 letal]",
    }
    book = {"powers": {"Estallido": blast}, "conditions": {"Cegado": {}, "Maldito": {"secret": True}}}
    table = Table("wod", CAST | {"Ana": {"powers": ["Estallido"]}, "Luis": {"conditions": ["Cegado", "Maldito"]}}, book)
    lay_out(table.stage, table.scene, ROWS, PLACES)

    answer = look(table, "Ana", "B3")
    assert "[usar Estallido, sobre B3, radio 2]" in offered(answer)
    assert ("Alcanza a Ana y Luis." in words(answer), len(answer["area"])) == (True, 11)
    assert [token["marked"] for token in answer["tokens"]] == [False, True, False]
    assert ("Cegado" in words(answer), "Maldito" in words(answer)) == (True, False)
    hiding = words(look(table, "Ana", "D1"))
    table.post("GM", "[colocar Espía, L3, oculta]")
    assert words(look(table, "Ana", "D1")) == hiding


@pytest.mark.parametrize(("system", "attack"), [("hitos", "[ataque Matón]"), ("custom", "[ataque Matón, con Daga]")])
def test_the_other_games_offer_their_own_attacks(system, attack):
    table = Table(system, {"Ana": {"items": {"Daga": 1}} if system == "custom" else {}, "Matón": {"npc": True}})
    lay_out(table.stage, table.scene, ROWS, {"Ana": "A1", "Matón": "D1"})
    tags = list(offered(look(table, "Ana", "D1")))
    assert (tags[0], tags[-1], "[usar Daga, sobre Matón]" in tags) == (attack, "[mover hacia Matón]", False)


@pytest.mark.slow
def test_an_archive_keeps_the_maps_and_trusts_none_of_their_values(fight):
    walk = fight.post("Ana", "[mover D1]").cards.get().event
    archive = exported(fight.campaign)
    copy = imported(archive)
    gm, scene = gm_of(copy), copy.scenes.get(title="El puerto")
    drawn = snapshot_picture(Roster.of(gm), scene.snapshots.get(event__key=walk.key))
    assert drawn == fight.client("GM").get(fight.url("map_then", walk.key)).content
    void_event(gm, copy.events.get(key=walk.key), "No")
    assert str(scene.map.tokens.first().square) == "A1"
    for name, wrong in (
        ("map-layouts", {"fog": "."}),
        ("map-snapshots", {"tokens": {"a": 1}}),
        ("maps", {"lineup": []}),
    ):
        with pytest.raises(ArchiveError):
            imported(changed(archive, name, lambda rows, wrong=wrong: rows[-1].update(wrong)))


def test_the_builder_says_that_an_attack_walks_up_first(fight):
    asked = {"verb": "attack", "subject": fight["Matón"].key}
    assert "Se acerca 4\N{NO-BREAK SPACE}m, hasta E2" in fight.client("Luis").get(fight.url("builder"), asked).text


def test_a_notice_does_not_quote_the_label_of_a_cards_map(fight):
    fight.post("Ana", "[mover B1]")
    card = BeautifulSoup(fight.page("Luis"), "html.parser").select(".roll")[-1]
    [line] = lines_of(str(card))
    assert ("Mapa" in card.text, "Mapa" in line.text, line.text.endswith("·")) == (True, False, False)

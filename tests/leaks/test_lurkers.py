"""A fighter whom the players know, and who is in the fight or on the map without their seeing him."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.ids import new_key
from campaigns.ledger.recording import recording
from candil.rehearsals.maps import lay_out
from characters.actions.edit import editing_sheet
from characters.casting import thrown_away
from characters.hitos.models import Sheet as HitosSheet
from posts.actions.automatic_moves import move_automatically
from posts.actions.pace import set_standing_order
from posts.actions.roll_first import rollable
from posts.builder.context import BuilderContext
from posts.fights.tracker import tracker
from posts.models import Awaited
from posts.writing.draft import PostRefused, Writing
from posts.writing.plan import plan_post
from tests.audit import discrepancies
from tests.posts.composing import Tab
from tests.posts.maps.mapping import ROWS, Editor, look, words
from tests.table import AnyDice, Table

BOOK = {"powers": {"Estallido": {"range": 9, "targets": 2, "success": "[daño objetivo, 3 letal]"}}}


@pytest.fixture
def table(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    thug = {"npc": True, "counters": {"Balas": [3, 6]}}
    cast = {"Ana": {"powers": ["Estallido"]}, "Luis": {}, "Matón": thug, "Sicario": {"npc": True}}
    return Table("wod", cast, BOOK)


def fighters(table, name):
    return {row.name: row for row in tracker(table.viewer(name), table.scene).fighters}


def previewed(table, name):
    html = Tab(table, name).save("[ataque Matón, como Luis]").html
    return re.search(r'id="composer-preview".*?</form>', html, re.DOTALL)[0]


def click(table, do, **form):
    fight = table.world().fight
    sent = {"do": do, "key": new_key(), "round": fight.round if fight else 0, **form}
    assert table.client("GM").post(table.url("tracker"), sent).status_code == 302


def test_whoever_joins_in_secret_is_no_fighter_to_the_rest_until_he_acts(table):
    table.post("GM", "[combate Matón, oculta]")
    assert tracker(table.viewer("Ana"), table.scene).round == 0
    table.post("GM", "[combate Ana y Luis] [privado=Ana][combate Sicario][/privado] [turno]")
    assert set(fighters(table, "Ana")) == {"Ana", "Luis", "Sicario"}
    assert set(fighters(table, "Luis")) == {"Ana", "Luis"}
    assert fighters(table, "GM")["Matón"].stranger
    table.post("GM", "[ataque Luis, como Matón]")
    click(table, "show", who=table["Sicario"].key)
    assert len(fighters(table, "Luis")) == 4
    assert not list(discrepancies())


@pytest.mark.parametrize("by_tag", [True, False])
def test_an_enemy_in_wait_is_in_no_tracker_or_card(table, by_tag):
    table.scene.cast.filter(character__name__in=["Matón", "Sicario"]).delete()
    table.map = lay_out(table.stage, table.scene, ROWS, {"Ana": "A1", "Luis": "A3"}, fog_from=5)
    Editor(table).put("Matón", "D1", hidden=True).put("Sicario", "G1").save()
    if by_tag:
        table.post("GM", "[combate todos] [combate Matón y Sicario, oculta]")
    else:
        click(table, "add", unseen="on", fighters=[table[name].key for name in ("Ana", "Luis", "Matón", "Sicario")])
    table.post("Ana", "[usar Estallido, sobre C1, radio 1]")
    table.post("GM", "[turno]")
    assert fighters(table, "GM")["Matón"].hurt
    page = table.page("Ana") + table.client("Ana").get(table.url("tracker")).text
    assert [name for name in ("Matón", "Sicario") if name in page] == []


def test_out_of_sight_he_looks_as_he_last_did(table):
    table.map = lay_out(table.stage, table.scene, ROWS, {"Ana": "A1", "Luis": "A3", "Matón": "F3"})
    table.post("GM", "[combate Ana, Luis y Matón] [daño Matón, 4 letal]")

    def seen():
        answer = look(table, "Luis", "F3")
        return fighters(table, "Luis")["Matón"].condition, words(answer)

    before = seen()
    table.post("GM", "[colocar Matón, D1, oculta]")
    assert seen() == before
    table.post("Ana", "[usar Estallido, sobre C1, radio 1]")
    assert seen() == before
    table.post("GM", "[colocar Matón, F3]")
    assert seen() != before


@pytest.mark.parametrize(
    ("hide", "hurt", "show"),
    [
        ("[colocar Matón, D1, oculta]", ("Ana", "[usar Estallido, sobre C1, radio 1]"), "[colocar Matón, F3]"),
        ("[combate Matón, oculta]", ("GM", "[daño Matón, 3 letal, oculta]"), "[ataque Luis, como Matón]"),
    ],
    ids=["on the map", "in a fight"],
)
def test_his_open_sheet_and_its_history_read_as_they_last_did(table, hide, hurt, show):
    lay_out(table.stage, table.scene, ROWS, {"Ana": "A1", "Luis": "E3", "Matón": "F3"})
    table.campaign.characters.model._base_manager.filter(name="Matón").update(sheet_open=True)
    table.post("GM", "[combate Ana y Luis] [daño Matón, 1 letal]")

    def read(name):
        sheet = table["Matón"].get_absolute_url()
        history = reverse("posts:history", args=[table.campaign.key, table["Matón"].key])
        pages = (table.client(name).get(address).text for address in (sheet, history))
        return [re.sub(r'"csrfmiddlewaretoken" value="\w+"', "", page[page.index("<main") :]) for page in pages]

    table.post("GM", hide)
    before, for_the_gm = read("Luis"), read("GM")
    table.post(*hurt)
    assert read("Luis") == before
    assert read("GM")[0] != for_the_gm[0]
    table.post("GM", show)
    assert read("Luis")[0] != before[0]
    assert not list(discrepancies())


@pytest.mark.parametrize(
    "hide", ["[colocar Matón, L1]", "[combate Matón, oculta]"], ids=["under the fog", "in a fight"]
)
@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_no_tracker_builder_or_preview_tells_what_befell_him_unseen(db, settings, tmp_path, system, hide):
    settings.MEDIA_ROOT = tmp_path
    table = Table(system, {"Ana": {}, "Luis": {}, "Matón": {"npc": True, "sheet_open": True}})
    if "L1" in hide:
        lay_out(table.stage, table.scene, ROWS, {"Ana": "A1", "Luis": "E3", "Matón": "F3"}, fog_from=9)
    kind = " letal" if system == "wod" else ""
    table.post("GM", f"[combate Ana y Luis] [daño Matón, 1{kind}]")
    table.post("GM", hide)

    def told(name):
        viewer, thug = table.viewer(name), table["Matón"].key
        [row] = (row for row in tracker(viewer, table.scene).everyone if row.key == thug)
        world = BuilderContext.of(viewer, table.scene, "").names.world
        return row, world[thug], previewed(table, name)

    before, for_the_gm = told("Luis"), told("GM")
    table.post("GM", f"[daño Matón, 7{kind}, oculta]")
    assert told("Luis") == before
    assert all(now != then for now, then in zip(told("GM"), for_the_gm, strict=True))
    assert not list(discrepancies())


AT_HIM = {
    "wod": [
        *(f"{verb} Matón" for verb in ("ataque", "derribar", "apresar", "apuntar", "auxilio", "estabilizar")),
        "tirada Fuerza, contra Matón: Fuerza",
        "ayudar Matón, con Fuerza",
    ],
    "hitos": [
        *(f"{verb} Matón" for verb in ("ataque", "auxilio", "estabilizar", "calmar")),
        "tirada Fortaleza, contra Matón: Fortaleza",
    ],
}
HIDINGS = {
    "in a fight": "[combate Matón, oculta]",
    "under the fog": "[colocar Matón, L1]",
    "behind his token": "[colocar Matón, D1, oculta]",
}


def ambushed(system, hiding, fight="combate todos"):
    table, wound = Table(system), "1 letal" if system == "wod" else "1"
    if hiding != "in a fight":
        lay_out(table.stage, table.scene, ROWS, {"Ana": "E3", "Luis": "A1", "Matón": "F3"}, fog_from=9)
    table.post("GM", f"[{fight}] [daño Matón, {wound}]")
    table.post("GM", HIDINGS[hiding])
    return table


def kill_unseen(table):
    """In Hitos a blow leaves him dying, so the GM rules it."""
    if table.campaign.system == "wod":
        table.post("GM", "[daño Matón, 40 agravado, oculta]")
    else:
        with editing_sheet(table["Matón"], table.stage.gm):
            sheet = HitosSheet.objects.get(character=table["Matón"])
            sheet.dead = True
            sheet.save()


def tried(table, tag):
    plan = plan_post(table.viewer("Ana"), table.scene, Writing(f"[{tag}]", table["Ana"].key))
    return plan.mistakes, plan.doubts, len(rollable(plan))


@pytest.mark.parametrize("hiding", HIDINGS)
@pytest.mark.parametrize("system", AT_HIM)
def test_no_refusal_tells_that_he_died_unseen(db, settings, tmp_path, system, hiding):
    settings.MEDIA_ROOT = tmp_path
    table = ambushed(system, hiding)
    before = [tried(table, tag) for tag in AT_HIM[system]]
    assert before[0] == ([], [], 1)
    kill_unseen(table)
    assert [tried(table, tag) for tag in AT_HIM[system]] == before


@pytest.mark.parametrize("hiding", HIDINGS)
def test_nor_does_another_scene_that_he_is_cast_in(db, settings, tmp_path, hiding):
    settings.MEDIA_ROOT = tmp_path
    table = ambushed("wod", hiding, "combate Luis")
    ambush, table.scene = table.scene, table.stage.scene("La taberna", ["Ana", "Matón"])

    def told():
        world = BuilderContext.of(table.viewer("Ana"), table.scene, "").names.world
        return [tried(table, tag) for tag in AT_HIM["wod"]], previewed(table, "Ana"), world[table["Matón"].key]

    before = told()
    assert before[0][0] == ([], [], 1)
    table.post("GM", "[daño Matón, 40 agravado, oculta]", scene=ambush)
    assert told() == before


def test_a_token_left_under_the_fog_does_not_hide_him_in_another_scenes_fight(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    table = ambushed("wod", "under the fog", "combate Luis")
    table.scene = table.stage.scene("La taberna", ["Ana", "Matón"])
    table.post("GM", "[combate Ana y Matón] [daño Matón, 40 agravado, oculta]")
    assert [mistake.code for mistake in tried(table, "ataque Matón")[0]] == ["dead"]


@pytest.mark.parametrize("hiding", HIDINGS)
@pytest.mark.parametrize(
    ("system", "fight"),
    [pytest.param("wod", "combate todos, declarado", marks=pytest.mark.slow), ("hitos", "combate todos")],
)
def test_a_card_tells_of_his_death_only_if_it_shows_him(db, settings, tmp_path, system, hiding, fight):
    """Naming a hidden fighter in the open shows him. On a map, he has to be seen."""
    settings.MEDIA_ROOT = tmp_path
    table = ambushed(system, hiding, fight)
    kill_unseen(table)
    for tag in [tag for tag in AT_HIM[system] if not tried(table, tag)[0]]:
        with thrown_away():
            post = table.post("Ana", f"[{tag}]")
            table.post("GM", "[turno]")
            reasons = [card.event.result.no_effect for card in post.cards.all()]
            assert ("dead" in [one.code for one in reasons if one]) == (hiding == "in a fight"), tag
            assert ("Matón" in fighters(table, "Ana")) == (hiding == "in a fight")


@pytest.mark.parametrize("tag", ["[ataque Matón, oculta]", "[privado][ataque Matón][/privado]"])
def test_whoever_tries_him_in_secret_finds_him_and_nobody_else_does(db, tag):
    table = ambushed("wod", "in a fight")
    table.post("Ana", tag)
    assert ["Matón" in fighters(table, name) for name in ("Ana", "Luis")] == [True, False]


@pytest.mark.parametrize("hiding", ["under the fog", "behind his token"])
def test_what_she_has_declared_does_not_tell_of_his_death(db, settings, tmp_path, hiding):
    settings.MEDIA_ROOT = tmp_path
    table = ambushed("wod", hiding, "combate todos, declarado")
    table.post("Ana", "[ataque Matón]")
    before = fighters(table, "Ana")["Ana"]
    kill_unseen(table)
    assert fighters(table, "Ana")["Ana"] == before


def test_nor_does_her_standing_order(db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    table = ambushed("wod", "behind his token")
    set_standing_order(table.viewer("Ana"), table["Ana"].key, "[ataque Matón]")
    kill_unseen(table)
    with recording(table.campaign, None):
        move_automatically(Awaited.objects.get(character=table["Ana"]), AnyDice())
    assert table.events.last().result.title.code == "map.finds_nobody"


def test_an_area_seems_to_catch_him_where_he_was_last_seen(table):
    lay_out(table.stage, table.scene, ROWS, {"Ana": "E3", "Matón": "F3"})
    table.post("GM", HIDINGS["behind his token"])

    def caught():
        plan = plan_post(table.viewer("Ana"), table.scene, Writing("[usar Estallido, sobre F3]", table["Ana"].key))
        return [run.low.result.title for run in plan.runs.values()]

    before = caught()
    kill_unseen(table)
    assert caught() == before
    assert table["Matón"].key in repr(before)


def test_a_post_pays_nothing_for_those_in_hiding_whom_it_does_not_name(table, django_assert_max_num_queries):
    lay_out(table.stage, table.scene, ROWS, {"Ana": "A1", "Matón": "F3", "Sicario": "F3"}, fog_from=9)
    with CaptureQueriesContext(connection) as in_view:
        tried(table, "tirada Fuerza")
    table.post("GM", "[colocar Matón, L1] [colocar Sicario, L1]")
    with django_assert_max_num_queries(len(in_view)):
        tried(table, "tirada Fuerza")


def test_a_refusal_does_not_tell_that_a_body_has_been_moved(table):
    lay_out(table.stage, table.scene, ROWS, {"Ana": "E3", "Matón": "F3"})
    table.post("GM", "[daño Matón, 40 agravado]")
    before = [tried(table, tag) for tag in AT_HIM["wod"][:5]]
    table.post("GM", HIDINGS["behind his token"])
    assert [tried(table, tag) for tag in AT_HIM["wod"][:5]] == before
    assert {mistakes[0].code for mistakes, _, _ in before} == {"dead"}


def test_the_tracker_drops_the_scores_of_an_open_sheet_while_he_is_out_of_sight(table):
    lay_out(table.stage, table.scene, ROWS, {"Ana": "A1", "Luis": "E3", "Matón": "F3"})
    table.campaign.characters.model._base_manager.filter(name="Matón").update(sheet_open=True)
    table.post("GM", "[combate Ana, Luis y Matón]")
    assert fighters(table, "Luis")["Matón"].counters
    table.post("GM", "[colocar Matón, D1, oculta]")
    assert [bool(fighters(table, name)["Matón"].counters) for name in ("Luis", "GM")] == [False, True]


def test_a_token_in_view_cannot_leave_the_map_in_secret(table):
    table.map = lay_out(table.stage, table.scene, ROWS, {"Ana": "A1", "Matón": "F3", "Sicario": "L1"}, fog_from=9)
    with pytest.raises(PostRefused) as refused:
        table.post("GM", "[colocar Matón, fuera, oculta]")
    assert [one.code for one in refused.value.mistakes] == ["map.would_vanish"]
    table.post("GM", "[colocar Sicario, fuera, oculta]")
    assert table["Sicario"].key not in table.world().board.tokens

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import translation

from posts.actions.scenes import Casting, change_scene
from posts.actions.void import void_event
from posts.history import entries, events
from posts.wording import as_text
from tests.characters import making
from tests.characters.admin.pages import open_house_rules, open_sheet
from tests.table import Table

pytestmark = pytest.mark.django_db


def get(table, reader, name, **query):
    return table.client(reader).get(reverse("posts:history", args=[table.campaign.key, table[name].key]), query)


def lines(table, reader, name):
    """Each entry but the creation, newest first."""
    viewer, character = table.viewer(reader), table[name]
    with translation.override("en"):
        found, _ = entries.page(viewer, events.of_sheet(viewer, character), character)
    return [entry.lines for entry in found[:-1]]


def test_each_change_is_told_in_words_with_its_cause():
    table = Table("wod", {"Ana": {"languages": ["latín"], "counters": {"Vitae": 5}}})
    table.post("Ana", "[gastar Vitae, 2]")
    table.post("GM", "[daño Ana, 7 letal]")
    typed = {"wod_sheet-0-strength": 4, "languages-0-DELETE": "on", "wod_traits-0-name": "Celeridad"}
    open_sheet(table, "Ana").save(typed, edit_reason="<i>Abrazo</i>")
    edit, wound, spending = lines(table, "Ana", "Ana")
    assert edit == ["Strength: 2 → 4", "Added: “Celeridad” (a power of 1 dot)", "Removed: “latín” (language)"]
    assert wound[:2] == ["Wounds: none → 7 lethal", "State: On their feet → In a coma, bleeding"]
    assert spending == ["Vitae · Points left: 5 → 3"]
    page = get(table, "Ana", "Ana").text
    assert "&lt;i&gt;Abrazo" in page
    assert table.url("card", table.events.last().key) in page
    assert "/void/" not in page


def test_wounds_and_the_weapon_that_dealt_them_are_told_in_the_readers_language(table):
    table.post("GM", "[daño Matón, 1 contundente]")
    table.post("Ana", "[ataque Matón, con cuchillo, +2]", [8] * 5)
    page = as_text(get(table, "GM", "Matón").text)
    assert "Heridas: 1 contundente → 5 letal y 1 contundente" in page
    assert "arma: cuchillo" in page


@pytest.mark.parametrize("reader", ["Luis", "spectator", "outsider"])
def test_it_is_for_those_who_may_read_the_sheet(table, reader):
    assert get(table, reader, "Ana").status_code == 404


@pytest.mark.parametrize(
    "secret",
    [
        "[daño Ana, 1 letal, oculta]",
        "[privado=Luis][daño Ana, 1 letal][/privado]",
        "[ataque Ana, como Matón, +6, ciega]",
    ],
)
def test_a_secret_event_and_its_void_leave_no_trace(table, secret):
    table.post("GM", secret)
    event = table.events.get()
    void_event(table.viewer("GM"), event, "No")
    assert (len(lines(table, "GM", "Ana")), lines(table, "Ana", "Ana")) == (2, [])
    assert get(table, "Ana", "Ana", before=event.key).status_code == 404


def test_ones_own_blind_roll_is_left_out(table):
    table.post("Ana", "[tirada Fuerza, voluntad, ciega]")
    assert (len(lines(table, "GM", "Ana")), lines(table, "Ana", "Ana")) == (1, [])


def test_a_private_scene_is_left_out_until_the_reader_joined_it(table):
    scene = table.stage.scene("El sótano", ["Ana", "Matón"], private=True)
    open_sheet(table, "Matón").save(sheet_open="on")
    table.post("GM", "[px Matón, +1]", scene=scene)
    assert lines(table, "Luis", "Matón") == []
    change_scene(
        table.viewer("GM"), scene, "El sótano", "", Casting(table.stage.keys(table.stage.characters), False, True)
    )
    table.post("GM", "[px Matón, +2]", scene=scene)
    void_event(table.viewer("GM"), table.events.first(), "No", undo=False)
    assert lines(table, "Luis", "Matón") == [["Experience: 1 → 3"]]
    assert len(lines(table, "Ana", "Matón")) == 2


def test_an_open_sheet_does_not_give_away_a_true_name():
    table = Table("wod", {"Ana": {}, "Vlad": {"npc": True, "alias": "El conde"}})
    open_sheet(table, "Vlad").save(name="Drácula", sheet_open="on")
    open_sheet(table, "Vlad").save(xp=3, alias="El viejo", edit_reason="Porque es Drácula")
    page = get(table, "Ana", "Vlad").text
    assert "Drácula" not in page
    assert "Vlad" not in page
    assert lines(table, "Ana", "Vlad") == [["Experience: 0 → 3"]]


def test_a_change_names_others_as_the_reader_knows_them():
    cast = {"Ana": {}, "Vlad": {"npc": True, "alias": "El conde"}, "Sombra": {"npc": True, "known": False}}
    table = Table("hitos", cast)
    for index, name in enumerate(("Vlad", "Sombra")):
        help = {f"hitos_help-{index}-helper": table[name].pk, f"hitos_help-{index}-bonus": 2}
        open_sheet(table, "Ana").save(help)
    assert lines(table, "Ana", "Ana") == [["Added: waiting help (given by: El conde; bonus: 2)"]]


def test_a_mark_that_only_the_gm_reads_is_left_out(hitos_table):
    mark = {"hitos_marks-0-description": "Branquias", "hitos_marks-0-secret": "on"}
    open_sheet(hitos_table, "Ana").save(mark)
    open_sheet(hitos_table, "Ana").save({"hitos_marks-0-description": "Escamas"})
    open_sheet(hitos_table, "Ana").save({"hitos_marks-0-DELETE": "on"})
    assert (len(lines(hitos_table, "GM", "Ana")), lines(hitos_table, "Ana", "Ana")) == (3, [])


def test_an_extended_action_begun_unseen_stays_so_when_the_gm_edits_it(table):
    table.post("GM", '[extendida Astucia + Aplomo, dif 20, cada 1 hora, "La maldición", como Ana, oculta]')
    open_sheet(table, "Ana").save({"wod_tasks-0-total": 9})
    assert "La maldición" in get(table, "GM", "Ana").text
    assert lines(table, "Ana", "Ana") == []


def test_pages_are_full_whatever_is_hidden_and_cost_the_same(table, monkeypatch):
    def queries():
        viewer, ana = table.viewer("Ana"), table["Ana"]
        with CaptureQueriesContext(connection) as captured:
            entries.page(viewer, events.of_sheet(viewer, ana), ana)
        return len(captured)

    table.post("GM", "[px Ana, +1]")
    few = queries()
    table.post("GM", "[px Ana, +1] [px Ana, +1, oculta] " * 4)
    assert queries() == few
    monkeypatch.setattr(entries, "ENTRIES_A_PAGE", 3)
    first = get(table, "Ana", "Ana").context
    second = get(table, "Ana", "Ana", before=first["older"]).context
    assert (len(first["entries"]), len(second["entries"]), second["older"]) == (3, 3, "")


def test_the_campaigns_own_lists_have_a_history_for_the_gm(table):
    open_house_rules(table).save({"wod_traits-0-name": "Gnosis"})
    address = reverse("posts:house_history", args=[table.campaign.key])
    assert "Gnosis" in table.client("GM").get(address).text
    assert table.client("Ana").get(address).status_code == 404


def test_a_hitos_history_says_how_each_card_left_her(hitos_table):
    hitos_table.post("GM", "[daño Ana y Luis, 8]")
    assert lines(hitos_table, "Ana", "Ana") == [["Resistance lost: 0 → 8", "Resistance left: 13 of 21 (Wounded)"]]


def test_candils_own_reasons_are_in_the_readers_language(table):
    character = making.fill(table, making.begin(table))
    making.send(table, character)
    making.approve(table, character)
    viewer = table.viewer("GM")
    for language, said in (("es", "Ficha aprobada"), ("en", "Approved")):
        with translation.override(language):
            assert entries.page(viewer, events.of_sheet(viewer, character), character)[0][0].reason == said

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from posts.rulebook.listing import ENTRIES_A_PAGE
from tests.rulebook.pages import Pages


def test_the_tab_is_out_of_sight_until_there_is_something_to_read(table):
    ana = Pages(table, "Ana")
    with CaptureQueriesContext(connection) as queries:
        assert ana.url("book") in table.page("GM")
    assert not [query for query in queries if "rulebook_entry" in query["sql"]]
    hidden = {"powers": {"Volar": {"secret": True}}, "tables": {"Planes": {"dice": "1d2", "rows": {"1-2": "Nada."}}}}
    table.stage.write_book(hidden)
    assert ana.url("book") not in table.page("Ana")
    assert ana.get("book").status_code == 404
    table.stage.write_book({"items": {"Venda": {}}})
    assert ana.url("book") in table.page("Ana")


def test_it_reads_like_a_book(table, gm):
    read = Pages(table, "Ana").read()
    assert "Cegado No ve nada. Modificadores Sus ataques −3 · Defensa −2" in read
    assert "Coste Vitae 1 Tirada Presencia + Intimidación, contra objetivo: Compostura" in read
    assert "Si tiene éxito Estado Cegado, éxitos turnos → objetivo" in read
    assert "Ghoul" in read
    assert [word for word in ("Rumores", "Pelea", "Editar") if word in read or word not in gm.read()] == []


def test_tags_are_shown_in_the_readers_language(table, gm):
    user = table.user("Ana")
    user.language = "en"
    user.save()
    read = Pages(table, "Ana").read()
    assert "Roll Presence + Intimidation, vs target: Composure" in read
    assert "Condition Cegado, successes rounds → target" in read
    assert "Damage 1 bashing → oneself" in read


@pytest.mark.parametrize("has", [{"powers": ["Volar"]}, {"merits": {"Alas": 1}}])
def test_a_secret_entry_is_read_by_those_who_have_it(table, has):
    table.stage.write_book({"powers": {"Volar": {"secret": True, "needs": {"Alas": 1}}, "Correr": {}}})
    table.stage.cast("Eva", has)
    eva, ana = Pages(table, "Eva"), Pages(table, "Ana")
    key = eva.entry("Volar").key
    assert "Volar" in eva.read()
    assert "Volar" in eva.read("entry", key)
    assert "Volar" not in ana.read()
    assert ana.get("entry", key).status_code == 404


def test_a_known_entry_does_not_tell_its_secret_parts(table):
    success = "[estado objetivo, Maldito] [daño yo, 4 letal, oculta] [curar objetivo, 1]"
    table.stage.write_book(
        {
            "conditions": {"Maldito": {"secret": True}},
            "items": {"Anillo": {"roll": "Aplomo, dif 7, dif secreta", "success": success}},
        }
    )
    read = Pages(table, "Ana").read()
    assert "Tirada Aplomo, dif secreta Si tiene éxito Curar 1 → objetivo" in read
    assert [word for word in ("Maldito", "letal", "7") if word in read or word not in Pages(table).read()] == []


def test_a_long_book_is_searched_and_paged(table, gm):
    table.stage.write_book({"items": {f"Llave {number:03}": {} for number in range(ENTRIES_A_PAGE)}})
    assert "Llave 059" not in gm.read()
    assert "Llave 059" in gm.read(page=2)
    assert "Cegado" not in gm.read(kind="items")
    found = gm.read(q="VE náda")
    assert "Cegado" in found
    assert "Llave" not in found


def test_names_and_texts_stay_text(table):
    script = '[daño yo, 1 letal, "<i>c"]'
    table.stage.write_book({"items": {"<i>a": {"text": "<i>b", "success": script, "modifiers": {"<i>d": 1}}}})
    gm = Pages(table)
    key = gm.entry("<i>a").key
    for route, *args in (["book"], ["entry", key], ["edit", key], ["delete", key], ["history"]):
        page = gm.get(route, *args, **{"try": ""}).text
        assert "&lt;i&gt;a" in page
        assert "<i>" not in page


def test_only_the_gm_changes_it(table, gm):
    ana, key = Pages(table, "Ana"), gm.entry("Venda").key
    routes = [["new", "items"], ["edit", key], ["delete", key], ["builder"], ["sources"], ["copy", "wod-conditions"]]
    routes += [["history"], *([f"transfer:{step}_rulebook"] for step in ("export", "upload", "review"))]
    assert {ana.client.post(ana.url(*route), {"name": "Mío", "whole": ""}).status_code for route in routes} == {404}

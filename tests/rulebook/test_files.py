import json
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from posts.rulebook.actions import plan_entry
from posts.rulebook.checking import Mistaken
from posts.rulebook.stand_ins import choices_for, describer_for
from rulebook.forms import FORMS
from rulebook.loading import book_of
from rulebook.sections import sections_of
from rulebook.stat_lines import StatLine
from tests.rulebook.pages import BOOK, Pages, words
from tests.table import Table
from tests.transfer.archive.saga import changed, exported, imported
from transfer.archive.format import ArchiveError

SMALL = '[conditions.Cegado]\ntext = "Sin visión."\n\n[items."Ganzúas"]\nmodifiers = { Latrocinio = 2 }\n'


def test_a_book_goes_whole_to_another_campaign(table, gm):
    table.stage.write_book({}, ["wod-creatures"])
    text = gm.get("transfer:export_rulebook").text
    assert tomllib.loads(text)["powers"]["Mirada"] == BOOK["powers"]["Mirada"]
    other = Pages(Table("wod", {}))
    assert "19 entradas añadidas" in words(other.confirm(other.upload(text)))
    assert other.get("transfer:export_rulebook").text == text
    assert 'class="btn btn-primary"' not in other.upload(text).text


def test_the_preview_tells_what_would_change_and_one_void_undoes_it(table, gm):
    table.post("GM", "[estado Ana, Cegado]")
    before, review = gm.book, gm.upload(SMALL, replace="on")
    for phrase in ("Se borrarán (4) Mirada, Venda, Rumores, Ghoul", "No ve nada. ⇒ Sin visión.", "Latrocinio +2"):
        assert phrase in words(review)
    assert gm.book is before
    gm.confirm(review)
    assert [entry.name for entry in gm.book.entries] == ["Cegado", "Ganzúas"]
    assert table["Ana"].conditions.get().entry == gm.entry("Cegado").key
    gm.undo()
    assert gm.book.entries == before.entries


def test_an_import_stops_if_the_book_changed_since_its_preview(gm):
    review = gm.upload(SMALL)
    gm.edit("Cegado").save(text="Lo mío.")
    assert "ha cambiado desde la revisión" in words(gm.confirm(review))
    assert gm.entry("Cegado").text == "Lo mío."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it(gm, encoding):
    gm.confirm(gm.upload(SMALL.replace("\n", "\r\n").encode(encoding)))
    assert (gm.entry("Cegado").text, gm.entry("Ganzúas").name) == ("Sin visión.", "Ganzúas")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[powers.Rayo\n", ["TOML"]),
        ('[powers.Rayo]\nsucess = ""', ["Poder «Rayo» · Sucess"]),
        ('[powers.Rayo]\nsuccess = "[daño yo, {éxitos +} letal]"', ["Poder «Rayo» · Si tiene éxito", "éxitos +"]),
        ("[creatures.Ogro]\nfuersa = 3", ["Criatura «Ogro» · Fuersa", "Fuerza"]),
        ('[creatures.Ogro]\nfuerza = "mucha"', ["Criatura «Ogro» · Fuerza", "un número entero"]),
        ("# Nada", ["no tiene entradas"]),
    ],
)
def test_a_bad_file_names_its_mistake_and_changes_nothing(gm, text, said):
    before, page = gm.book, gm.upload(text if "Nada" in text else SMALL + text)
    assert [phrase for phrase in said if phrase not in words(page)] == []
    assert gm.book is before


def test_an_archive_carries_it_with_its_history(table, gm):
    gm.edit("Venda").save(text="Limpia.")
    archive, there = exported(table.campaign), Pages(table)
    there.campaign = imported(archive, table.user("GM"))
    assert book_of(there.campaign).entries == gm.book.entries
    there.undo()
    assert (there.entry("Venda").text, gm.entry("Venda").text) == ("", "Limpia.")
    spoilt = changed(archive, "rulebook", lambda rows: rows[0].update(definition=json.dumps({"each_round": "[{"})))
    with pytest.raises(ArchiveError, match="Cegado"):
        imported(spoilt)


_LEAVES = st.sampled_from([0, 3, -1, 10**30, True, "", "hacha", "letal", "1/3", "Mirada", "x" * 300, "\t"])
_NAMES = st.sampled_from(["", "hacha", "Vitae", "damage", "kind", "wound", "name", "Fuerza", "Ataque", "x" * 300])
_VALUES = st.recursive(_LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_NAMES, inner, max_size=2))


@pytest.mark.slow
@pytest.mark.parametrize("fixture", ["table", "hitos_table"])
def test_any_creature_is_refused_or_can_be_shown_and_edited(request, fixture):
    table = request.getfixturevalue(fixture)
    viewer = table.viewer("GM")
    choices, describer = choices_for(viewer), describer_for(viewer)
    keys = [*sections_of(table.campaign).creature_fields(table.campaign), "immune", "counters", "powers", "items"]
    keys += ["conditions", "languages", "merits", "specialties", "arcane", "cult", "descriptors", "hitos", "size", "xp"]

    @settings(max_examples=120, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(keys), _VALUES, st.text("Fuerza 3,:•()/\n", max_size=20))
    def run(key, value, line):
        for values in ({key: value}, StatLine(choices).read(line).values):
            try:
                [entry] = plan_entry(viewer, choices.book, "creatures", "k", values | {"name": "Ogro"}).written
            except Mistaken:
                continue
            describer.facts(entry)
            assert "Ogro" in FORMS["creatures"](None, values | {"name": "Ogro"}, choices).as_div()

    run()


def test_a_line_that_cannot_be_read_is_quoted_without_its_nul(gm):
    assert "«text = ab»" in words(gm.upload("[conditions.Cegado]\ntext = a\0b"))

import pytest
from django.urls import reverse

from characters.actions.copy import copy_character
from characters.hitos.wording.feminine import FEMININE
from posts.wording import as_text
from tests.characters.admin.pages import open_sheet
from tests.open_form import OpenForm
from tests.table import Table

pytestmark = pytest.mark.django_db


def url(table, route, *args):
    return reverse(f"characters:{route}", args=[table.campaign.key, *args])


def test_every_state_that_is_an_adjective_has_its_feminine():
    forms = "Desprevenida Sana Herida Incapacitada Moribunda Muerta Cuerda Alterada Trastornada Enloquecida"
    assert [name.es for name in FEMININE.values()] == forms.split()
    assert all(name.en == hers.en for name, hers in FEMININE.items())


def test_ticking_it_changes_her_old_cards_and_nobody_elses(hitos_table):
    table = hitos_table
    table.post("GM", "[daño Ana y Luis, 8]")
    assert "Ana: Herido" in as_text(table.page("Luis"))
    table.client("Ana").post(url(table, "describe", table["Ana"].key), {"feminine": "on"})
    page = as_text(table.page("Luis"))
    assert ("Ana: Herida" in page, "Ana: Herido" in page, "Luis: Herido" in page) == (True, False, True)


def test_the_tracker_and_the_sheet_agree_too():
    table = Table("hitos", {"Ana": {"feminine": True}, "Bruja": {"npc": True, "feminine": True}})
    table.post("GM", "[combate Ana y Bruja]")
    for address in (table.url("tracker"), table["Ana"].get_absolute_url()):
        page = as_text(table.client("Ana").get(address).text).lower()
        assert all(word in page for word in ("sana", "cuerda", "desprevenida"))
        assert not any(word in page for word in ("sano", "cuerdo", "desprevenido", "moribundo"))


def test_it_is_asked_wherever_a_character_is_named_and_goes_to_copies(hitos_table):
    table, named = hitos_table, hitos_table.campaign.characters.filter(feminine=True)
    table.client("Luis").post(url(table, "create"), {"name": "Eva", "feminine": "on"})
    table.client("GM").post(url(table, "add"), {"name": "Bruja", "player": "npc", "feminine": "on"})
    copy_character(table.viewer("GM"), named.get(name="Bruja"), 1)
    open_sheet(table, "Ana").save(feminine="on")
    assert {one.name.split()[0] for one in named} == {"Ana", "Eva", "Bruja"}
    assert named.count() == 4


def test_a_page_opened_before_it_was_ticked_does_not_untick_it(hitos_table):
    table = hitos_table
    address = url(table, "describe", table["Ana"].key)
    stale = OpenForm(table.client("Ana"), address)
    open_sheet(table, "Ana").save(feminine="on")
    stale.save(description="Alta")
    assert (table["Ana"].feminine, table["Ana"].description) == (True, "Alta")
    OpenForm(table.client("Ana"), address).save(feminine=None)
    assert not table["Ana"].feminine


def test_a_system_whose_words_have_no_gender_does_not_ask(table):
    for address in (url(table, "create"), url(table, "add"), url(table, "describe", table["Ana"].key)):
        assert 'name="feminine"' not in table.client("GM").get(address).text

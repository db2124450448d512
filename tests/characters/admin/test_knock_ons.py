"""What follows from an edit is done for the GM, and told."""

import pytest
from django.contrib.messages import WARNING, get_messages

from characters.actions.manage import add_character
from characters.creation.answers import so_far
from characters.models import Character
from tests.characters.admin.pages import OpenPage, open_sheet
from tests.characters.making import approve, begin, fill, send, url
from tests.characters.test_guide_pages import picture
from tests.table import Table


def edit(table, character, **scores):
    """Returns the warnings that the GM gets."""
    page = OpenPage(table.client("GM"), f"/admin/characters/character/{character.pk}/change/")
    response = page.save({f"{table.campaign.system}_sheet-0-{name}": value for name, value in scores.items()})
    return [str(one) for one in get_messages(response.wsgi_request) if one.level == WARNING]


def sheet(character):
    return getattr(Character.objects.get(pk=character.pk), f"{character.campaign.system}_sheet")


def test_an_edit_with_no_knock_on_warns_of_nothing(table):
    assert edit(table, table["Ana"], strength=4) == []


def test_lowering_stamina_tells_of_the_state_that_it_starts(table):
    edit(table, table["Ana"], stamina=3)
    edit(table, table["Ana"], health=list("XXXXXXX"))
    [warning] = edit(table, table["Ana"], stamina=2, resolve=1)
    assert sheet(table["Ana"]).state == "dying"
    assert "→ se desangra" in warning
    assert "4 → 3" in warning


def test_lowering_fortitude_tells_of_the_state_that_it_starts(hitos_table):
    edit(hitos_table, hitos_table["Ana"], wounds=12)
    [warning] = edit(hitos_table, hitos_table["Ana"], fortitude=3)
    assert "→ Incapacitado" in warning


def test_clearing_wounds_clears_the_consolidated_ones(hitos_table):
    ana = hitos_table["Ana"]
    edit(hitos_table, ana, wounds=3, consolidated=2)
    assert "No puede haber más" in open_sheet(hitos_table, "Ana").refused({"hitos_sheet-0-consolidated": 4}).text
    [warning] = edit(hitos_table, ana, wounds=0)
    assert "2 → 0" in warning
    assert (sheet(ana).wounds, sheet(ana).consolidated) == (0, 0)


@pytest.mark.parametrize(
    ("system", "raised", "follows", "expected"),
    [("wod", {"resolve": 3}, "willpower", 7), ("hitos", {"occultism": 11}, "degeneration", 3)],
)
def test_starting_values_follow_the_scores_until_approval(db, system, raised, follows, expected):
    table = Table(system)
    send(table, marta := fill(table, begin(table)))
    assert len(edit(table, marta, **raised)) == 1
    approve(table, marta, anyway="on")
    assert (marta.status, getattr(sheet(marta), follows)) == ("active", expected)


def test_willpower_is_filled_for_a_new_npc_but_not_in_play(table):
    guard = add_character(table.viewer("GM"), "Guardia", npc=True, player=None)
    table.post("Ana", "[tirada Fuerza]")
    for character in (guard, table["Ana"]):
        edit(table, character, resolve=4)
    assert (sheet(guard).willpower, sheet(table["Ana"]).willpower) == (6, 4)


def test_the_guide_hears_of_an_edit_to_a_draft_or_the_gm_is_told(table):
    marta = fill(table, begin(table))
    assert edit(table, marta, brawl=2) == []
    [warning] = edit(table, marta, medicine=1)
    assert "guía" in warning
    assert (so_far(marta)["brawl"], so_far(marta)["medicine"]) == (2, 4)


def test_a_portrait_outlives_a_mistake(table):
    open_sheet(table, "Ana").refused(new_portrait=picture(), name="").save(name="Ana")
    assert table["Ana"].portrait


def test_a_surprised_characters_sheet_shows_no_defense(table):
    table.post("GM", "[combate Ana, Luis y Matón, sorpresa Matón y Luis]")
    shown = {
        name: "ahora 0, por sorpresa" in table.client(name).get(url("sheet", table[name])).text
        for name in ("Ana", "Luis")
    }
    assert shown == {"Ana": True, "Luis": False}

"""Rolling on a phone, by tapping alone."""

import pytest
from playwright.sync_api import expect

from tests.table import Table

CASTS = {
    "wod": {
        "Ana": {"fuerza": 3, "armamento": 2, "weapons": {"sable": {"kind": "melee", "damage": 2}}},
        "Luis": {},
        "Matón": {"npc": True},
    },
    "hitos": {"Ana": {"aspects": ["Exboxeadora", "Terca"], "weapons": ["pistola"]}, "Luis": {}, "Matón": {"npc": True}},
}


@pytest.fixture
def phone(page_of):
    def open_scene(table, name):
        page = page_of(table.user(name), width=360, has_touch=True)
        page.goto(table.url("scene"))
        return page

    return open_scene


def fits_the_screen(page):
    return page.evaluate("[...document.querySelectorAll('html, .builder-body')].every(e => e.scrollWidth <= 360)")


@pytest.mark.parametrize(
    ("system", "weapon"), [("wod", "Sable"), pytest.param("hitos", "Pistola", marks=pytest.mark.slow)]
)
def test_an_attack_by_tapping_alone(phone, system, weapon):
    table = Table(system, CASTS[system])
    page = phone(table, "Ana")
    page.get_by_role("link", name="Tirar dados").tap()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("link", name="Ataque").tap()
    dialog.get_by_role("radio", name="Matón").tap()
    carried = dialog.get_by_role("checkbox", name=weapon).first
    expect(carried).to_be_checked()
    carried.tap()
    expect(dialog.locator(".builder-tag")).to_have_text("[ataque Matón]")
    carried.tap()
    expect(dialog.locator(".builder-tag")).to_have_text(f"[ataque Matón, con {weapon.lower()}]")
    expect(dialog.locator(".outcome")).to_contain_text("Defensa")
    expect(dialog.locator(".outcome")).not_to_contain_text("%")
    assert fits_the_screen(page)
    dialog.get_by_role("button", name="Tirar ya").tap()
    expect(page.locator("#posts .roll")).to_contain_text("Ana ataca a Matón")
    assert [event.result.verb for event in table.events] == ["attack"]


@pytest.mark.slow
def test_a_check_is_saved_and_used_again(phone):
    table = Table("wod", CASTS["wod"])
    page = phone(table, "Ana")
    page.get_by_role("link", name="Tirar dados").tap()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("checkbox", name="Fuerza 3").first.tap()
    dialog.get_by_role("checkbox", name="Armamento 2").first.tap()
    dialog.get_by_role("button", name="Modificador: uno menos").tap()
    expect(dialog.locator(".outcome")).to_contain_text("4 dados 76 %")
    dialog.get_by_text("Guardarla para otra vez").tap()
    dialog.get_by_role("button", name="Guardar", exact=True).tap()
    expect(dialog.get_by_role("navigation", name="Tiradas guardadas")).to_be_attached()
    page.reload()
    page.get_by_role("link", name="Tirar dados").tap()
    dialog.get_by_role("link", name="Fuerza + Armamento").tap()
    dialog.get_by_role("button", name="Añadir al mensaje").tap()
    expect(page.locator("#text")).to_have_value("[tirada Fuerza + Armamento, -1] ")
    expect(page.locator(".forecast")).to_contain_text("4 dados · 76 %")
    assert not table.events


@pytest.mark.slow
def test_an_aspect_from_a_card_leaves_the_draft_alone(phone):
    table = Table("hitos", CASTS["hitos"])
    table.post("Ana", "[tirada Reflejos + Combate]", [2, 3, 9])
    page = phone(table, "Ana")
    page.locator("#text").fill("A medio escribir")
    page.get_by_role("link", name="Usar un aspecto").tap()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("radio", name="Terca").tap()
    dialog.get_by_role("checkbox").first.tap()
    dialog.get_by_role("button", name="Usar un aspecto").tap()
    expect(page.locator("#posts .roll")).to_have_count(2)
    expect(page.locator("#posts .roll").first).to_contain_text("Este resultado se sustituyó")
    expect(page.get_by_role("link", name="Usar un aspecto")).to_have_count(0)
    expect(page.locator("#text")).to_have_value("A medio escribir")
    assert sorted(die.face for die in table.events.last().result.rolls[0].dice if die.kept) == [3, 9]


@pytest.mark.slow
def test_a_request_is_answered_with_willpower_and_the_gm_rolls_the_rest(phone):
    table = Table("wod", CASTS["wod"])
    table.post("GM", "[pedir todos, Astucia + Compostura]")
    page = phone(table, "Ana")
    page.locator(".offer").get_by_role("link", name="Tirar").tap()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("checkbox", name="Voluntad").tap()
    expect(dialog.locator(".outcome")).to_contain_text("7 dados")
    dialog.get_by_role("button", name="Tirar ya").tap()
    expect(page.locator(".offer .chip-success")).to_have_count(1)
    assert table.events.last().result.figures.pool == 7

    page = phone(table, "GM")
    page.get_by_role("button", name="Tirar por quienes faltan").tap()
    expect(page.locator(".offer .chip-success")).to_have_count(2)
    expect(page.locator("#posts .roll")).to_have_count(3)


def test_suggestions_lead_from_a_bracket_to_a_whole_tag(phone):
    table = Table("wod", CASTS["wod"])
    page = phone(table, "Ana")
    with page.expect_response("**/text-expander*.js"):
        page.locator("#text").tap()
    page.wait_for_function("() => customElements.get('text-expander')")
    page.keyboard.type("Zas. [ata")
    for option in ("ataque", "Matón", "con", "sable", "Cerrar"):
        page.get_by_role("option").filter(has_text=option).first.tap()
    page.keyboard.type(" @lu")
    page.get_by_role("listbox").get_by_role("option", name="Luis").tap()
    expect(page.locator("#text")).to_have_value("Zas. [ataque Matón, con sable] @Luis ")


@pytest.mark.slow
def test_a_trait_on_the_sheet_starts_a_roll_that_takes_an_aspect_before_its_post(phone):
    table = Table("hitos", CASTS["hitos"])
    page = phone(table, "Ana")
    page.goto(table["Ana"].get_absolute_url())
    page.get_by_role("link", name="Reflejos", exact=True).tap()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("checkbox", name="Combate 5").first.tap()
    expect(dialog.locator(".builder-tag")).to_have_text("[tirada Reflejos + Combate]")
    dialog.get_by_role("button", name="Tirar ya").tap()
    page.locator("#composer").get_by_role("link", name="Usar un aspecto").tap()
    dialog.get_by_role("radio", name="Terca").tap()
    dialog.get_by_role("button", name="Usar un aspecto").tap()
    expect(page.locator("#composer .superseded")).to_be_attached()
    assert [event.result.verb for event in table.events] == ["roll", "aspect"]


@pytest.mark.slow
def test_a_refused_tag_goes_to_the_gm_from_the_preview(phone):
    table = Table("wod", CASTS["wod"])
    table.post("GM", "[combate todos y Matón]")
    table.post("Ana", "[pasar]")
    page = phone(table, "Ana")
    page.locator("#text").fill("Otra vez. [ataque Matón]")
    page.get_by_role("button", name="Pedir al Director que lo permita").tap()
    expect(page.locator("#text")).to_have_value("Otra vez. ")
    page = phone(table, "GM")
    page.get_by_role("button", name="Permitirlo").tap()
    expect(page.locator("#posts .roll").last).to_contain_text("Ana ataca a Matón")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Ana", "GM"])
def test_every_row_of_tabs_is_one_line_on_a_phone(phone, name):
    table = Table("wod", CASTS["wod"])
    table.post("GM", "[combate Ana y Matón] [daño Luis, 7 letal]")
    page = phone(table, name)

    def rows(tabs):
        shown = page.locator(f"{tabs} a:visible")
        return shown.evaluate_all("tabs => new Set(tabs.map(tab => tab.offsetTop)).size")

    assert rows(".campaign-bar .tabs") == 1
    page.get_by_role("link", name="Tirar dados").tap()
    expect(page.locator(".builder-tabs [aria-current]")).to_be_visible()
    assert rows(".builder-tabs") == 1

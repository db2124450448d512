import pytest
from playwright.sync_api import expect

from tests.table import Table


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("width", [360, pytest.param(1280, marks=pytest.mark.slow)])
def test_the_gm_edits_a_sheet_while_play_goes_on_and_voids_the_edit(page_of, width):
    table = Table("wod")
    page = page_of(table.user("GM"), width=width)
    page.goto(table["Ana"].get_absolute_url())
    page.locator('a[href^="/admin/"]').first.click()
    table.post("GM", "[px Ana, +2]")

    page.get_by_label("Casilla 1").select_option("X")
    counters = page.locator('[data-rows="counters"]')
    counters.locator("summary").click()
    counters.get_by_label("Nombre").fill("Vitae")
    counters.get_by_role("button", name="Añadir").click()
    page.keyboard.type("Maná")
    page.get_by_label("Motivo").fill("El Abrazo")
    assert fits(page)
    page.get_by_role("button", name="Guardar", exact=True).click()
    expect(page.get_by_text("Cambios guardados")).to_be_visible()
    ana = table["Ana"]
    assert (ana.xp, ana.wod_sheet.health, [one.name for one in ana.counters.all()]) == (2, "X", ["Vitae", "Maná"])

    page.get_by_role("link", name="Historial").click()
    page.get_by_role("listitem").filter(has_text="El Abrazo").get_by_role("link", name="Anular").click()
    page.get_by_label("¿Por qué lo anulas?").fill("Era otra")
    assert fits(page)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Era otra")).to_be_visible()
    assert (table["Ana"].xp, table["Ana"].wod_sheet.health, ana.counters.count()) == (2, "", 0)

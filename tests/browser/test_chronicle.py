import json

from playwright.sync_api import expect

from tests.chronicle.shelf import url
from tests.table import Table

STORAGE_OFF = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"


def test_an_unsaved_page_comes_back_with_its_readers_and_is_forgotten_once_saved(page_of):
    table = Table()
    page = page_of(table.user("GM"))
    page.goto(url(table, "new_page"))
    page.get_by_label("Título").fill("El plan")
    page.get_by_label("Solo el Director").check()
    page.get_by_label("Texto").fill("El farero miente.")
    page.goto(url(table, "home"))
    page.get_by_role("link", name="Nueva página").click()
    expect(page.get_by_label("Texto")).to_have_value("El farero miente.")
    page.get_by_role("button", name="Guardar").click()
    expect(page.get_by_role("heading", name="El plan")).to_be_visible()
    assert table.campaign.pages.get().audience.characters == []
    page.wait_for_url(lambda address: "#" not in address)
    page.goto(url(table, "new_page"))
    expect(page.get_by_label("Texto")).to_have_value("")


def test_a_page_gets_a_secret_by_clicking_even_with_storage_off(page_of):
    table = Table()
    page = page_of(table.user("GM"))
    page.add_init_script(STORAGE_OFF)
    page.goto(url(table, "new_page"))
    page.get_by_label("Título").fill("El faro")
    page.get_by_label("Texto").fill("Mide treinta metros. ")
    page.get_by_role("button", name="Ana").click()
    page.keyboard.type("Está apagado.")
    page.get_by_role("button", name="Guardar").click()
    expect(page.locator(".passage")).to_have_text("Solo para Ana y el Director Está apagado.")


def test_a_page_that_the_first_release_kept_comes_back_with_its_readers(page_of):
    table = Table()
    page = page_of(table.user("GM"))
    page.goto(url(table, "new_page"))
    place = f"candil:page:{page.input_value('[name=owner]')}:{url(table, 'new_page')}"
    kept = {"title": "El plan", "text": "El farero miente.", "stamp": "", "who:all": False, "who:gm": True}
    page.evaluate("([place, kept]) => localStorage.setItem(place, kept)", [place, json.dumps(kept)])
    page.reload()
    expect(page.locator("[data-recovered]")).to_be_visible()
    page.get_by_role("button", name="Guardar").click()
    expect(page.get_by_text("El farero miente.")).to_be_visible()
    assert table.campaign.pages.get().audience.characters == []

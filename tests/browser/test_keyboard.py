"""Playing with no pointer at all."""

import pytest
from playwright.sync_api import expect

from tests.table import Table

FOCUS_SHOWS = """() => {
  const focused = document.activeElement;
  const ringed = [focused, focused.closest(".pick")]
    .some((one) => one && getComputedStyle(one).outlineStyle !== "none");
  return focused === document.body || ringed || focused.outerHTML;
}"""


def tab_to(page, target, key="Tab"):
    """Each stop on the way must show that it has the focus."""
    element = target.element_handle()
    for _stop in range(80):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
        assert page.evaluate(FOCUS_SHOWS) is True
    raise AssertionError(f"The keyboard never reaches {target}")


def press_on(page, target, key="Enter", by="Tab"):
    tab_to(page, target, by)
    page.keyboard.press(key)


@pytest.mark.slow
def test_a_built_roll_is_published_and_rolled_again_by_keyboard_alone(page_of):
    table = Table("hitos")
    page = page_of(table.user("Ana"), width=360)
    page.goto(table.url("scene"))
    press_on(page, page.get_by_role("link", name="Saltar al contenido"))
    expect(page.get_by_role("main")).to_be_focused()

    handle, drawer = page.locator("#tracker-handle"), page.locator("#tracker")
    press_on(page, handle)
    press_on(page, drawer.get_by_role("button", name="Cerrar"), "Escape")
    expect(handle).to_be_focused()
    page.keyboard.press("Enter")
    menu = page.locator("#toolbar .menu")
    press_on(page, menu.locator("summary"))
    expect(drawer).to_be_hidden()

    opener, dialog = page.get_by_role("link", name="Tirar dados"), page.get_by_role("dialog")
    press_on(page, opener)
    expect(menu.locator(".menu-list")).to_be_hidden()
    expect(dialog).to_be_visible()
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    page.keyboard.press("Enter")
    for trait in ("Reflejos", "Combate"):
        press_on(page, dialog.get_by_role("checkbox", name=trait).first, "Space")
        expect(dialog.locator(".builder-tag")).to_contain_text(trait)
    press_on(page, dialog.get_by_role("button", name="Añadir al mensaje"))
    expect(page.locator("#text")).to_be_focused()
    page.wait_for_function("() => customElements.get('text-expander')")
    page.keyboard.type("Apunta a ")
    # In one go, or the list of an earlier letter could close just as Enter is pressed.
    page.keyboard.insert_text("@Lu")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(1)
    page.keyboard.press("Enter")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#arrivals")).to_have_text("Hay mensajes nuevos.")
    expect(page.locator("#posts article")).to_contain_text("Luis")

    card = page.locator("#posts .roll").first
    press_on(page, card.get_by_role("link", name="Usar un aspecto"), by="Shift+Tab")
    press_on(page, dialog.get_by_role("radio", name="Exboxeadora"), "Space")
    press_on(page, dialog.get_by_role("checkbox").first, "Space")
    press_on(page, dialog.get_by_role("button", name="Usar un aspecto"))
    # The link that opened the dialog has been drawn anew, and the focus has not gone with it.
    expect(card.locator(".offer-revised")).to_be_visible()
    expect(card.locator(":focus")).to_be_visible()
    assert [event.result.verb for event in table.events] == ["roll", "aspect"]


@pytest.mark.slow
def test_the_builder_opens_again_at_once_after_closing(page_of):
    table = Table()
    page = page_of(table.user("Ana"), width=360)
    page.goto(table.url("scene"))
    page.get_by_role("link", name="Tirar dados").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.evaluate("document.querySelector('dialog').close(), document.getElementById('open-builder').click()")
    expect(page.get_by_role("dialog")).to_be_visible()

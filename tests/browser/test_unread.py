import pytest
from playwright.sync_api import expect

from campaigns import safety
from posts import unread
from posts.actions.edit import delete_post, edit_post
from tests.table import Table

SHOW_TAB = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  return document.querySelector("#poll").matches(".htmx-request");
}"""


def test_from_the_home_page_to_the_first_unread_post_and_back(page_of):
    table = Table()
    table.post("GM", "Llueve.")
    table.page("Ana")
    second = table.post("Luis", "—Qué noche.")
    page = page_of(table.user("Ana"), width=360)
    page.goto("/")
    page.get_by_role("link", name="El puerto").click()
    expect(page.locator("#unread + .post")).to_contain_text("Qué noche")
    page.wait_for_load_state()

    third = table.post("GM", "Truena.")
    safety.ask_for_pause(table.viewer("Luis"))
    assert not page.evaluate(SHOW_TAB, True)
    assert unread.first_unread(table.viewer("Ana"), table.scene) == third
    assert page.evaluate(SHOW_TAB, False)
    expect(page.locator("#poll .paused")).to_be_visible()
    assert unread.first_unread(table.viewer("Ana"), table.scene) is None

    page.locator(f"#p-{second.key}").get_by_label("Más sobre este mensaje").click()
    page.get_by_role("button", name="Marcar sin leer desde aquí").click()
    expect(page.locator(f"#s-{table.scene.key}")).to_contain_text("Sin leer")
    assert unread.first_unread(table.viewer("Ana"), table.scene) == second


@pytest.mark.slow
def test_the_glance_stays_in_view_if_it_arrives_before_the_page_has_loaded(page_of):
    table, story = Table(), "Llueve sobre el puerto.\n\n" * 20
    table.post("Ana", story)
    table.post("GM", f"{story} [pedir Ana, Astucia]")
    page, held = page_of(table.user("Ana"), width=360), []
    page.route("**/js/composer/main.js", lambda route: held.append(route))
    page.goto(table.url("first_unread"), wait_until="commit")
    glance = page.get_by_role("region", name="De un vistazo")
    expect(glance).to_be_visible()
    held.pop().continue_()
    page.wait_for_load_state()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(glance).to_be_in_viewport(ratio=1, timeout=1000)


def test_an_open_scene_follows_edits_and_deletions(page_of):
    table = Table()
    gm = table.viewer("GM")
    edited = table.post("GM", "Llueve. [spoiler]Mucho.[/spoiler]")
    hidden = table.post("GM", "[privado=Luis]Psst.[/privado]")
    deleted = table.post("GM", "Errata.")
    page = page_of(table.user("Ana"), width=360)
    page.goto(table.url("scene"))
    page.locator(".spoiler summary").click()
    page.locator("#text").fill("Miro el cielo")

    edit_post(gm, table.scene, edited, "Nieva. [spoiler]Mucho.[/spoiler]")
    edit_post(gm, table.scene, hidden, "[privado=Luis]Psst.[/privado] [privado=Ana]Te vigilan.[/privado]")
    delete_post(gm, table.scene, deleted)
    page.evaluate(SHOW_TAB, False)
    expect(page.locator("#posts > .post")).to_contain_text(["Nieva.", "Te vigilan.", "se borró"])
    expect(page.get_by_text("Mucho.")).to_be_visible()
    expect(page.locator("#unseen")).to_be_hidden()
    expect(page.locator("#text")).to_have_value("Miro el cielo")

    page.get_by_role("link", name="Un mensaje anterior tiene algo nuevo para ti.").click()
    expect(page.locator(".unread-line + .post")).to_contain_text("Te vigilan.")
    assert unread.first_unread(table.viewer("Ana"), table.scene) is None

"""Writing as people do: on pages left open, on two devices, and with a bad connection."""

import pytest
from playwright.sync_api import expect

from posts.actions.reveal import reveal
from posts.actions.scenes import Casting, change_scene
from tests.posts.composing import OFFLINE, png
from tests.table import Table


@pytest.fixture
def table(transactional_db):
    return Table("wod")


def opened(page_of, table, name, url=None):
    page = page_of(table.user(name), width=360)
    page.goto(url or table.url("scene"))
    return page


def tick(page, name):
    page.click(".addressees summary")
    page.locator(".addressees").get_by_label(name).check()


def roll_now(page, tag):
    """As the builder asks for it."""
    detail = {"text": tag, "roll": True}
    page.evaluate("(detail) => document.dispatchEvent(new CustomEvent('candil:insert', {detail}))", detail)


def test_the_laptop_takes_the_addressee_and_voice_chosen_on_the_phone(table, page_of):
    laptop, phone = opened(page_of, table, "GM"), opened(page_of, table, "GM")
    phone.select_option("#voice", label="Matón")
    tick(phone, "Ana")
    expect(phone.locator("#composer-readers")).to_contain_text("Solo para Ana")
    laptop.fill("#text", "Te sigo.")
    expect(laptop.locator("#composer-readers")).to_contain_text("Solo para Ana")
    laptop.click("#publish")
    expect(laptop.locator("#posts article")).to_contain_text("Te sigo.")
    post = table.scene.posts.get()
    assert (post.character, post.audience.characters) == (table["Matón"], [table["Ana"].key])


def test_two_offline_texts_for_different_readers_come_back_one_after_the_other(table, page_of):
    context = opened(page_of, table, "GM").context
    tabs = {name: context.new_page() for name in ("Ana", "Luis")}
    for tab in tabs.values():
        tab.goto(table.url("scene"))
        tab.evaluate(OFFLINE)
    for name, tab in tabs.items():
        tick(tab, name)
        tab.fill("#text", f"Solo {name}.")
        tab.close()
    page = context.pages[0]
    page.reload()
    expect(page.locator("#waiting-copy")).to_be_visible()
    for published in (1, 2):
        expect(page.get_by_text("Borrador guardado")).to_be_visible()
        page.click("#publish")
        expect(page.locator("#posts article")).to_have_count(published)
    sent = {post.text: post.audience.characters for post in table.scene.posts.all()}
    assert sent == {f"Solo {name}.": [table[name].key] for name in tabs}


def test_a_post_does_not_go_without_the_picture_that_failed_to_upload(table, page_of, console_errors):
    page, held = opened(page_of, table, "Ana"), []
    page.fill("#text", "Mira: ")
    page.route("**/pictures/", lambda route: held.append(route), times=1)
    picture = {"name": "mapa.png", "mimeType": "image/png", "buffer": png()}
    with page.expect_request("**/pictures/"):
        page.set_input_files("#picture-file", picture)
    page.click("#publish")
    held[0].abort()
    expect(page.locator("#upload-error")).to_contain_text("mapa.png")
    expect(page.get_by_text("Borrador guardado")).to_be_visible()
    assert not table.scene.posts.exists()
    page.set_input_files("#picture-file", picture)
    page.click("#publish")
    expect(page.locator("#posts article img")).to_have_js_property("naturalWidth", 40)
    console_errors[:] = [error for error in console_errors if "ERR_FAILED" not in error]


@pytest.mark.parametrize(
    "news",
    [pytest.param(True, marks=pytest.mark.slow), False],
    ids=["the page has the new round", "it has not heard yet"],
)
def test_rolling_now_in_each_round_from_a_page_left_open(table, page_of, news):
    table.post("GM", "[combate Ana, Matón]")
    page, attacks = opened(page_of, table, "Ana"), table.events.filter(text__startswith="ataque")
    roll_now(page, "[ataque Matón, -9]")
    expect(page.locator("#posts .post-bare .roll")).to_be_visible()
    table.post("GM", "Silencio.\n\n" * 40 + "[turno]")
    if news:
        page.evaluate("htmx.trigger('#poll', 'poll')")
        expect(page.locator("#poll")).to_have_attribute("data-round", "2")
    else:
        roll_now(page, "[ataque Matón, -9]")
        expect(page.locator("#refusal")).to_contain_text("turno 2")
        expect(page.locator("#poll")).to_have_attribute("data-round", "2")
    roll_now(page, "[ataque Matón, -9]")
    expect(page.locator("#posts .post-bare .roll")).to_have_count(2)
    assert (attacks.count(), "[ataque" in page.input_value("#text")) == (2, False)


def test_an_edit_asks_who_reads_new_words_in_a_revealed_passage(table, page_of):
    post = table.post("GM", "Uno. [privado]La llave[/privado]")
    reveal(table.viewer("GM"), table.scene, post, [post.passages.get().key], None)
    page = opened(page_of, table, "GM", table.url("edit", post.key))
    page.fill("#text", "Uno. [privado]La llave es de oro[/privado]")
    page.click("#publish")
    expect(page.locator("#refusal")).to_contain_text("quién lee")
    page.get_by_label("Revelado").check()
    expect(page.locator(".preview .passage-for")).to_contain_text("Revelado")
    page.click("#publish")
    expect(page.locator("#posts .passage")).to_contain_text("de oro")
    assert "de oro" in table.page("Luis")


@pytest.mark.slow
def test_someone_who_joins_the_scene_can_be_written_as_and_to_without_a_reload(table, page_of):
    page = opened(page_of, table, "GM")
    table.stage.cast("Eva", {})
    casting = Casting([table[name].key for name in table.stage.characters], whole_party=False, flashback=False)
    change_scene(table.viewer("GM"), table.scene, "El puerto", "", casting)
    # The map writes its tag first, and the builder's must follow it.
    for event, tag in (("plan", "[tirada 1d6]"), ("insert", "[tirada 1d8]")):
        page.evaluate(
            "([name, text]) => document.dispatchEvent(new CustomEvent(name, {detail: {text}}))",
            [f"candil:{event}", tag],
        )
    expect(page.locator("#text")).to_have_value("[tirada 1d6] [tirada 1d8] ")
    page.select_option("#voice", label="Eva")
    tick(page, "Eva")
    expect(page.locator("#composer-readers")).to_contain_text("Solo para Eva")
    expect(page.locator("#composer").locator("[name=next], [data-name=Eva]")).to_have_count(4)

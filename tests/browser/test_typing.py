"""The toolbar, the builder and the offers, on what is already in the composer."""

import pytest
from playwright.sync_api import expect

from tests.posts.markup.verbs import written
from tests.table import Table

# What is selected stands between ‹ and ›.
FORMATTED = [
    ("Negrita", "‹Uno.\n\n—¿Dos? \n›", "<p><strong>Uno.</strong></p><p><strong>—¿Dos?</strong></p>"),
    ("Cursiva", "in‹cre›íble", "<p>in<em>cre</em>íble</p>"),
    ("Cursiva", "ho‹la mun›do", "<p>ho<em>la mun</em>do</p>"),
    ("Negrita", "‹¡Ya!›dijo", "<p><strong>¡Ya!</strong>dijo</p>"),
    ("Negrita", "un ár‹›bol", "<p>un <strong>árbol</strong></p>"),
    ("Cursiva", "**‹a›**", "<p><em><strong>a</strong></em></p>"),
    ("Cursiva", "‹tod*s **a** b›", "<p><em>tod*s <strong>a</strong> b</em></p>"),
    (
        "Negrita",
        "‹* a\n\n---\n> b›",
        "<ul><li><strong>a</strong></li></ul><hr><blockquote><p><strong>b</strong></p></blockquote>",
    ),
    ("Cita", "a‹b\nc›d", "<blockquote><p>ab<br>cd</p></blockquote>"),
]


@pytest.fixture
def table(transactional_db):
    return Table("wod")


@pytest.fixture
def page(page_of, table):
    page = page_of(table.user("Ana"), width=360)
    page.goto(table.url("scene"))
    return page


def select(page, marked):
    text = marked.replace("‹", "").replace("›", "")
    page.fill("#text", text)
    page.evaluate("(places) => text.setSelectionRange(...places)", [marked.index("‹"), marked.index("›") - 1])
    return text


def test_each_button_formats_the_selection_and_a_second_press_undoes_it(page):
    for name, marked, html in FORMATTED:
        button, typed = page.get_by_role("button", name=name, exact=True), select(page, marked)
        button.click()
        expect(page.locator("#text")).not_to_have_value(typed)
        assert written(page.input_value("#text")).render().body.html == html
        button.click()
        expect(page.locator("#text")).to_have_value(typed)


def test_emphasis_goes_inside_a_passage_that_the_selection_crosses(page):
    select(page, "‹a [privado]b\nc›[/privado]")
    page.press("#text", "Control+b")
    expect(page.locator("#text")).to_have_value("**a** [privado]**b**\n**c**[/privado]")


def test_a_roll_from_the_builder_leaves_a_quotation_and_stays_as_secret(table, page):
    select(page, "🎲\n> [privado]Ven‹›.[/privado]")
    page.get_by_role("link", name="Tirar dados").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("checkbox", name="Fuerza").click()
    expect(dialog.locator(".builder-tag")).to_have_text("[tirada Fuerza]")
    dialog.get_by_role("button", name="Tirar ya").click()
    expect(page.locator("#posts .roll")).to_have_count(1)
    assert table.events.get().key not in table.page("Luis")


@pytest.mark.slow
def test_an_aside_is_published_and_saved_as_text(table, page):
    page.fill("#text", "[Paso del tiempo] Vuelve.")
    page.click("#publish")
    page.get_by_role("button", name="Publicarlo como texto").click()
    expect(page.locator("#posts .prose")).to_have_text("[Paso del tiempo] Vuelve.")
    expect(page.locator("#text")).to_have_value("")

    page.goto(table.url("edit", table.scene.posts.get().key))
    page.fill("#text", "[Tiempo después] Vuelve. [Tira la toalla]")
    page.click("#publish")
    offers = page.locator("#refusal").get_by_role("button", name="Guardarlo como texto")
    offers.first.click()
    expect(offers).to_have_count(1)
    offers.click()
    expect(page.locator("#posts .prose")).to_have_text("[Tiempo después] Vuelve. [Tira la toalla]")

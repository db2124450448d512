"""Text and files far past their limits, which must not cost what was written."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.table import Table


def test_a_huge_file_is_never_sent_and_huge_text_stays_in_the_composer(page_of, tmp_path, console_errors):
    table, huge = Table(), tmp_path / "mapa.png"
    with huge.open("wb") as file:
        file.truncate(300 * 2**20)
    page = page_of(table.user("GM"), width=360)

    page.goto(reverse("admin:characters_character_change", args=[table["Ana"].pk]))
    page.get_by_text("Descripción y notas").click()
    page.set_input_files("#id_new_portrait", huge)
    expect(page.get_by_role("alert").filter(has_text="mapa.png")).to_contain_text("20 MB")
    expect(page.locator("#id_new_portrait")).to_have_value("")

    page.goto(table.url("scene"))
    page.set_input_files("#picture-file", huge)
    expect(page.locator("#upload-error")).to_contain_text("20 MB")
    # Hidden, since laying so much text out would take most of the test's time.
    page.locator("#text").evaluate("text => { text.hidden = true; text.value = 'palabra '.repeat(340_000); }")
    page.click("#publish")
    expect(page.locator("[data-when=explained]")).to_contain_text("caracteres")
    assert page.locator("#text").evaluate("text => text.value.length") == 2_720_000
    console_errors[:] = [error for error in console_errors if "413" not in error]

from playwright.sync_api import expect

PAPER, INK = "rgb(246, 240, 228)", "rgb(18, 20, 28)"


def test_the_theme_follows_the_system_then_the_switch_and_print_is_light(page_of):
    page = page_of(color_scheme="light")
    page.goto("/")
    body = page.locator("body")
    for system, before, switched in (("light", PAPER, INK), ("dark", INK, PAPER)):
        page.emulate_media(color_scheme=system)
        page.evaluate("delete document.documentElement.dataset.theme")
        expect(body).to_have_css("background-color", before)
        page.locator("[data-theme-switch]").click()
        expect(body).to_have_css("background-color", switched)
    page.locator("[data-theme-switch]").click()
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_css("color-scheme", "light")

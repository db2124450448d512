"""axe-core finds nothing on any page, in either theme, and nothing scrolls sideways on a phone."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser import pages
from tests.browser.audit import PHONE, THOROUGH, equip, faults
from tests.leaks import plot
from tests.site import running
from tests.table import Table

TEMPLATES = Path(settings.TEMPLATES[0]["DIRS"][0])
UNFOLD = """() => document.querySelectorAll("details:not(.menu)")
  .forEach((fold) => Object.assign(fold, { name: "", open: true }))"""


@pytest.fixture
def phone(page_of):
    # Without transitions, a colour is never measured halfway between the two themes.
    return lambda user=None: equip(page_of(user, viewport=PHONE, reduced_motion="reduce"))


def whole_pages():
    """The templates that are a page by themselves. Mail and the demo are checked in their own tests."""
    sources = {str(path.relative_to(TEMPLATES)): path.read_text(encoding="utf-8") for path in TEMPLATES.rglob("*.html")}
    return {
        name for name, source in sources.items() if "{% extends" in source and not re.search("base|mail/|demo/", name)
    }


def every_page():
    """In batches, each of which can be shown in any order until the next one changes the site."""
    readers = {"wod": ["GM", "Ana", "anonymous"], "hitos": ["GM", "Ana", "spectator"] if THOROUGH else ["GM"]}
    batch = []
    for system, names in readers.items():
        table = pages.furnished(system)
        addresses = pages.routes_of(table)
        for name in names:
            batch += pages.by_route(None if name == "anonymous" else table.user(name), addresses)
    yield batch
    yield from ([page] for page in pages.off_the_routes(table))
    if THOROUGH:
        empty = Table("hitos", {"Ana": {}})
        yield [page for name in ("GM", "Ana") for page in pages.by_route(empty.user(name), pages.routes_of(empty))]


def looks_of(page):
    """Its elements and classes, less those that only space things. If thorough, any other mix of them is new."""
    elements = set(re.findall(r'<(\w+)(?:[^>]* class="([^"]*)")?', page.response.text))
    if THOROUGH:
        return {frozenset(elements | page.templates)}
    return {word for element in elements for word in " ".join(element).split() if not re.match(r"[mp].?-\d", word)}


def most_telling(batch, seen):
    """Few pages that show between them all that has not been seen, which they add to `seen`."""
    left = [(page, looks_of(page)) for page in batch]
    while left := [(page, looks - seen) for page, looks in left if looks - seen]:
        page, looks = max(left, key=lambda pair: len(pair[1]))
        seen |= looks
        yield page


def show(browser_page, page):
    cookies = [
        {"name": name, "value": one.value, "domain": "localhost", "path": "/"}
        for name, one in page.client.cookies.items()
    ]
    browser_page.context.clear_cookies()
    browser_page.context.add_cookies(cookies)
    if not page.by_address:
        browser_page.route(
            "**/*", lambda route: route.fulfill(body=page.response.content, content_type="text/html"), times=1
        )
    browser_page.goto(page.address)
    if browser_page.locator("#tracker").count():
        browser_page.wait_for_selector(".tracker", state="attached")
    browser_page.evaluate(UNFOLD)


def faults_in(browser_page, chosen):
    found = {}
    for page in chosen:
        show(browser_page, page)
        for fault in faults(browser_page, thin=not THOROUGH):
            found.setdefault(fault, page.address)
    return found


def test_a_scene_and_a_sheet(phone):
    table = pages.furnished("wod")
    batch = list(pages.by_route(table.user("GM"), [table.url("scene"), table["Ana"].get_absolute_url()]))
    assert [page.by_address for page in batch] == [True, True]
    assert faults_in(phone(), batch) == {}


@pytest.mark.slow
def test_every_page_that_shows_something_new(phone):
    browser_page, found, seen, reached = phone(), {}, set(), set()
    for batch in every_page():
        reached.update(*(page.templates for page in batch))
        found |= faults_in(browser_page, most_telling(batch, seen))
    assert found == {}
    assert whole_pages() - reached == set(), "Say in pages.py how to reach these."


@pytest.mark.slow
@pytest.mark.parametrize("system", ["wod", "hitos"] if THOROUGH else ["hitos"])
def test_what_opens_over_a_scene(phone, system):
    table = Table(system)
    table.post("GM", f"[pedir Ana, {plot.NOTICING[system][0]}] [combate todos]")
    page, found = phone(table.user("GM")), {}
    page.goto(table.url("scene"))
    dialog, text = page.get_by_role("dialog"), page.locator("#text")

    def check(state, shown):
        expect(shown).to_be_visible()
        for fault in faults(page):
            found.setdefault(fault, state)

    for menu in (".site-header .menu", "#posts .menu", "#toolbar .menu"):
        page.locator(f"{menu} > summary").first.click()
        check(menu, page.locator(f"{menu}[open] > .menu-list"))
        page.keyboard.press("Escape")
    page.locator("#tracker-handle").click()
    page.get_by_text("Terminar el combate…").click()
    check("tracker", page.get_by_role("button", name="Terminar el combate"))
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Tirar dados").click()
    dialog.get_by_text("Más opciones").click()
    check("builder", dialog)
    dialog.locator("#tab-all").click()
    check("every verb", dialog.locator(".verbs"))
    page.keyboard.press("Escape")
    for opener in page.locator("#posts [data-dialog]").all()[: None if THOROUGH else 1]:
        opener.click()
        check(opener.inner_text(), dialog)
        page.keyboard.press("Escape")

    text.fill("Mira. [tirada 1d6] [privado=Ana]Chist.[/privado]\n\n" + pages.FORMATTED)
    page.locator("#preview").click()
    check("preview", page.locator(".preview"))
    text.fill("[tirada Nada] ")
    page.locator("#preview").click()
    check("preview with a mistake", page.locator(".preview .mistakes"))
    page.locator("#publish").click()
    check("refusal", page.locator("#refusal"))
    text.press_sequentially("[")
    check("suggestions", page.get_by_role("listbox"))
    assert found == {}


@pytest.mark.slow
def test_the_demo_and_its_tour(new_page, tmp_path):
    with running("demo", tmp_path / "data") as demo:
        page = equip(new_page(demo.url, viewport=PHONE, reduced_motion="reduce"))
        for address in ("/", "/accounts/login/", "/demo/tour/1/"):
            assert page.goto(address).ok
            assert faults(page, thin=True) == [], address


@pytest.mark.slow
def test_the_dialog_of_an_aspect(phone):
    table = Table("hitos")
    table.post("Ana", "[tirada Reflejos + Combate]")
    page = phone(table.user("Ana"))
    page.goto(table.url("scene"))
    page.get_by_role("link", name="Usar un aspecto").click()
    page.get_by_role("dialog").get_by_role("radio", name="Exboxeadora").press("Space")
    assert faults(page) == []


def test_the_audit_finds_what_is_wrong(phone):
    page = phone()
    page.goto("/accounts/login/")
    page.evaluate("""() => {
      document.querySelector("label").remove();
      Object.assign(document.querySelector("h1").style, { color: "#222", width: "400px" });
    }""")
    found = {fault.split(":")[0] for fault in faults(page, thin=True)}
    assert found - {"(dark) label"} == {"scrolls sideways", "label", "(dark) color-contrast"}

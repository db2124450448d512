"""The manual's tables and code fit every screen."""

import pytest

from candil.manual.sources import contents
from tests.browser.audit import PHONE, equip, faults

OVERFLOW = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.mark.slow
def test_no_page_scrolls_sideways(page_of):
    """In Spanish, whose words are longer."""
    page, too_wide = page_of(None, locale="es"), []
    for name in contents("es"):
        page.goto(f"/manual/{name}/")
        # A phone, and the narrowest screen that shows tables as columns.
        for width in (PHONE["width"], 641):
            page.set_viewport_size(PHONE | {"width": width})
            too_wide += [(name, width)] * (page.evaluate(OVERFLOW) > 0)
    assert too_wide == []


@pytest.mark.slow
def test_the_contents_a_search_and_a_page_in_english_only_are_accessible(page_of):
    page = equip(page_of(None, viewport=PHONE, reduced_motion="reduce"))
    for address in ("/manual/", "/manual/?q=tirada", "/manual/secrets/", "/manual/site-owner/"):
        page.goto(address)
        assert faults(page, thin=True) == []

"""What is wrong with a page for someone on a phone, with a screen reader or with weak sight."""

import os

from axe_playwright_python.base import AXE_SCRIPT

# EVERY_PAGE=1 also tries every rule on a wide screen in the dark theme, on more pages, which takes minutes.
THOROUGH = bool(os.environ.get("EVERY_PAGE"))
PHONE, DESK = {"width": 360, "height": 800}, {"width": 1280, "height": 800}

AXE = """async (options) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...options });
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`));
}"""
# A dialog or a drawer scrolls apart from its page. A menu that hangs off the left edge cannot be scrolled to at all.
SIDEWAYS = """() => [
  ...[...document.querySelectorAll("html, dialog[open], .builder-body, .tracker-open > #tracker")]
    .filter((box) => box.scrollWidth > box.clientWidth),
  ...[...document.querySelectorAll(".menu[open] > .menu-list")].filter((menu) => menu.getBoundingClientRect().left < 0),
].map((box) => `scrolls sideways: ${box.cloneNode().outerHTML}`)"""
# The twentieth row of a list shows nothing that the first did not, and axe's time grows with the page.
# Rows are hidden and not removed, since the page's scripts may still look for them.
THIN_OUT = """() => {
  const look = (one) => `${one.tagName} ${one.getAttribute("class")} ${one.getAttributeNames()}`;
  for (const list of document.querySelectorAll("body *")) {
    const seen = new Set();
    for (const row of list.querySelectorAll(":scope > :is(article, section, li, tr, div, label.pick)")) {
      const before = seen.size;
      for (const one of [row, ...row.querySelectorAll("*")]) seen.add(look(one));
      if (seen.size === before) row.style.setProperty("display", "none", "important");
    }
  }
}"""


def equip(page):
    """The site's policy would stop a script tag. This way axe is also compiled once for all pages."""
    page.add_init_script(AXE_SCRIPT)
    return page


def faults(page, *, thin=False):
    """Every rule on a phone in the light theme, then contrast in the dark one. `thin` spoils the page."""
    found = page.evaluate(SIDEWAYS)
    if thin:
        page.evaluate(THIN_OUT)
    found += page.evaluate(AXE, {})
    page.set_viewport_size(DESK if THOROUGH else PHONE)
    page.emulate_media(color_scheme="dark")
    found += [f"(dark) {one}" for one in page.evaluate(AXE, {} if THOROUGH else {"runOnly": "color-contrast"})]
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="light")
    return found

import os
import shutil

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.site import running

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


# Firefox would otherwise ask its makers' servers for updates and lists.
FIREFOX_OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    # The headless shell is the same engine, and a quarter quicker.
    path = find_browser("CHROMIUM", "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def firefox(playwright):
    # This channel drives a stock Firefox over WebDriver BiDi; the default needs Playwright's own build.
    path = find_browser("FIREFOX", "firefox-esr", "firefox")
    return playwright.firefox.launch(channel="moz-firefox", executable_path=path, firefox_user_prefs=FIREFOX_OFFLINE)


def find_browser(variable, *names):
    path = next(filter(None, map(shutil.which, [os.environ.get(variable, names[0]), *names])), None)
    if path is None:
        pytest.skip(f"Browser tests need {variable.title()} on PATH, or its path in {variable}.")
    return path


@pytest.fixture
def browser(chromium):
    return chromium


@pytest.fixture
def console_errors():
    """Script errors, failed requests and CSP violations fail the test. One that expects some clears the list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(browser, console_errors):
    """`new_page(base_url, width=1280, **context_options)`: a Spanish visitor with cookies of their own."""
    contexts = []

    def note(message):
        # Firefox reports a font that was still on its way when the page was left.
        if "status=2152398850" in message.text:
            return
        # Browsers ask for this icon by themselves on pages that name none.
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(base_url, *, width=1280, **options):
        defaults = {"locale": "es-ES", "timezone_id": "Europe/Madrid", "viewport": {"width": width, "height": 800}}
        # Playwright cannot intercept the pages that a service worker fetches.
        defaults["service_workers"] = "block"
        context = browser.new_context(base_url=base_url, **defaults | options)
        contexts.append(context)
        context.on("console", note)
        context.on("weberror", lambda failure: console_errors.append(f"{failure.error} ({failure.error.stack})"))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page_of(live_server, transactional_db, new_page):
    """`page_of(user, **options)`: a page on the live server, signed in as that user, or as nobody for None."""

    def open_page(user=None, **options):
        page = new_page(live_server.url, **options)
        if user is not None:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
        return page

    return open_page


@pytest.fixture
def real_site(browser, empty_site):
    """`candil serve` on a site with no account yet, with `.url` and `.owner_link`."""
    with running("serve", empty_site) as site:
        yield site

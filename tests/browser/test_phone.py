"""The installed site. The browser's own push service is never asked: its subscription is one of ours on loopback."""

import json

import pytest
from playwright.sync_api import expect

from notices.push.models import Device
from posts.actions.pins import pin
from posts.models import Draft, Voice
from tests.browser.test_composer import OFFLINE
from tests.notices.services import Phone, send
from tests.table import Table

# A headless browser has no push service, and shows no notification.
SUBSCRIPTION = """
let permission = localStorage.allowed ?? "default";
Object.defineProperty(Notification, "permission", { get: () => permission });
Notification.requestPermission = async () => (permission = localStorage.allowed = "granted");
const { endpoint, ...keys } = %s;
const subscription = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe: async () => true };
PushManager.prototype.subscribe = async (asked) => ((window.siteKey = asked.applicationServerKey), subscription);
PushManager.prototype.getSubscription = async () => (permission === "granted" ? subscription : null);
"""
# Hands the worker a push, taps the notification that it shows, and returns that and the address that it opens.
PUSH_AND_TAP = """async (data) => {
  const shown = new Promise((done) => {
    registration.showNotification = async (title, options) => done({ title, ...options });
  });
  const opened = new Promise((done) => (clients.openWindow = async (path) => done(path)));
  ExtendableEvent.prototype.waitUntil = () => {};
  dispatchEvent(new PushEvent("push", { data }));
  const notification = { ...(await shown), close() {} };
  dispatchEvent(Object.assign(new ExtendableEvent("notificationclick"), { notification }));
  return [await shown, await opened];
}"""
# Taps a notification with the browser's own windows, and says how many new ones it opened.
TAP = """async (path) => {
  let opened = 0, done;
  clients.openWindow = async () => opened++;
  // Only a real tap may move the focus.
  WindowClient.prototype.focus = async () => {};
  ExtendableEvent.prototype.waitUntil = (work) => (done = work);
  const notification = { data: { path }, close() {} };
  dispatchEvent(Object.assign(new ExtendableEvent("notificationclick"), { notification }));
  await done;
  return opened;
}"""
AN_HOUR_AGO = "localStorage['candil:visits'] = JSON.stringify({ at: Date.now() - 3_600_000 })"
STORY = "La lluvia golpea los tinglados, y el farol del muelle apenas alumbra. " * 8


@pytest.fixture
def phone_of(page_of):
    def open_page(user):
        options = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "service_workers": "allow"}
        return page_of(user, **options)

    return open_page


@pytest.mark.slow
def test_a_push_leads_to_a_published_attack_in_five_taps_with_no_scrolling(phone_of, service):
    ana = {"fuerza": 3, "armamento": 2, "counters": {"Sangre": 6}, "weapons": {"sable": {"kind": "melee", "damage": 2}}}
    table, phone = Table("wod", {"Ana": ana, "Luis": {}, "Matón": {"npc": True}}), Phone(service)
    table.post("GM", f"{STORY} [daño Matón, 2 letal] [pedir Ana, Astucia]")
    page = phone_of(table.user("Ana"))
    page.add_init_script(SUBSCRIPTION % json.dumps(phone.fields))
    page.goto("/")
    expect(page.locator("#push")).to_be_hidden()
    page.evaluate(AN_HOUR_AGO)
    page.reload()
    page.get_by_role("button", name="Activar los avisos").tap()
    expect(page.get_by_text("Los avisos están activados")).to_be_visible()
    phone.site_key = page.evaluate("siteKey")

    table.post("Ana", f"{STORY} [tirada Astucia]")
    pin(table.viewer("GM"), table.scene, "El almacén arde. La única salida es **el muelle**, y el matón la cierra.")
    table.post("GM", f"{STORY} [combate todos] [combate Matón]")
    table.post("Matón", f"{STORY} [ataque Ana]", [10, 2])
    table.post("Luis", STORY)
    send()
    [push] = phone.take()
    [worker] = page.context.service_workers
    shown, path = worker.evaluate(PUSH_AND_TAP, json.dumps(push, default=str))
    assert (shown["title"], shown["body"].splitlines()[0]) == ("Ensayo", "Te toca en «El puerto»")
    page.goto(path)

    glance, dialog = page.get_by_role("region", name="De un vistazo"), page.get_by_role("dialog")
    expect(glance).to_contain_text("Matón ataca a Ana")
    for words in ("El almacén arde", "Sangre 6/6", "Por actuar en este turno", "Responder"):
        expect(glance).to_contain_text(words)
    expect(glance).to_be_in_viewport(ratio=1)
    expect(page.locator("#unread")).to_be_in_viewport()
    for control in (
        glance.get_by_role("link", name="Actuar"),
        dialog.get_by_role("radio", name="Matón con heridas"),
        dialog.get_by_role("button", name="Tirar ya"),
    ):
        expect(control).to_be_in_viewport()
        expect(control).to_be_enabled()
        control.tap()
    expect(page.locator("#posts .roll").last).to_contain_text("Ana ataca a Matón")
    expect(page.locator("#publish")).to_be_in_viewport()
    page.locator("#publish").tap()
    expect(page.locator("#posts article").last).to_contain_text("Ana ataca a Matón")
    post = table.scene.posts.last()
    assert (post.voice, post.cards.get().event.result.verb) == (Voice.CHARACTER, "attack")

    expect(glance).not_to_contain_text("Por actuar")
    glance.get_by_role("link", name="Responder").tap()
    expect(page.locator("#text")).to_be_focused()


@pytest.mark.slow
def test_offline_it_says_so_and_keeps_the_draft_and_signing_out_forgets_everything(phone_of, service, console_errors):
    table = Table()
    table.post("GM", "[privado=Ana]El mayordomo.[/privado]")
    page = phone_of(table.user("Ana"))
    page.add_init_script(SUBSCRIPTION % json.dumps(Phone(service).fields))
    page.goto("/notices/push/")
    page.get_by_role("button", name="Activar los avisos").tap()
    expect(page.locator(".chip", has_text="Este dispositivo")).to_be_visible()
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []

    page.goto(table.url("scene"))
    page.locator("#text").tap()
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    page.evaluate(OFFLINE)
    page.fill("#text", "Desde el túnel.")
    expect(page.locator("#offline")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Sin conexión")).to_be_visible()
    assert (page.evaluate("caches.keys()"), Draft.objects.count()) == ([], 0)
    page.context.set_offline(False)
    expect(page.locator("#text")).to_have_value("Desde el túnel.", timeout=15_000)
    expect(page.get_by_text("Borrador guardado")).to_be_visible()
    console_errors[:] = [error for error in console_errors if "ERR_INTERNET_DISCONNECTED" not in error]

    page.evaluate("localStorage['candil:form:elsewhere'] = 'Sin enviar'")
    page.locator(".site-header summary").tap()
    page.once("dialog", lambda asked: asked.dismiss())
    page.get_by_role("button", name="Cerrar sesión").tap()
    assert Device.objects.count() == 1
    page.once("dialog", lambda asked: asked.accept())
    page.get_by_role("button", name="Cerrar sesión").tap()
    expect(page.locator(".site-header summary")).to_have_count(0)
    left = page.evaluate("async () => [localStorage.length, (await navigator.serviceWorker.getRegistrations()).length]")
    assert (left, Device.objects.count(), Draft.objects.get().text) == ([0, 0], 0, "Desde el túnel.")


@pytest.mark.slow
def test_a_tap_uses_a_window_that_is_on_the_scene_and_keeps_its_draft(phone_of):
    table = Table()
    table.post("GM", "Llueve.")
    page = phone_of(table.user("Ana"))
    page.goto(table.url("scene") + "#composer")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.fill("#text", "A medio escribir.")
    [worker] = page.context.service_workers
    assert worker.evaluate(TAP, "/c/another/s/another/unread/") == 1
    table.post("GM", "Truena.")
    page.evaluate("window.stale = true")
    assert worker.evaluate(TAP, table.url("first_unread")) == 0
    page.wait_for_function("() => !window.stale")
    expect(page.locator("#unread")).to_be_in_viewport()
    expect(page.locator("#text")).to_have_value("A medio escribir.")


@pytest.mark.slow
def test_an_iphone_is_shown_the_steps_after_posting_and_not_asked_again(page_of):
    table = Table()
    page = page_of(table.user("Ana"), width=360)
    page.add_init_script(f"delete window.PushManager; navigator.standalone = false; {AN_HOUR_AGO}")
    for offered in (True, False):
        page.goto(table.url("scene"))
        expect(page.locator("#push")).to_be_hidden()
        page.fill("#text", f"Llego. {offered}")
        page.click("#publish")
        expect(page.locator("#posts")).to_contain_text(f"Llego. {offered}")
        expect(page.get_by_text("Añadir a pantalla de inicio")).to_be_visible(visible=offered)
        if offered:
            page.get_by_role("button", name="Ahora no").click()

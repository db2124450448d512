"""Writing a post on a phone."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.ledger.models import Roll
from posts.models import Draft
from tests.posts.composing import OFFLINE, png
from tests.table import Table

TEXT = "Salto la tapia. [tirada Destreza]"


@pytest.fixture(params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def browser(request):
    return request.getfixturevalue(request.param)


# Playwright cannot switch Firefox's scripts off.
in_chromium_only = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


@pytest.fixture
def table(transactional_db):
    return Table("wod")


@pytest.fixture
def phone(page_of):
    def open_scene(table, name, **options):
        page = page_of(table.user(name), width=360, **options)
        page.goto(table.url("scene"))
        return page

    return open_scene


def write(page, text):
    page.fill("#text", text)
    expect(page.get_by_text("Borrador guardado")).to_be_visible()


def poll(page):
    page.evaluate("htmx.trigger('#poll', 'poll')")


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def sign_in(page, user):
    user.set_password("una vela encendida")
    user.save()
    page.fill("[name=login]", user.username)
    page.fill("[name=password]", "una vela encendida")
    page.press("[name=password]", "Enter")


def test_rolling_first_with_an_aspect_and_then_writing(transactional_db, phone):
    table = Table("hitos")
    ana, luis = phone(table, "Ana"), phone(table, "Luis")
    write(ana, "Golpeo. [tirada Fortaleza + Combate, dif 15]")
    ana.get_by_role("button", name="Tirar ya").dblclick()
    expect(ana.locator("#posts .post-bare .roll")).to_be_in_viewport()
    write(ana, ana.input_value("#text") + " [aspecto Exboxeadora, repetir m]")
    ana.get_by_role("button", name="Tirar ya").click()
    expect(ana.locator("#posts .post-bare .roll")).to_have_count(2)
    poll(luis)
    expect(luis.locator("#posts .post-bare .roll")).to_have_count(2)

    write(ana, ana.input_value("#text") + " Y cae.")
    ana.press("#text", "Control+Enter")
    expect(ana.locator("#text")).to_have_value("")
    poll(luis)
    for page in (ana, luis):
        expect(page.locator("#posts article")).to_contain_text("Y cae.")
        expect(page.locator("#posts article .roll")).to_have_count(2)
        expect(page.locator("#posts .post-bare")).to_have_count(0)
    assert table.events.count() == 2


def test_what_is_typed_while_a_roll_is_on_its_way_is_kept(table, phone):
    page = phone(table, "Ana")
    write(page, "Salto")
    held = []
    page.route("**/reply/", lambda route: held.append(route), times=1)
    with page.expect_request("**/reply/"):
        page.evaluate(
            "document.dispatchEvent(new CustomEvent('candil:insert', {detail: {text: '[tirada 3]', roll: true}}))"
        )
    page.focus("#text")
    page.keyboard.type("y ca")
    held[0].continue_()
    expect(page.locator("#posts .roll")).to_be_visible()
    page.keyboard.type("igo.")
    expect(page.get_by_text("Borrador guardado")).to_be_visible()
    text = page.input_value("#text")
    assert text.startswith(f"Salto [#{table.events.get().key} ")
    assert text.endswith("] y caigo.")
    assert Draft.objects.get().text == text


def test_a_post_shows_at_once_though_an_older_poll_was_on_its_way(table, phone):
    page, held = phone(table, "Ana"), []
    page.route("**/news/*", lambda route: held.append(route), times=1)
    with page.expect_request("**/news/*"):
        poll(page)
    page.fill("#text", "Hola.")
    page.click("#publish")
    expect(page.locator("#text")).to_have_value("")
    held[0].fulfill(status=204)
    expect(page.locator("#posts article")).to_be_in_viewport()


def test_a_refusal_keeps_the_text_and_leads_to_the_mistake(table, phone):
    page = phone(table, "Ana")
    page.fill("#text", "🌙 Salto. [tirada Sijilo]")
    page.click("#publish")
    page.locator("#refusal [data-select]").click()
    page.keyboard.insert_text("[tirada Sigilo]")
    page.click("#publish")
    expect(page.locator("#posts article .roll")).to_be_visible()
    expect(page.locator("#refusal")).to_have_count(0)
    assert table.scene.posts.get().text == "🌙 Salto. [tirada Sigilo]"


@pytest.mark.parametrize(
    ("browser", "script"),
    [
        ("chromium", True),
        pytest.param("firefox", True, marks=pytest.mark.slow),
        pytest.param("chromium", False, marks=pytest.mark.slow),
    ],
    indirect=["browser"],
)
def test_an_expired_sign_in_loses_no_text(table, phone, console_errors, script):
    page = phone(table, "Ana", java_script_enabled=script)
    other = another_tab(page)
    other.click(".site-header summary")
    other.click(f"form[action='{reverse('account_logout')}'] button")
    other.wait_for_selector(f"a[href^='{reverse('account_login')}']")
    page.fill("#text", TEXT)
    page.click("#publish")
    if script:
        page.click("[data-when=signed-out] a")
    sign_in(page, table.user("Ana"))
    expect(page.locator("#text")).to_have_value(TEXT)
    assert (table.scene.posts.count(), Roll.objects.count()) == (0, 0)
    console_errors[:] = [error for error in console_errors if "401" not in error]


def test_a_server_that_is_down_and_a_closed_tab_lose_no_text(table, phone, page_of, console_errors):
    page = phone(table, "Ana")
    context, url = page.context, page.url
    write(page, "Salto")
    context.route("**/reply/*", lambda route: route.abort())
    page.fill("#text", TEXT)
    page.click("#publish")
    expect(page.locator("[data-when=offline]")).to_be_visible()
    page.evaluate(OFFLINE)
    page.close()
    assert Draft.objects.get().text == "Salto"

    hers, page = context.cookies(), context.new_page()
    context.add_cookies(page_of(table.user("Luis")).context.cookies())
    page.goto(url)
    expect(page.locator("#text")).to_have_value("")

    context.add_cookies(hers)
    # Before the page asks for anything: in Firefox, a request that meets the unrouting hangs.
    context.unroute("**/reply/*")
    page.goto(url)
    expect(page.locator("#text")).to_have_value(TEXT)
    expect(page.get_by_text("Borrador guardado")).to_be_visible(timeout=15_000)
    assert (Draft.objects.get().text, table.scene.posts.count()) == (TEXT, 0)
    assert page.evaluate("Object.keys(localStorage).filter((name) => name.includes('draft'))") == []
    console_errors[:] = [error for error in console_errors if "ERR_FAILED" not in error]


def test_two_devices_follow_one_draft_and_never_overwrite_it(table, phone):
    one, two = phone(table, "Ana"), phone(table, "Ana")
    write(one, "Uno.")
    two.fill("#text", "Dos.")
    expect(two.locator("#conflict")).to_contain_text("Uno.")
    two.get_by_role("button", name="Conservar las dos").click()
    expect(two.locator("#text")).to_have_value("Uno.\n\nDos.")
    one.evaluate("dispatchEvent(new Event('focus'))")
    expect(one.locator("#text")).to_have_value("Uno.\n\nDos.")


def test_new_posts_arrive_without_disturbing_typing_and_are_read_before_publishing(table, phone):
    table.post("GM", "Llueve.\n\n" * 30)
    page = phone(table, "Ana")
    write(page, "Abro la puerta.")
    page.evaluate("document.getElementById('composer').scrollIntoView(); text.setSelectionRange(4, 4)")
    top = page.locator("#text").bounding_box()["y"]
    table.post("Luis", "Grito.")
    table.post("GM", "Truena.\n\n" * 30)
    poll(page)
    expect(page.locator("#unseen")).to_be_visible()
    page.keyboard.type(" ya")
    assert page.input_value("#text") == "Abro ya la puerta."
    assert page.locator("#text").bounding_box()["y"] == pytest.approx(top, abs=1)

    page.click("#publish")
    expect(page.locator("#unseen-mark")).to_be_in_viewport()
    expect(page.get_by_text("Grito.")).to_be_in_viewport()
    assert table.scene.posts.count() == 3
    page.click("#publish")
    expect(page.locator("#posts article").last).to_contain_text("Abro ya la puerta.")


def test_a_private_post_that_arrives_turns_a_blank_composer_private(table, phone):
    page = phone(table, "Ana")
    table.post("Luis", "Psst.", to=["Ana"])
    poll(page)
    expect(page.locator("#composer-readers")).to_contain_text("Solo para Luis y el Director")
    page.get_by_role("button", name="Escribir a toda la escena").click()
    expect(page.locator("#composer-readers")).to_contain_text("Para toda la mesa")


@in_chromium_only
def test_a_post_with_a_tag_is_published_without_javascript(table, phone):
    page = phone(table, "Ana", java_script_enabled=False)
    page.fill("#text", TEXT)
    page.click("#preview")
    expect(page.locator(".preview")).to_contain_text("Salto la tapia.")
    assert not Roll.objects.exists()
    page.click("#publish")
    expect(page.locator("#posts article .roll")).to_be_visible()


@pytest.mark.slow
def test_the_toolbar_writes_emphasis_passages_and_pictures(table, phone):
    page = phone(table, "Ana")
    page.fill("#text", "Mira")
    page.locator("#text").select_text()
    page.get_by_role("button", name="Negrita").click()
    expect(page.locator("#text")).to_have_value("**Mira**")
    page.press("#text", "End")
    page.click("#toolbar summary")
    page.locator("#toolbar").get_by_label("Luis").check()
    page.get_by_role("button", name="Añadir un pasaje privado").click()
    expect(page.locator("#text")).to_have_value("**Mira**[privado=Luis][/privado]")
    page.set_input_files("#picture-file", {"name": "mapa.png", "mimeType": "image/png", "buffer": png()})
    expect(page.locator(".preview .passage img")).to_have_js_property("naturalWidth", 40)


def test_pictures_are_pasted_or_dropped_and_a_bad_one_says_why(table, phone, console_errors):
    page = phone(table, "Ana")
    for kind, content in [("paste", png()), ("drop", png()), ("drop", b"no picture")]:
        page.evaluate(
            """([kind, bytes]) => {
                const data = new DataTransfer();
                data.items.add(new File([new Uint8Array(bytes)], "mapa.png"));
                // A plain event, since Firefox lets no script fill a ClipboardEvent.
                const event = new Event(kind, {bubbles: true, cancelable: true});
                text.dispatchEvent(Object.assign(event, {clipboardData: data, dataTransfer: data}));
            }""",
            [kind, list(content)],
        )
    expect(page.locator("#upload-error")).to_contain_text("JPEG")
    expect(page.locator(".preview img")).to_have_count(2)
    assert "Subiendo" not in page.input_value("#text")
    console_errors[:] = [error for error in console_errors if "400" not in error]


PASTES = {
    "Google Docs": (
        '<b style="font-weight:normal;"><p><span style="font-weight:400">—Es </span>'
        '<span style="font-weight:700">muy </span><span style="font-weight:700;font-style:italic">tarde</span>'
        '<span>.</span></p><br><p><span style="font-style:italic">Uno<br>dos</span> [tirada 3]</p></b>',
        "—Es **muy *tarde***.\n\n*Uno*\n*dos* [tirada 3]",
    ),
    "Word": (
        "<html><head><style><!-- p.MsoNormal {margin:0} --></style></head><body><!--StartFragment-->"
        "<p class=MsoNormal>Una <i style='mso-bidi-font-style:\nnormal'>luz\nroja </i>y&nbsp;"
        "<b>fría<o:p></o:p></b></p>",
        "Una *luz roja* y **fría**",
    ),
    "links": (
        '<p>¡Mira!<a href="https://a.es/x_(y)">el <b>mapa</b> </a>y <a href="https://b.es/">https://b.es/</a> '
        '<a href="https://c.es/#n">[1]</a> <a href="#top">arriba</a></p>',
        "¡Mira\\![el **mapa**](https://a.es/x_%28y%29) y https://b.es/ [(1)](https://c.es/#n) arriba",
    ),
    "inside words": ("ho<i>la mun</i>do", "ho[i]la mun[/i]do"),
}


def test_pasted_text_keeps_its_emphasis_and_links(table, phone):
    page = phone(table, "Ana")
    for html, text in PASTES.values():
        page.fill("#text", "")
        page.evaluate(
            """(html) => {
                const clipboardData = new DataTransfer();
                clipboardData.setData("text/html", html);
                clipboardData.setData("text/plain", "plain");
                text.dispatchEvent(Object.assign(new Event("paste", {cancelable: true}), {clipboardData}));
            }""",
            html,
        )
        expect(page.locator("#text")).to_have_value(text)


def test_a_quoted_selection_leaves_secrets_out_or_keeps_them_private(table, phone):
    table.post("GM", "Llueve *mucho*. [privado=Ana]Alguien mira.[/privado] [tirada 1d6] Truena.")
    page = phone(table, "Ana")
    page.fill("#text", "A medias")
    page.locator("#posts .prose").select_text()
    page.click("#quote-selection")
    expect(page.locator("#text")).to_have_value("A medias\n\n> Llueve *mucho*. Truena.\n\n")
    page.fill("#text", "")
    page.locator("#posts .passage").select_text()
    page.click("#quote-selection")
    expect(page.locator("#text")).to_have_value("> [privado]Alguien mira.[/privado]\n\n")


def test_an_edit_is_previewed_and_outlives_its_tab(table, phone):
    post, page = table.post("Ana", "Salto."), phone(table, "Ana")
    page.goto(table.url("edit", post.key))
    page.fill("#text", "Salto **alto**.")
    expect(page.locator(".preview strong")).to_have_text("alto")
    page.reload()
    expect(page.locator("#recovered")).to_be_visible()
    page.click("#publish")
    expect(page.locator("#posts strong")).to_have_text("alto")


def test_passages_by_clicking_on_the_words_of_their_menu(page_of):
    table = Table("wod")
    page = page_of(table.user("GM"))
    page.goto(table.url("scene"))
    menu = page.locator("#toolbar .menu")
    menu.locator("summary").click()
    menu.locator("legend").click()
    menu.locator("label", has_text="Ana").click(position={"x": 45, "y": 10})
    menu.get_by_role("button", name="Añadir un pasaje privado").click()
    expect(page.locator("#text")).to_have_value("[privado=Ana][/privado]")

    page.locator("#text").fill("Huele a gas.")
    page.locator("#text").select_text()
    menu.locator("summary").click()
    menu.get_by_role("link", name="Para quien lo perciba").click()
    page.get_by_role("dialog").get_by_role("checkbox", name="Astucia").check()
    page.get_by_role("dialog").get_by_role("button", name="Añadir al mensaje").click()
    expect(page.locator("#text")).to_have_value("[percibir=Astucia]Huele a gas.[/percibir]")

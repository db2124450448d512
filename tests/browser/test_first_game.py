"""From a site with no account to a roll on the GM's open page, by clicking alone."""

from playwright.sync_api import expect

from tests.browser.test_first_start import sign_up


def link(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()  # or a test could type before the page's scripts have run


def button(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def test_a_group_plays_its_first_roll(real_site, new_page):
    gm = new_page(real_site.url)
    sign_up(gm, real_site.owner_link, "Marta")
    link(gm, "Crear una partida")
    gm.get_by_label("Nombre").fill("Año de la Ciénaga")
    gm.get_by_label("Mundo de Tinieblas").check()
    button(gm, "Crear la partida")
    link(gm, "Mesa")
    link(gm, "Invitar con un enlace")
    gm.locator("main .btn-primary").click()

    player = new_page(real_site.url, width=360)
    player.goto(gm.input_value(".copy-field input"))
    player.locator("main .btn-primary").click()
    sign_up(player, player.url, "Lucía")
    player.locator("main .btn-primary").click()

    link(gm, "Personajes")
    link(gm, "Añadir un personaje")
    gm.get_by_label("Nombre").fill("Ana")
    gm.get_by_label("Lucía").check()
    gm.locator("main .btn-primary").click()
    gm.locator("a[href^='/admin/']").first.click()
    gm.get_by_label("Astucia").fill("4")
    gm.get_by_label("Compostura").fill("3")
    button(gm, "Guardar")

    link(gm, "Escenas")
    link(gm, "Nueva escena")
    gm.get_by_label("Título").fill("¿Quién llamó?")
    button(gm, "Empezar la escena")
    gm.fill("#text", "Estoy a medio escribir")

    player.reload()
    link(player, "¿Quién llamó?")
    player.fill("#text", "—¿Hay alguien? [tirada Astucia + Compostura]")
    button(player, "Publicar")
    expect(player.locator("#posts .roll")).to_have_count(1)

    card = gm.locator("#posts .roll")
    card.locator("summary").click(timeout=20_000)
    expect(card).to_contain_text("Astucia 4 + Compostura 3 = 7 dados")
    expect(gm.locator("#posts article")).to_contain_text("—¿Hay alguien?")
    expect(gm.locator("#text")).to_have_value("Estoy a medio escribir")

    # Browsers keep scripts for ever, so an imported one needs its content's hash in its name too.
    loaded = gm.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    scripts = [name.rpartition("/")[2] for name in loaded if "/static/js/" in name]
    assert any(name.startswith("copies.") for name in scripts)
    assert [name for name in scripts if name.count(".") < 2] == []

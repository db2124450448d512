"""A GM prepares a chapter for Friday, and on Friday the table plays it."""

import pytest
from playwright.sync_api import expect

from tests.audit import discrepancies
from tests.browser.test_maps import point
from tests.desk.preparing import PDF, days_pass, friday
from tests.notices import office
from tests.table import Table

CHARACTERS = "Farero: apaga la luz a propósito\nViuda\nCarabinero\nCura\nGrumete\nContrabandista: espera en la cala"
CLUES = {"La carta": "Ven a medianoche.", "Las huellas": "Bajan a la cala.", "El aceite": "Está aguado."}
OPENING = """El faro está apagado. [tirada 1d6, "Marea"]

[percibir=Astucia + Compostura]Hay barro en la escalera. [entregar Las huellas][/percibir]

"""


@pytest.fixture
def table(transactional_db, monkeypatch, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    # Ana's six dice, after the tide's, are the only ones that succeed.
    faces = iter([4, *[8] * 6])
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda dice, sides: next(faces, 2))
    return Table("wod", {"Ana": {"astucia": 3, "compostura": 3}, "Luis": {}})


def prepare_the_chapter(gm):
    gm.get_by_role("link", name="Pantalla").click()
    gm.get_by_label("Uno en cada línea").fill(CHARACTERS)
    gm.get_by_role("button", name="Añadir").click()
    expect(gm.locator("#secrets a")).to_have_count(6)

    gm.get_by_role("link", name="Pistas y documentos").click()
    for title, text in (CLUES | {"El plano": ""}).items():
        gm.get_by_role("textbox", name="Título").fill(title)
        gm.get_by_label("Texto").fill(text)
        if not text:
            gm.get_by_label("PDF").set_input_files({"name": "a.pdf", "mimeType": "application/pdf", "buffer": PDF})
        gm.get_by_role("button", name="Añadir").click()
        expect(gm.get_by_role("link", name=title)).to_be_visible()

    gm.get_by_role("link", name="Mapas").click()
    gm.get_by_label("Nombre").fill("La torre")
    gm.get_by_label("Columnas").fill("12")
    gm.get_by_label("Filas").fill("8")
    gm.get_by_role("button", name="Crear el mapa").click()
    expect(gm.locator("#map-editor[data-ready]")).to_be_visible()
    gm.get_by_label("Figuras").check()
    for name, square in (("Ana", "B2"), ("Luis", "B4"), ("Farero", "H3")):
        gm.get_by_role("button", name=name).click()
        gm.mouse.click(*point(gm, square))
    gm.get_by_role("button", name="Farero").click()
    gm.locator("[name=hiding]").uncheck()
    gm.get_by_role("button", name="Guardar").click()

    gm.get_by_role("link", name="Preparar un mensaje").click()
    gm.get_by_label("Título").fill("El faro")
    gm.get_by_label("Capítulo").fill("II. La luz")
    for name in ("Farero", "Viuda", "Carabinero", "Cura", "Grumete", "Contrabandista"):
        gm.get_by_label(f"{name} (PNJ)").check()
    gm.get_by_label("Mapa").select_option(label="La torre")
    gm.get_by_label("Texto").fill(OPENING)
    gm.get_by_role("link", name="Tirar dados").click()
    gm.get_by_role("link", name="Más…").click()
    gm.locator(".verbs a[href$='verb=round']").click()
    gm.get_by_role("button", name="Añadir al mensaje").click()
    expect(gm.get_by_label("Texto")).to_have_value(f"{OPENING}[turno] ")
    gm.get_by_role("button", name="El plano").click()
    gm.get_by_label("Publicarlo el").fill(friday())
    gm.get_by_role("button", name="Guardar", exact=True).click()
    expect(gm.locator("#prepared")).to_contain_text("Abre «El faro»")


@pytest.mark.slow
def test_a_chapter_is_prepared_and_then_played(table, page_of):
    gm, loads = page_of(table.user("GM")), []
    gm.goto(table.campaign.get_absolute_url())
    gm.on("load", lambda page: loads.append(page.url))
    prepare_the_chapter(gm)
    assert len(loads) == 7, loads

    ana, luis = page_of(table.user("Ana"), width=360), page_of(table.user("Luis"))
    ana.goto(table.campaign.get_absolute_url())
    assert [word for word in ("El faro", "La luz", "Pistas") if word in ana.content()] == []

    days_pass()
    office.work()
    assert "Tienes algo nuevo: «Las huellas»" in office.told(table.user("Ana"))
    ana.reload()
    ana.get_by_role("link", name="El faro").click()
    expect(ana.locator("#posts")).to_contain_text("Entrega de «Las huellas»")
    ana.locator("#map-handle").click()
    expect(ana.locator("#map .token")).to_have_count(3)
    ana.goto(table.campaign.get_absolute_url())
    ana.get_by_role("link", name="Pistas").click()
    expect(ana.locator(".rows li")).to_have_count(2)
    with ana.expect_download() as download:
        ana.get_by_role("link", name="PDF").click()
    assert download.value.suggested_filename == "el-plano.pdf"

    luis.goto(ana.url)
    expect(luis.locator(".rows li")).to_have_count(1)
    ana.locator("li", has_text="Las huellas").get_by_role("link", name="Compartir").click()
    ana.get_by_label("Luis").check()
    ana.get_by_role("button", name="Compartir").click()
    expect(ana.get_by_role("status").first).to_contain_text("Luis")

    gm.get_by_role("link", name="Pistas", exact=True).click()
    gm.get_by_role("button", name="Entregar «La carta» a Luis").click()
    expect(gm.get_by_text("La tiene")).to_have_count(5)
    luis.reload()
    luis.get_by_role("link", name="La carta").click()
    expect(luis.locator(".prose")).to_have_text("Ven a medianoche.")
    assert not list(discrepancies())


@pytest.mark.slow
def test_what_is_typed_on_the_screen_stays_on_the_device_until_it_is_taken(table, page_of):
    gm = page_of(table.user("GM"))
    gm.goto(table.campaign.get_absolute_url())
    gm.get_by_role("link", name="Pantalla").click()
    screen, names = gm.url, gm.get_by_label("Uno en cada línea")
    for count, name in enumerate(("Farero", "Viuda"), start=1):
        gm.wait_for_selector("form[data-kept-as][data-ready]")
        names.fill(name)
        if name == "Farero":
            gm.goto(screen)
        expect(names).to_have_value(name)
        assert gm.evaluate("Object.values(localStorage)").count(f'["{name}"]') == 1
        gm.get_by_role("button", name="Añadir").click()
        expect(gm.locator("#secrets a")).to_have_count(count)
    gm.goto(screen)
    expect(names).to_have_value("")


def test_a_text_put_by_as_soon_as_it_is_typed_does_not_come_back_to_the_composer(table, page_of):
    gm = page_of(table.user("GM"))
    gm.goto(table.url("scene"))
    gm.locator("#text").fill("Amanece.")
    gm.get_by_role("button", name="Para más tarde").click()
    expect(gm.get_by_label("Texto")).to_have_value("Amanece.")
    gm.goto(table.url("scene"))
    expect(gm.locator("#text")).to_have_value("")

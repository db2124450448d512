"""Five fight eight in a warehouse. The GM draws it, everyone taps, and nobody types a distance."""

import pytest
from playwright.sync_api import expect

from posts.actions.pictures import upload_picture
from rules.grid import Square
from tests.audit import discrepancies
from tests.browser.audit import equip, faults
from tests.posts.maps.mapping import layout_of, on_a_map, where
from tests.table import Table
from tests.transfer.archive.saga import png

GUN = {"armas_de_fuego": 3, "pelea": 2, "weapons": {"pistola": {}}}
PARTY = {"Ana": "B3", "Luis": "B7", "Eva": "B10", "Iker": "A5", "Sara": "A8"}
THUGS = {f"Matón {number}": at for number, at in enumerate(["K3", "P7", "K11", "R2", "R4", "S9", "T6"], 1)}
CAST = (
    dict.fromkeys(PARTY, GUN)
    | dict.fromkeys(THUGS, GUN | {"npc": True})
    | {"Tirador": GUN | {"npc": True, "known": False}}
)
PHONE = {"width": 360, "has_touch": True, "is_mobile": True}


@pytest.fixture
def table(transactional_db, monkeypatch, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda dice, sides: 8)
    return Table("wod", CAST)


def point(page, name):
    """Where that square is on the screen."""
    return page.locator(".map-drawing").evaluate(
        "(svg, [x, y]) => (({x, y}) => [x, y])(new DOMPoint(x + .5, y + .5).matrixTransform(svg.getScreenCTM()))",
        list(Square.named(name)),
    )


def drag(page, start, end):
    """With a finger, which a browser would take for scrolling if the page let it."""
    screen = page.context.new_cdp_session(page)
    middle = [(one + other) / 2 for one, other in zip(start, end, strict=True)]
    for kind, at in (("touchStart", start), ("touchMove", middle), ("touchMove", end), ("touchEnd", None)):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": at[0], "y": at[1]}] if at else []})


def draw_the_warehouse(gm):
    gm.get_by_text("Escena ▾").click()
    gm.get_by_role("link", name="Mapa…").click()
    gm.get_by_label("Columnas").fill("24")
    gm.get_by_label("Filas").fill("12")
    gm.get_by_role("button", name="Crear el mapa").click()
    expect(gm.locator("#map-editor[data-ready]")).to_be_visible()
    drag(gm, point(gm, "H9"), point(gm, "H12"))
    gm.get_by_label("Cobertura").check()
    gm.mouse.click(*point(gm, "J3"))
    gm.get_by_label("Niebla").check()
    gm.get_by_label("Rectángulo").check()
    drag(gm, point(gm, "V1"), point(gm, "X12"))
    gm.get_by_label("Figuras").check()
    box = gm.get_by_role("button", name="Tirador").bounding_box()
    drag(gm, (box["x"] + 20, box["y"] + 20), point(gm, "N1"))
    gm.get_by_role("button", name="Ana").click()
    for square in (PARTY | THUGS).values():
        gm.mouse.click(*point(gm, square))
    gm.get_by_role("button", name="Desplegar").click()


def open_map(page, table):
    page.goto(table.url("scene"))
    page.locator("#map-handle").tap()
    page.get_by_role("button", name="Ver todo el mapa").tap()
    return page.locator(".map-panel")


def publish(page):
    posts = page.locator("#posts > article")
    before = posts.count()
    page.get_by_role("link", name="Ir al mensaje").click()
    page.locator("#publish").click()
    expect(posts).to_have_count(before + 1)
    return posts.last


def test_five_against_eight_in_a_warehouse(table, page_of):
    gm = page_of(table.user("GM"), has_touch=True)
    gm.goto(table.url("scene"))
    draw_the_warehouse(gm)
    expect(gm.locator("#map .token")).to_have_count(13)
    assert [layout_of(table).ground.count(kind) for kind in "#o"] == [4, 1]
    table.post("GM", "[combate todos y Matón 1, 2, 3, 4, 5, 6 y 7] [combate Tirador, oculta]")

    # Ana shoots at a man behind a crate. She sees twelve tokens, and not the columns under the fog.
    phone = page_of(table.user("Ana"), **PHONE)
    panel = open_map(phone, table)
    expect(phone.locator("#map .token")).to_have_count(12)
    assert (phone.locator(".map-drawing").get_attribute("viewBox"), "Tirador" in phone.content()) == (
        "0 0 21 12",
        False,
    )
    expect(phone.locator("#map .run path")).to_have_count(2)
    phone.touchscreen.tap(*point(phone, "K3"))
    expect(panel).to_contain_text("Matón 1 K3 · 9 m · a cubierto")
    panel.get_by_role("button", name="Pistola · 3 dados").filter(has_text="66").tap()
    expect(phone.locator("#text")).to_have_value("[ataque Matón 1, con pistola] ")
    card = publish(phone)
    card.locator(".roll summary").tap()
    expect(card).to_contain_text("cobertura 2")

    # Luis is 13 m from his man, so only a charge gets there. Its card keeps the map, which opens full screen.
    phone = page_of(table.user("Luis"), **PHONE)
    panel = open_map(phone, table)
    phone.touchscreen.tap(*point(phone, "P7"))
    panel.get_by_role("button", name="Cargar: sin armas").tap()
    expect(phone.locator("#map .token.ghost")).to_have_count(1)
    assert where(table, "Luis") == "B7"
    card = publish(phone)
    assert where(table, "Luis") == "O7"
    card.locator(".roll summary").tap()
    card.get_by_role("button", name="El mapa en ese momento").tap()
    expect(phone.locator(".picture-viewer img")).to_be_visible()

    # A wall hides Eva's target. By keyboard alone, she steps up to its end and shoots from there.
    desk = page_of(table.user("Eva"))
    desk.goto(table.url("scene"))
    desk.locator("#map-handle").press("Enter")
    desk.get_by_text("Quién está dónde").press("Enter")
    desk.get_by_role("link", name="Matón 3 K11 · 9 m · sin línea de visión").press("Enter")
    expect(desk.locator(".map-panel")).to_contain_text("Eva no tiene línea de visión hasta Matón 3")
    for key in ["ArrowUp"] * 3 + ["ArrowLeft"] * 2:
        desk.locator(".map-canvas").press(key)
    expect(desk.locator(".map-said")).to_contain_text("I8")
    desk.get_by_role("button", name="Ir aquí").press("Enter")
    desk.get_by_role("link", name="Matón 3 K11 · 4 m").press("Enter")
    desk.get_by_role("button", name="Pistola · 5 dados").press("Enter")
    expect(desk.locator("#text")).to_have_value("[mover I8] [ataque Matón 3, con pistola] ")
    publish(desk)

    # The hidden gunman fires, and shows on the map that Eva has left open.
    gm.reload()
    expect(gm.locator("#map .token.hidden")).to_have_count(1)
    for square, said in (("N1", "Tirador N1"), ("O7", "Luis O7")):
        gm.mouse.click(*point(gm, square))
        expect(gm.locator(".map-said")).to_contain_text(said)
    gm.get_by_role("button", name="Pistola").click()
    publish(gm)
    desk.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(desk.locator("#map .token")).to_have_count(13)
    assert not list(discrepancies())


@pytest.mark.slow
def test_a_picture_takes_its_scale_from_a_dragged_line_and_any_picture_zooms(table, page_of):
    gm = page_of(table.user("GM"), has_touch=True)
    gm.goto(table.url("maps"))
    gm.get_by_label("Imagen").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": png().read()})
    gm.get_by_role("button", name="Crear el mapa").click()
    expect(gm.locator("#map-editor[data-ready]")).to_be_visible()
    drag(gm, point(gm, "A1"), point(gm, "K1"))
    gm.get_by_label("Línea (m)").fill("20,0")
    gm.keyboard.press("Enter")
    gm.get_by_role("button", name="Desplegar").click()
    expect(gm.locator("#map")).to_be_visible()
    assert layout_of(table).width == pytest.approx(60_000, rel=0.01)

    picture = upload_picture(table.viewer("GM"), table.scene, png())
    table.post("GM", f"![La carta]({picture.get_absolute_url()})")
    ana = page_of(table.user("Ana"))
    ana.goto(table.url("scene"))
    assert ana.evaluate("window.L") is None
    ana.get_by_role("button", name="La carta").press("Enter")
    shown = ana.locator(".picture-viewer img")
    expect(shown).to_have_css("width", "80px")
    ana.get_by_role("button", name="Acercar").click()
    expect(shown).to_have_css("width", "130px")
    ana.keyboard.press("Escape")
    expect(ana.get_by_role("button", name="La carta")).to_be_focused()


@pytest.mark.slow
def test_the_open_map_and_its_editor_are_accessible(page_of):
    table = on_a_map()
    table.post("GM", "[combate todos y Matón]")
    ana, gm = (equip(page_of(table.user(name), width=360, reduced_motion="reduce")) for name in ("Ana", "GM"))
    ana.goto(table.url("scene") + "#map")
    ana.get_by_text("Quién está dónde").click()
    ana.get_by_role("link", name="Matón F1").click()
    ana.get_by_role("button", name="Sin armas").click()
    expect(ana.locator(".map-draft")).to_be_visible()
    assert not list(faults(ana))
    for page, url in (
        (ana, table.url("map") + "?at=F1"),
        (gm, table.url("maps")),
        (gm, table.url("edit_map", table.map.key)),
    ):
        page.goto(url)
        page.wait_for_load_state("networkidle")
        assert not list(faults(page))

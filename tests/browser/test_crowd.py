"""Five players against eight thugs, on a laptop."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import PHONE, equip, faults
from tests.table import AnyDice, Table

PLAYERS = ("Ana", "Luis", "Eva", "Wren", "Íñigo de Ayala")
THUGS = [f"Matón {number}" for number in range(1, 9)]
LAPTOP = {"width": 1280, "height": 720}
COUNTING = "addEventListener('pointerdown', () => sessionStorage.clicks = Number(sessionStorage.clicks ?? 0) + 1, true)"


@pytest.fixture
def table(transactional_db, monkeypatch):
    dice = AnyDice((8, 3, 5, 2, 4, 1, 6))
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: dice.roll(sides))
    table = Table("wod", {name: {} for name in PLAYERS} | {name: {"npc": True, "pelea": 3} for name in THUGS})
    table.post("GM", f"[combate todos, {', '.join(THUGS)}]")
    return table


def players_pass(table):
    table.post("GM", " ".join(f"[pasar, como {name}]" for name in PLAYERS))


@pytest.mark.slow
def test_a_round_of_eight_takes_three_clicks_when_nothing_changes(table, page_of):
    gm = page_of(table.user("GM"), viewport=LAPTOP)
    gm.add_init_script(COUNTING)
    players_pass(table)
    gm.goto(table.url("scene"))
    gm.get_by_role("link", name="Actúan los PNJ (8)").click()
    gm.get_by_label("Qué pasa").fill("Salen de todas partes.")
    gm.reload()
    expect(gm.get_by_label("Qué pasa")).to_have_value("Salen de todas partes.")
    for thug in THUGS[:4]:
        gm.get_by_role("checkbox", name=thug).check()
    gm.get_by_label("Objetivo de los marcados").select_option(label="Wren")
    gm.get_by_role("button", name="Cambiarlos").click()
    expect(gm.locator(".crowd-line", has=gm.get_by_role("checkbox", name="Matón 1"))).to_contain_text("Matón 4")
    gm.locator(".site-header summary").click()
    gm.once("dialog", lambda asked: asked.dismiss())
    gm.get_by_role("button", name="Cerrar sesión").click()
    gm.get_by_role("button", name="Publicar").click()
    fold = gm.locator(".rolls", has_text="atacan a Wren")
    expect(fold.locator(".roll").first).to_be_hidden()
    fold.get_by_text("atacan a Wren").click()
    expect(fold.locator(".roll", has_text="Matón 4")).to_be_visible()

    players_pass(table)
    gm.evaluate("sessionStorage.clicks = 0")
    gm.get_by_role("link", name="Actúan los PNJ (8)").click()
    expect(gm.get_by_label("Qué pasa")).to_have_value("")
    gm.get_by_label("Qué pasa").click()
    gm.keyboard.type("Y otra vez.")
    gm.get_by_role("button", name="Publicar").click()
    expect(gm.locator("#tracker").get_by_role("heading", name="Turno 3")).to_be_visible()
    assert gm.evaluate("sessionStorage.clicks") == "3"
    assert table.scene.posts.last().cards.filter(event__card__verb="attack").count() == 8
    expect(fold).to_have_count(2)
    # Nothing is unsent, so nothing is asked.
    gm.locator(".site-header summary").click()
    gm.get_by_role("button", name="Cerrar sesión").click()
    expect(gm.locator(".site-header summary")).to_have_count(0)


def test_signing_out_warns_of_a_paragraph_that_failed_to_send(table, page_of, console_errors):
    gm, asked = page_of(table.user("GM")), []
    gm.goto(table.url("crowd"))
    gm.get_by_label("Qué pasa").fill("Salen de todas partes.")
    gm.route("**/crowd/", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    gm.get_by_role("button", name="Publicar").click()
    expect(gm.get_by_text("Bad gateway")).to_be_visible()
    gm.goto(table.url("post", table.scene.posts.last().key))
    gm.locator(".site-header summary").click()
    gm.once("dialog", lambda question: (asked.append(question.type), question.dismiss()))
    gm.get_by_role("button", name="Cerrar sesión").click()
    assert asked == ["confirm"]
    console_errors[:] = [error for error in console_errors if "502" not in error]


@pytest.mark.slow
def test_thirteen_fighters_fit_unfolded_and_one_is_wounded_from_the_tracker(table, page_of):
    for number, thug in enumerate(THUGS):
        table.rename(thug, f"Esbirro {'ABCDEFGH'[number]}")
    table.post("GM", "Llueve.\n\n" * 30)
    gm = page_of(table.user("GM"), viewport=LAPTOP)
    gm.goto(table.url("scene"))
    tracker = gm.locator("#tracker")
    expect(tracker.locator(".fighter")).to_have_count(13)
    gm.locator("#text").scroll_into_view_if_needed()
    for part in (*tracker.locator(".fighter").all(), tracker.get_by_role("link", name="Actúan los PNJ")):
        expect(part).to_be_in_viewport(ratio=1)

    thug = tracker.locator(".fighter", has_text="Esbirro C")
    thug.locator("summary").click()
    thug.get_by_role("link", name="Valores y heridas…").click()
    gm.get_by_label("Casilla 1").select_option("X")
    gm.get_by_role("button", name="Guardar").click()
    expect(thug.locator(".wod-lethal")).to_have_count(1)


@pytest.mark.slow
def test_the_crowd_and_its_rulings_are_accessible_on_a_phone(table, page_of):
    table.post("GM", "[ataque Ana, como Matón 1] [ataque Ana, como Matón 2] [daño Luis, 5 letal]")
    gm, luis = equip(page_of(table.user("GM"), viewport=PHONE, reduced_motion="reduce")), table["Luis"].key
    for address in (
        table.url("crowd"),
        table.url("scores", luis),
        table.url("name_aftermath", luis),
        table.url("rest"),
    ):
        gm.goto(address)
        assert faults(gm) == [], address
    gm.goto(table.url("scene"))
    gm.locator(".rolls > summary").click()
    assert faults(gm) == []
    gm.locator("#tracker-handle").click()
    gm.get_by_text("Matón × 8").click()
    assert faults(gm) == []

"""A mage, a vampire, a changeling and a mortal are made in the guide, and fight three rounds by clicking."""

import pytest
from playwright.sync_api import expect

from campaigns.ledger.models import Event
from characters.models import Status
from tests.audit import discrepancies
from tests.browser.test_creation import press
from tests.characters import making
from tests.table import Table

# Each one's being, dots, powers and weapon.
FOUR = {
    "Marta": ("Mago", {"Fuerzas": 3, "Tiempo": 3}, ("Descarga", "Un paso por delante"), None),
    "Vera": ("Vampiro", {"Vigor": 2, "Celeridad": 1}, (), "Cuchillo"),
    "Chema": ("Changeling", {"Humo": 3, "Espejo": 2}, (), None),
    "Luis": ("Mortal", {}, (), "Pistola"),
}


def make(page, table, name):
    being, dots, powers, weapon = FOUR[name]
    # The steps that every character has are clicked through in test_creation.py.
    character = making.fill(table, making.begin(table, name=name))
    page.goto(making.url("step", character, "concept"))
    page.get_by_role("radio", name=being).check()
    press(page, "Guardar")
    page.goto(making.url("step", character, "being"))
    for trait, rating in dots.items():
        page.get_by_role("radiogroup", name=trait).get_by_role("radio", name=str(rating)).check()
    for power in powers:
        page.get_by_role("checkbox", name=power).check()
    press(page, "Siguiente paso")
    if weapon:
        page.get_by_role("checkbox", name=weapon).check()
    with page.expect_navigation():
        page.locator(".guide-steps [value=finish]").click()
    press(page, "Enviar al Director")
    making.approve(table, character)
    assert character.status == Status.ACTIVE
    table.stage.characters[name] = character


def act(page, name, tab, *taps, expecting=""):
    """Through the builder. Returns the card's one line."""
    cards = page.locator("#posts .roll")
    before = cards.count()
    page.get_by_label("Escribir como").select_option(label=name)
    page.get_by_role("link", name="Tirar dados").click()
    dialog = page.get_by_role("dialog")
    with page.expect_response(lambda response: "verb=" in response.url):
        dialog.get_by_role("link", name=tab, exact=True).click()
    expect(dialog.get_by_role("link", name=tab, exact=True)).to_have_attribute("aria-current", "true")
    for tap in taps:
        dialog.get_by_role("radio", name=tap).or_(dialog.get_by_role("checkbox", name=tap)).first.check()
    expect(dialog.locator(".builder-foot")).to_contain_text(expecting)
    dialog.locator("[name=do][value=roll]").click()
    expect(cards).to_have_count(before + 1)
    return cards.last.locator("summary")


@pytest.mark.slow
def test_four_kinds_of_being_are_made_and_fight_three_rounds(page_of, transactional_db, monkeypatch):
    # A pool's first die succeeds about one time in three, and none is rolled again.
    faces = iter([8, 2, 3] * 1000)
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: next(faces))
    table = Table(
        "wod", {"Ana": {}, "Ogro": {"npc": True, "boxes": 30, "defense": 0}}, packs=["vampire", "mage", "changeling"]
    )
    page, gm = page_of(table.user("Ana")), page_of(table.user("GM"))
    for name in FOUR:
        make(page, table, name)
    table.scene = table.stage.scene("El callejón", [*FOUR, "Ogro"])
    edits = table.campaign.events.filter(kind=Event.Kind.EDIT).count()

    gm.goto(table.url("scene"))
    tracker = gm.locator("#tracker")
    tracker.get_by_text("Empezar un combate…").click()
    tracker.get_by_role("checkbox", name="Ogro").check()
    tracker.get_by_role("button", name="Tirar iniciativa").click()

    def next_round(number):
        gm.reload()
        tracker.get_by_text("Terminar el turno…").click()
        tracker.get_by_role("button", name="Terminar").first.click()
        expect(tracker.get_by_role("heading", name=f"Turno {number}")).to_be_visible()
        page.reload()

    expect(tracker.get_by_role("heading", name="Turno 1")).to_be_visible()
    page.goto(table.url("scene"))
    card = act(page, "Marta", "Hechizo", "Fuerzas", "Vulgar", "Testigos", expecting="Paradoja: 3 dados 66 %")
    expect(card).to_contain_text("Paradoja: Estrago")
    expect(act(page, "Vera", "Usar", "Vigor", expecting="[usar Vigor")).to_contain_text("gasta 1")
    act(page, "Vera", "Ataque", "Ogro", expecting="Vigor desatado 2")
    next_round(2)
    act(page, "Chema", "Usar", "Velo de humo", expecting="[usar Velo de humo")
    act(page, "Luis", "Ataque", "Vera", expecting="[ataque Vera, con pistola")
    assert set(table.read("Vera", "health")) == {"/"}
    next_round(3)
    act(page, "Vera", "Usar", "Curar contundente", expecting="[usar Curar contundente")
    act(page, "Marta", "Usar", "Descarga", "Ogro", expecting="[usar Descarga, sobre Ogro")
    next_round(4)

    expect(tracker).to_contain_text("Vitae 8/10")
    expect(tracker).to_contain_text("Glamour 9/10")
    assert table.read("Vera", "health") == ""
    assert "X" in table.read("Ogro", "health")
    assert table.campaign.events.filter(kind=Event.Kind.EDIT).count() == edits
    assert not list(discrepancies())

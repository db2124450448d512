"""The starter games, played by clicking, with no arithmetic by hand."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Campaign, Role
from characters.custom.storage import input_name
from tests.accounts.factories import UserFactory
from tests.audit import discrepancies
from tests.browser.test_creation import answer, press
from tests.characters import making
from tests.table import Table

TRAINED = {"Salvación DES": 1, "Salvación CON": 1, "Atletismo": 2, "Sigilo": 2}
PARTY = {
    "Ana": {"FUE": 16, "CON": 14, "SAB": 15, "Dado de golpe": 10, "picks": ["Espada larga", "Cota de malla"]} | TRAINED,
    "Luis": {"DES": 16, "SAB": 15, "CAR": 14, "picks": ["Arco corto"]} | TRAINED,
    "Eva": {"INT": 16, "SAB": 15, "CAR": 14, "Lanzador": 2, "picks": ["Flechas de luz"]} | TRAINED,
}
INVESTIGATOR = (
    {"POD": 60, "INT": 80, "EDU": 70, "Arte": 70}
    | dict.fromkeys(("Bibliotecas", "Escuchar", "Sigilo", "Conducir", "Nadar"), 80)
    | {"Encanto": 30}
)


@pytest.fixture(autouse=True)
def loaded_dice(monkeypatch):
    """Every die shows three quarters of its sides: 15 on a d20, 75 on a d100 and 4 on a d6."""
    monkeypatch.setattr("rules.dice.SystemDice.roll", lambda self, sides: sides * 3 // 4)


def builder(page, verb):
    """Open the roll builder at that verb."""
    page.get_by_role("link", name="Tirar dados").click()
    dialog = page.get_by_role("dialog")
    dialog.locator("#tab-all").click()
    dialog.locator(f".builder-body a[href$='verb={verb}']").click()
    expect(dialog.locator(f"[name=verb][value={verb}]")).to_be_attached()
    return dialog


def carry_out(page, tag):
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".builder-tag")).to_have_text(tag)
    cards = page.locator("#posts .roll")
    before = cards.count()
    dialog.locator("[name=do][value=roll]").click()
    expect(cards).to_have_count(before + 1)


def from_the_sheet(page, character, button):
    page.goto(character.get_absolute_url())
    page.get_by_role("link", name=button, exact=True).click()
    return page.get_by_role("dialog")


def made_in_the_guide(page_of, table, gm, name, answers):
    """By a new player, and approved. Returns the player's page and the guide's last figures."""
    table.stage.seat(user := UserFactory(), Role.PLAYER)
    page = page_of(user, width=360)
    page.goto(reverse("characters:create", args=[table.campaign.key]))
    page.get_by_label("Nombre").fill(name)
    press(page, "Empezar")
    while not page.url.endswith("/finish/"):
        kinds = page.locator("main input").evaluate_all(
            "all => Object.fromEntries(all.map(one => [one.name, one.type]))"
        )
        for field, value in answers.items():
            if kind := kinds.get(key := input_name(field)):
                answer(page, key, value if kind == "radio" else str(value))
        for pick in answers.get("picks", ()) if "items" in kinds else ():
            page.get_by_role("checkbox", name=pick).check()
        press(page, "Siguiente paso")
    figures = " ".join(page.locator("#derived").inner_text().split())
    press(page, "Enviar al Director")
    gm.goto(table.campaign.characters.get(name=name).get_absolute_url())
    press(gm, "Aprobar")
    return page, figures


def open_a_scene(table, gm):
    table.scene = table.stage.scene("La cueva", table.campaign.characters.values_list("name", flat=True))
    gm.goto(table.url("scene"))


def points(table, name):
    return {one.name: (one.value, one.maximum) for one in table[name].counters.all()}


@pytest.mark.slow
def test_a_party_of_three_kills_two_goblins_rests_and_levels_up(page_of):
    table = Table("custom", {}, packs=["d20"])
    gm, players, figures = page_of(table.user("GM")), {}, {}
    for name, answers in PARTY.items():
        players[name], figures[name] = made_in_the_guide(page_of, table, gm, name, answers)
    assert "PG 12 Dados de golpe 1 CA 16" in figures["Ana"]
    open_a_scene(table, gm)
    dialog = builder(gm, "spawn")
    dialog.get_by_role("radio", name="Goblin").check()
    dialog.get_by_role("spinbutton").fill("2")
    carry_out(gm, "[aparecer Goblin, 2]")
    tracker = gm.locator("#tracker")
    tracker.get_by_text("Empezar un combate…").click()
    for goblin in ("Goblin 1", "Goblin 2"):
        tracker.get_by_role("checkbox", name=goblin).first.check()
    tracker.get_by_role("button", name="Tirar iniciativa").click()
    expect(tracker.get_by_role("heading", name="Turno 1")).to_be_visible()
    gm.locator("#text").fill("[ataque Ana, con espada, como Goblin 1]")
    gm.locator("#publish").click()
    expect(gm.locator("#posts .roll").last).to_contain_text("Ana: PG 12 → 6")

    for name, weapon, goblin in (("Ana", "Espada larga", 1), ("Luis", "Arco corto", 2), ("Eva", "Flechas de luz", 2)):
        dialog = from_the_sheet(players[name], table[name], f"Atacar con {weapon}")
        dialog.get_by_role("radio", name=f"Goblin {goblin}").check()
        carry_out(players[name], f"[ataque Goblin {goblin}, con {weapon}]")
    expect(players["Luis"].locator("#posts .roll", has_text="Luis ataca")).to_contain_text("Goblin 2 cae")
    gm.reload()
    expect(tracker.locator(".fighter", has_text="Fuera de combate")).to_have_count(2)
    tracker.get_by_text("Terminar el combate…").click()
    tracker.get_by_role("button", name="Terminar el combate").click()
    expect(tracker.get_by_role("heading", name="En esta escena")).to_be_visible()

    dialog = builder(gm, "time")
    dialog.get_by_role("spinbutton").fill("8")
    dialog.locator("[name=subject][value=hours]").check()
    carry_out(gm, "[tiempo 8 horas]")
    assert (points(table, "Ana")["PG"], points(table, "Eva")["Espacio de nivel 1"]) == ((12, 12), (2, 2))
    dialog = builder(gm, "xp")
    dialog.get_by_role("checkbox", name="Todos").check()
    dialog.get_by_role("spinbutton").fill("300")
    carry_out(gm, "[px todos, +300]")
    for name, page in players.items():
        page.goto(making.url("experience", table[name]))
        page.locator("[name=what]").select_option(label="Nivel 1 → 2 · 300 PX")
        page.locator("form.panel .btn-primary").click()
        expect(page.locator("[value=withdraw]")).to_be_visible()
        gm.goto(making.url("experience", table[name]))
        press(gm, "Aprobar")
    assert points(table, "Ana").items() >= {"PG": (20, 20), "Dados de golpe": (2, 2)}.items()
    assert points(table, "Eva")["Espacio de nivel 1"] == (3, 3)
    assert list(discrepancies()) == []
    gm.goto(table["Eva"].get_absolute_url())
    assert len(re.findall(rb"/Type /Page\b", gm.pdf(format="A4"))) == 1


@pytest.mark.slow
def test_an_investigator_loses_sanity(page_of):
    table = Table("custom", {"Luis": {"POD": 80}}, packs=["percentile"])
    gm = page_of(table.user("GM"))
    ana, _figures = made_in_the_guide(page_of, table, gm, "Ana", INVESTIGATOR)
    open_a_scene(table, gm)
    dialog = builder(gm, "request")
    dialog.get_by_role("checkbox", name="Todos").check()
    dialog.get_by_role("radio", name="Usar").check()
    dialog.get_by_role("radio", name="Horror").check()
    expect(dialog.locator(".outcome")).to_contain_text("Ana 60 %")
    carry_out(gm, "[pedir todos, usar Horror]")
    ana.goto(table.url("scene"))
    ana.locator(".offer").get_by_role("link", name="Tirar").click()
    ana.get_by_role("button", name="Tirar ya").click()
    expect(ana.locator("#posts .roll summary").last).to_contain_text("Cordura 60 → 56")
    assert points(table, "Ana")["Cordura"] == (56, 99)


@pytest.mark.slow
def test_a_gm_makes_a_game_beside_its_previews(page_of):
    gm = page_of(Table().user("GM"))
    gm.goto(reverse("campaigns:start"))
    gm.get_by_label("Nombre").fill("Mía")
    gm.get_by_label("Crear el mío").check()
    gm.locator("form.panel .btn-primary").click()
    gm.get_by_role("link", name="Campo nuevo").click()
    gm.locator("[name=name]").fill("Maná")
    expect(gm.get_by_label("Fórmula")).to_be_hidden()
    gm.get_by_label("Qué es").select_option("counters")
    gm.get_by_label("Fórmula").fill("7 + Mnte")
    expect(gm.locator("#preview")).to_contain_text("ningún número llamado «mnte»")
    gm.get_by_label("Fórmula").fill("7 + Mente")
    expect(gm.locator("#preview .custom-counters", has_text="Maná")).to_contain_text("7 / 7")
    press(gm, "Guardar")
    gm.get_by_role("link", name="La tirada").click()
    gm.locator("[name=dice]").fill("2d6 + {valor}")
    expect(gm.locator("#preview tfoot")).to_contain_text("58 %")
    outcomes = gm.get_by_role("group", name="Resultados")
    outcomes.get_by_role("button", name="Otra fila").click()
    outcomes.get_by_label("Orden").last.fill("0")
    outcomes.get_by_label("Cuando").last.fill("natural >= 4")
    outcomes.get_by_role("combobox").last.select_option("partial")
    expect(gm.locator("#preview tfoot")).to_contain_text("92 %")
    outcomes.locator("[data-drop-row]").last.click()
    expect(gm.locator("#preview tfoot")).to_contain_text("58 %")
    press(gm, "Guardar")
    assert "2d6" in Campaign.objects.get(name="Mía").custom_game.definition

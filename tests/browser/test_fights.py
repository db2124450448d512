"""A GM and three players, one of them away, fight by clicking and posting alone."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.ledger.models import Event
from posts.actions.deadlines import run_due
from tests.audit import discrepancies
from tests.table import AnyDice, Table

CAST = {
    "Ana": {"fuerza": 2, "pelea": 1},
    "Luis": {"fuerza": 2, "pelea": 1},
    "Eva": {},
    "Matón": {"npc": True, "fuerza": 2, "pelea": 1},
}


class Hits:
    def roll(self, sides):
        return 8


@pytest.fixture
def table(transactional_db, monkeypatch):
    """Every die is a success and none is rolled again, so that nobody falls before their time."""
    monkeypatch.setattr("rules.dice.SystemDice.roll", Hits.roll)
    return Table("wod", CAST)


def catch_up(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def write(page, text, voice=None):
    page.reload()
    if voice:
        page.get_by_label("Escribir como").select_option(label=voice)
    posts = page.locator("#posts > article")
    before = posts.count()
    page.locator("#text").fill(text)
    page.locator("#publish").click()
    expect(posts).to_have_count(before + 1)


def go_away(page, table):
    page.goto(table.url("scene"))
    page.get_by_role("link", name="Ritmo y ausencias").click()
    page.get_by_label("Qué hace Eva").fill("[esquivar]")
    page.get_by_role("button", name="Guardar la orden").click()
    page.get_by_label("Último día de ausencia").fill(str(timezone.localdate() + timedelta(7)))
    page.get_by_role("button", name="Guardar mi ausencia").click()
    expect(page.get_by_text("con órdenes fijas")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("declared", [False, True], ids=["at once", "declared"])
def test_three_rounds_with_one_player_away(table, page_of, declared):
    gm, luis, ana = page_of(table.user("GM")), page_of(table.user("Luis")), page_of(table.user("Ana"), width=360)
    go_away(page_of(table.user("Eva")), table)
    for page in (gm, ana, luis):
        page.goto(table.url("scene"))
    tracker = gm.locator("#tracker")
    tracker.get_by_text("Empezar un combate…").click()
    tracker.get_by_role("checkbox", name="Matón").check()
    tracker.get_by_label("Turnos declarados").set_checked(declared)
    tracker.get_by_role("button", name="Tirar iniciativa").click()

    for round in (1, 2, 3):
        expect(tracker.get_by_role("heading", name=f"Turno {round}")).to_be_visible()
        catch_up(ana)
        expect(ana.locator("#tracker-handle")).to_have_text(f"Turno {round} · Te toca")
        write(luis, "Le golpea. [ataque Matón]")
        write(ana, "Le da una patada. [ataque Matón]")
        assert len(table.read("Matón", "health")) == 2 * (round - declared)
        run_due(timezone.now(), AnyDice())
        write(gm, "Se revuelve. [ataque Luis]", voice="Matón")
        tracker.get_by_role("button", name="Terminar el turno").dblclick()
        expect(gm.locator(".recap")).to_have_count(round)

        # Without a reload, her own post gets its dice and the summary arrives.
        catch_up(ana)
        expect(ana.locator(".recap").last.locator("li")).to_have_count(4)
        expect(ana.locator("article", has_text="patada").last.locator("summary .die")).to_have_count(1)

    ana.locator("#tracker-handle").click()
    expect(ana.locator("#tracker .fighter", has_text="Eva")).to_contain_text("Ausente hasta")
    expect(ana.get_by_text("Automática", exact=True)).to_have_count(3)
    tracker.get_by_text("Terminar el combate…").click()
    tracker.get_by_role("button", name="Terminar el combate").click()
    expect(tracker.get_by_role("heading", name="En esta escena")).to_be_visible()
    assert [table.read(name, "health") for name in ("Matón", "Luis", "Eva")] == ["//////", "///", ""]
    assert not table.campaign.events.filter(kind=Event.Kind.EDIT).exists()
    assert list(discrepancies()) == []


@pytest.mark.slow
def test_without_javascript_the_tracker_is_a_page(table, page_of):
    gm = page_of(table.user("GM"), java_script_enabled=False)
    gm.goto(table.url("scene"))
    gm.get_by_role("link", name="Turnos").click()
    gm.get_by_text("Empezar un combate…").click()
    gm.get_by_role("button", name="Tirar iniciativa").click()
    expect(gm.locator("ol.fighters > li")).to_have_count(4)


def test_the_tracker_follows_the_fight_with_a_fold_open_and_acts_for_a_fighter(table, page_of):
    table.post("GM", "[combate Ana y Matón, declarado]")
    gm = page_of(table.user("GM"))
    gm.goto(table.url("scene"))
    gm.get_by_text("Terminar el turno…").click()
    table.post("Ana", "[ataque Matón, impetuoso]")
    catch_up(gm)
    expect(gm.get_by_text("Falta por actuar: Matón.")).to_be_visible()
    gm.locator(f"#tools-{table['Matón'].key}").click()
    gm.get_by_role("link", name="Actuar").click()
    gm.get_by_role("dialog").get_by_role("radio", name="Ana").check()
    gm.get_by_role("dialog").get_by_role("button", name="Declarar ya").click()
    gm.get_by_role("button", name="Terminar el turno").click()
    expect(gm.locator("#posts .roll-sequel:visible")).to_have_count(2)
    expect(gm.locator("#posts :is(.roll-declared, .roll-aside):visible")).to_have_count(0)


@pytest.mark.slow
def test_the_gm_takes_back_the_wounds_of_an_attack_a_round_late(table, page_of):
    table.post("GM", "[combate Ana, Luis y Matón] [ataque Ana, como Matón, daño 2 letal]", [9, 5, 1, 8])
    table.post("Ana", "[ataque Matón]")
    table.post("GM", "[turno] [daño Ana, 1 contundente]")
    page = page_of(table.user("GM"), width=360)
    page.goto(table.url("scene"))
    card = page.locator(f"#e-{table.events[1].key}")
    card.locator("summary").click()
    card.get_by_role("link", name="Anular…").click()
    page.get_by_label("¿Por qué lo anulas?").fill("Ana estaba a cubierto")
    page.get_by_role("button", name="Retirar solo sus heridas").click()
    expect(page.locator(".recap s")).to_contain_text("Matón ataca a Ana")
    assert (table.read("Ana", "health"), table.world().fight.round) == ("/", 2)

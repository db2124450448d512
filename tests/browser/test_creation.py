import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Status
from tests.characters.making import LEGAL, begin, url
from tests.characters.test_guide_pages import picture
from tests.table import Table


def answer(page, name, value):
    if isinstance(value, int):
        page.check(f"[name={name}][value='{value}']")
    elif page.locator(f"select[name={name}]").count():
        page.select_option(f"[name={name}]", value)
    else:
        page.fill(f"[name={name}]", value)


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.slow
@pytest.mark.parametrize(("system", "scripts"), [("hitos", True), ("wod", True), ("wod", False)])
def test_a_player_creates_a_character_and_the_gm_approves_it(page_of, system, scripts):
    table = Table(system)
    cast = reverse("characters:list", args=[table.campaign.key])
    page = page_of(table.user("Ana"), width=360, java_script_enabled=scripts)
    page.goto(cast)
    page.get_by_role("link", name="Crear un personaje").click()
    page.get_by_label("Nombre").fill("Marta")
    press(page, "Empezar")
    for answers in LEGAL[system].values():
        for name, value in answers.items():
            answer(page, name, value)
        press(page, "Siguiente paso")
    page.get_by_label("Descripción").fill("Ojeras y paso rápido. " * 80)
    press(page, "Siguiente paso")
    expect(page.get_by_text("Cumple las reglas de creación.")).to_be_visible()
    press(page, "Enviar al Director")

    gm = page_of(table.user("GM"))
    gm.goto(cast)
    gm.get_by_role("link", name="Marta").click()
    press(gm, "Aprobar")
    assert table.campaign.characters.get(name="Marta").status == Status.ACTIVE
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", gm.pdf(format=paper))) == 1


def test_dots_are_counted_and_kept_as_they_are_tapped(page_of):
    table = Table("wod")
    page = page_of(table.user("Ana"))
    page.goto(url("step", begin(table), "attributes"))
    answer(page, "stamina", 5)
    expect(page.locator("#tally li", has_text="Físico")).to_contain_text("5/5")
    expect(page.locator("#derived div", has_text="Salud")).to_contain_text("10")
    page.goto(page.url)
    expect(page.locator("[name=stamina][value='5']")).to_be_checked()


def test_a_dropped_connection_is_said_and_loses_nothing(page_of, console_errors):
    table = Table("wod")
    page = page_of(table.user("Ana"))
    page.goto(url("step", begin(table), "attributes"))
    page.context.set_offline(True)
    answer(page, "stamina", 3)
    expect(page.locator("#unsaved")).to_be_visible()
    page.context.set_offline(False)
    answer(page, "strength", 2)
    expect(page.locator("#tally li", has_text="Físico")).to_contain_text("3/5")
    expect(page.locator("#unsaved")).to_be_hidden()
    console_errors.clear()


@pytest.mark.slow
def test_a_portrait_is_saved_when_chosen_and_two_tabs_lose_nothing(page_of):
    table = Table("wod")
    marta = begin(table)
    page, other = page_of(table.user("Ana"), width=360), page_of(table.user("GM"))
    for tab in (page, other):
        tab.goto(url("step", marta, "story"))
    file = {"name": "cara.png", "mimeType": "image/png", "buffer": picture().read()}
    page.get_by_label("Retrato", exact=True).set_input_files(file)
    expect(page.locator("#saved-portrait img")).to_be_visible()
    expect(page.get_by_label("Retrato", exact=True)).to_have_value("")
    with page.expect_response(page.url):
        page.get_by_label("Descripción").fill("Ojeras")
    page.get_by_label("Descripción").fill("Ojeras y\npaso rápido")
    press(page, "Siguiente paso")
    expect(page.get_by_role("heading", level=1)).to_have_text("Terminar")

    other.get_by_label("Descripción").fill("Alta")
    expect(other.locator("#tally")).to_contain_text("aún no está guardado")
    press(other, "Guardar")
    expect(other.locator(".theirs")).to_have_text("Ojeras y paso rápido")
    expect(other.get_by_label("Descripción")).to_have_value("Alta")
    marta.refresh_from_db()
    assert (bool(marta.portrait), marta.description) == (True, "Ojeras y\npaso rápido")

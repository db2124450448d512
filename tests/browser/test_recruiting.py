"""From an advert to a first post in the game, on a phone, with no link sent by hand."""

import pytest
from playwright.sync_api import expect

from accounts.models import Site
from posts.actions.scenes import start_scene
from tests.accounts.factories import PASSWORD
from tests.browser.test_first_game import button, link
from tests.recruiting.asking import advertise
from tests.table import Table


@pytest.mark.slow
def test_a_visitor_goes_from_an_advert_to_a_first_post(page_of):
    table = Table("wod", {"Ana": {}})
    start_scene(table.viewer("GM"), "La taberna", "Todos esperan al barquero.")
    advertise(table, questions="¿A quién jugarías?")
    Site.objects.update_or_create(pk=1, defaults={"advert_signup": True})

    phone = page_of(width=360, has_touch=True, is_mobile=True)
    phone.goto("/")
    button(phone, "Atacar")
    expect(phone.locator("#try .roll")).to_contain_text("Vigilante")
    link(phone, "Ensayo")
    link(phone, "Pedir plaza")
    phone.fill("[name=username]", "Nadia")
    for name in ("password1", "password2"):
        phone.fill(f"[name={name}]", PASSWORD)
    button(phone, "Crear la cuenta")
    phone.get_by_label("¿A quién jugarías?").fill("A una **monja**.")
    phone.reload()
    expect(phone.get_by_label("¿A quién jugarías?")).to_have_value("A una **monja**.")
    button(phone, "Enviar la solicitud")
    phone.fill("#text", "Puedo escribir *a diario*.")
    expect(phone.locator(".preview em")).to_have_text("a diario")
    expect(phone.get_by_text("Borrador guardado")).to_be_visible()
    phone.reload()
    button(phone, "Enviar")
    expect(phone.locator("article em")).to_have_text("a diario")
    expect(phone.locator("#text")).to_have_value("")
    link(phone, "Crear un personaje")
    phone.get_by_label("Nombre").fill("Sor Inés")
    button(phone, "Empezar")
    phone.fill("[name=concept]", "Monja fugada")
    phone.locator("[name=go][value=finish]").click()
    button(phone, "Volver a tu solicitud")

    gm = page_of(table.user("GM"))
    gm.goto("/")
    link(gm, "Nadia pide una plaza")
    link(gm, "Aceptar")
    expect(gm.locator(".proposal")).to_contain_text("Monja fugada")
    gm.get_by_label("Sor Inés, en juego").check()
    button(gm, "Aceptar")
    expect(gm.get_by_role("status")).to_contain_text("Nadia")

    phone.locator(".bell").click()
    link(phone, "Tienes plaza en «Ensayo»")
    link(phone, "Leer la historia hasta ahora")
    expect(phone.locator(".timeline")).to_contain_text("Todos esperan al barquero.")
    link(phone, "Escribir en «La taberna»")
    phone.fill("#text", "—Ave María. [tirada Astucia + Compostura]")
    button(phone, "Publicar")
    expect(phone.locator("#posts article")).to_contain_text("Sor Inés")
    expect(phone.locator("#posts .roll")).to_have_count(1)

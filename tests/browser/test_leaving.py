import pytest
from playwright.sync_api import expect

from accounts import rates
from tests.table import Table


@pytest.mark.slow
def test_a_gm_deletes_her_campaign_and_her_account_and_back_shows_nothing(page_of):
    table = Table()
    table.post("GM", "[privado]El mayordomo.[/privado]")
    gm = table.user("GM")
    gm.set_password("una frase corta")
    gm.save()
    page = page_of(gm, width=360)
    page.goto(table.url("scene"))
    page.goto("/accounts/preferences/")
    page.get_by_role("link", name="Eliminar tu cuenta").click()
    page.get_by_role("link", name="Eliminar la partida").click()
    page.get_by_label("Escribe su nombre").fill("ensayo")
    page.get_by_label("Contraseña actual").fill("una frase corta")
    page.get_by_role("button", name="Eliminar la partida").click()
    expect(page.get_by_text("Se ha eliminado Ensayo")).to_be_visible()
    expect(page.get_by_role("button", name="Recuperar la partida")).to_be_visible()
    page.goto("/accounts/delete/")
    page.get_by_label("Contraseña actual").fill("una frase corta")
    page.get_by_role("button", name="Eliminar mi cuenta").click()
    expect(page.get_by_text("Tu cuenta se ha eliminado")).to_be_visible()

    page.evaluate("history.go(2 - history.length)")
    page.wait_for_url(f"**/login/?next={table.url('scene')}")
    assert "mayordomo" not in page.content()


def test_a_post_that_comes_too_fast_stays_in_the_composer(page_of, settings, console_errors, monkeypatch):
    table = Table()
    settings.RATE_LIMITS = {"posting": 0, "sending": 600}
    monkeypatch.setattr(rates, "_counts", {})
    page = page_of(table.user("Ana"), width=360)
    page.goto(table.url("scene"))
    page.fill("#text", "Con prisa.")
    expect(page.get_by_text("Borrador guardado")).to_be_visible()
    page.click("#publish")
    expect(page.get_by_text("Has enviado mucho")).to_be_visible()
    expect(page.locator("#text")).to_have_value("Con prisa.")
    assert not table.scene.posts.exists()
    assert all("429" in error for error in console_errors)
    console_errors.clear()

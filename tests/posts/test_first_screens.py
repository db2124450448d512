"""What a campaign does not use is out of sight: a plain one shows a new player no more than the first release did."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from tests.table import Table

UNUSED = (
    "Compendio",
    "Mapa",
    "Pistas",
    "Buscar mesa",
    "anuncio",
    "Solicitudes",
    "historia hasta ahora",
    "Poderes",
    "Objetos",
    "Estados",
    "Pantalla",
    "avisos",
    "Responder",
    "Manual",
)


def in_sight(response):
    """The words of a page before anything on it is opened."""
    page = BeautifulSoup(response.text, "html.parser")
    for folded in page.select("head, [hidden], dialog, details:not([open]) > :not(summary)"):
        folded.extract()
    for template in page.select("template"):
        template.replace_with(BeautifulSoup(template.decode_contents(), "html.parser"))
    return " ".join(page.get_text(" ").split())


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_a_plain_campaign_shows_a_new_player_nothing_that_it_does_not_use(db, system):
    table = Table(system)
    table.post("GM", "La niebla cubre el puerto.")
    client = table.client("Ana")
    addresses = [
        "/",
        reverse("posts:scenes", args=[table.campaign.key]),
        table.url("scene"),
        table["Ana"].get_absolute_url(),
    ]
    screens = [*map(client.get, addresses), client.get(table.url("tracker"), headers={"HX-Request": "true"})]
    for screen, expected in zip(screens, ("Ensayo", "El puerto", "Publicar", "Historial", "Matón"), strict=True):
        words = in_sight(screen)
        assert (expected in words, [word for word in UNUSED if word in words]) == (True, [])

"""The walks in the other files only prove something about books if they reach them and can read them."""

import pytest
from django.urls import reverse

from tests.leaks import plot
from tests.leaks.routes import addresses, client_of, fetch, without_chance


@pytest.mark.parametrize("format", ["html", "epub", "markdown"])
def test_a_book_is_walked_and_changes_only_for_those_in_on_a_secret(db, format):
    table = plot.open_table("wod")
    address = reverse(f"books:{format}", args=[table.campaign.key])
    assert address in addresses(table)

    def book(name):
        return without_chance(fetch(client_of(table.user(name)), address)[1])

    before = book("Luis")
    plot.plant_quiet_secrets(table)
    assert "Llueve sobre el puerto" in before
    assert book("Luis") == before
    assert "zqxpassage" in book("Ana")
    plot.plant_secrets_in_public(table)
    assert not plot.markers_in(book("Luis"))

"""An applicant reads no more than a visitor, and an advert shows nothing else of a private campaign."""

import pytest

from campaigns.models import Campaign
from recruiting.actions.adverts import save_advert
from recruiting.actions.deciding import decide
from recruiting.models import State
from tests.leaks import plot
from tests.leaks.routes import addresses, client_of, fetch, without_chance
from tests.recruiting.asking import applicant, propose


@pytest.mark.slow
def test_inside_a_campaign_applying_changes_nothing_that_one_reads(db):
    table = plot.open_table("wod")
    application, client = applicant(table.campaign.advert)
    inside = [address for address in addresses(table, every_key=False) if address.startswith("/c/")]

    def everything():
        return {address: without_chance(str(fetch(client, address))) for address in inside}

    as_applicant = everything()
    application.delete()
    assert everything() == as_applicant


def test_a_private_campaign_stays_invisible_to_its_applicant(db):
    table = plot.open_table("wod")
    description = "Solo para la mesa"
    Campaign.objects.update(public=False, description=description)
    application, client = applicant(table.campaign.advert)
    propose(application, client)
    decide(table.viewer("GM"), application, State.WAITLISTED)
    private = [
        table.campaign.key,
        description,
        "El puerto",
        "Llueve",
        "La ciudad",
        "Matón",
        table.user("Luis").username,
    ]

    def seen_by(client):
        # The manual's examples have a Matón of their own.
        asked = [address for address in addresses(table, every_key=False) if not address.startswith("/manual/")]
        answers = {address: fetch(client, address) for address in asked}
        assert {status for address, (status, _text) in answers.items() if address.startswith("/c/")} <= {302, 404, 405}
        return " ".join(text for address, (_status, text) in answers.items() if table.campaign.key not in address)

    read = seen_by(client) + seen_by(client_of(None))
    assert "Se busca" in read
    assert [word for word in private if word in read] == []

    save_advert(table.viewer("GM"), published=False)
    Campaign.objects.update(name="Otro nombre")
    assert "Otro nombre" not in seen_by(client)

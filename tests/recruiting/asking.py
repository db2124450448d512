"""Short ways to an advert and an application."""

from django.urls import reverse

from recruiting.actions.adverts import save_advert
from recruiting.actions.applications import apply
from tests.accounts.factories import UserFactory
from tests.characters.making import LEGAL
from tests.leaks.routes import client_of


def url(route, *args):
    return reverse(f"recruiting:{route}", args=[getattr(one, "key", one) for one in args])


def advertise(table, **fields):
    return save_advert(table.viewer("GM"), **{"text": "Se busca **gente**.", "seats": 2, "published": True} | fields)


def applicant(advert, text="Quiero jugar."):
    """A new application, and its author's client."""
    application = apply(UserFactory(), advert, [("", text)])
    return application, client_of(application.user)


def propose(application, client, name="Marta"):
    client.post(url("propose", application), {"name": name})
    for step, answers in LEGAL[application.advert.campaign.system].items():
        assert client.post(url("step", application, step), answers).status_code == 302


def accept(table, application, **fields):
    """As the GM would, from the page as it is now."""
    gm = table.client("GM")
    form = gm.get(url("accept", application)).context["form"]
    return gm.post(url("accept", application), form.initial | fields)

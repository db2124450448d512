"""Each limit stops a new account at its number, and lets the same account go on once it is older."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from campaigns.actions import start_campaign
from recruiting.models import Advert, Message, Picture, Report
from tests.campaigns.test_face import green_picture
from tests.jobs.worker import awaited
from tests.recruiting.asking import advertise, applicant, url


def applications(application, client):
    for _earlier in range(4):
        client.post(url("withdraw", application))
        client.post(url("apply", application.advert), {"text": "Otra vez"})
    client.post(url("withdraw", application))
    return "5 solicitudes", url("apply", application.advert), lambda: {"text": "Otra vez"}


def messages(application, client):
    Message.objects.bulk_create(Message(application=application, author=application.user) for _ in range(49))
    return "50 mensajes", url("application", application), lambda: {"text": "Hola"}


def pictures(application, client):
    Picture.objects.bulk_create(Picture(application=application, uploader=application.user) for _ in range(10))
    return "10 im", url("upload", application), lambda: {"picture": green_picture()}


def reports(application, client):
    Report.objects.bulk_create(Report(reporter=application.user, advert=application.advert) for _ in range(5))
    address = url("report_advert", application.advert)
    seen = client.get(address).context["evidence"].fingerprint
    return "5 denuncias", address, lambda: {"reason": "Mal.", "seen": seen}


def adverts(application, client):
    for published in (True, True, False):
        campaign = start_campaign(application.user, name="Otra", system="wod")
        Advert.objects.create(campaign=campaign, published=published)
    return "2 anuncios", url("manage", campaign), lambda: {"published": "yes"}


def campaigns(application, client):
    for _earlier in range(10):
        start_campaign(application.user, name="Otra", system="wod")
    return "10 partidas", reverse("campaigns:start"), lambda: {"name": "Una más", "system": "wod", "public": "False"}


def imports(application, client):
    said = campaigns(application, client)[0]
    return said, reverse("transfer:import"), lambda: {"archive": SimpleUploadedFile("a.zip", b"PK")}


@pytest.mark.parametrize("used_up", [applications, messages, pictures, reports, adverts, campaigns, imports])
def test_a_new_account_has_a_lower_limit(table, used_up):
    application, client = applicant(advertise(table))
    said, address, fields = used_up(application, client)

    def is_refused():
        response = awaited(client, client.post(address, fields()))
        return said in (client.get(response.url) if response.status_code == 302 else response).text

    assert is_refused()
    User.objects.update(date_joined=timezone.now() - timedelta(days=4))
    assert not is_refused()

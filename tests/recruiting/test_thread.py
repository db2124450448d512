"""The composer of an application: its drafts, dice and pictures."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.urls import reverse
from django.utils.html import strip_tags

from campaigns.ids import new_key
from candil.leaving import delete_account
from recruiting import writing
from recruiting.models import Draft, Picture
from tests.accounts.factories import UserFactory
from tests.campaigns.test_face import green_picture
from tests.jobs.worker import downloaded
from tests.leaks.routes import client_of
from tests.recruiting.asking import advertise, applicant, url
from tests.recruiting.test_moderation import report, settle

SCRIPT = {"Accept": "application/json"}


class Device:
    """What the composer's script does with the answers."""

    def __init__(self, application, user=None):
        self.client, self.address = client_of(user or application.user), url("application", application)
        self.take(self.client.get(self.address, headers=SCRIPT).json())

    def take(self, answer):
        if "draft" in answer:
            self.text = answer["draft"]["text"]
            self.fields = {"key": answer["key"], "follows": answer["revision"], "base": answer["base"]}
        return answer

    def send(self, text, **more):
        fields = self.fields | {"text": text, "revision": new_key()} | more
        return self.take(self.client.post(self.address, fields, headers=SCRIPT).json())

    def type(self, text):
        return self.send(text, preview="yes")


@pytest.fixture
def application(table):
    return applicant(advertise(table))[0]


def test_a_draft_follows_its_author_alone_and_no_device_overwrites_another(table, application):
    phone, laptop = Device(application), Device(application)
    phone.type("En el tren.")
    assert (Device(application).text, Device(application, table.user("GM")).text) == ("En el tren.", "")
    laptop.type("En casa.")
    phone.type("En el tren.")
    assert laptop.text == phone.text == "En el tren.\n\nEn casa."
    laptop.type("En casa, mejor.")
    phone.send(phone.text)
    assert Device(application).text == "En casa, mejor."
    laptop.send(laptop.text)
    assert (Draft.objects.count(), application.messages.count()) == (0, 3)


def test_a_refused_message_stays_as_a_draft(table, application):
    phone = Device(application)
    table.client("GM").post(url("decline", application))
    assert "cerrada" in phone.send("Una cosa más.")["parts"]["notice"]
    assert "Una cosa más." in phone.client.get(phone.address).text


def test_plain_dice_fall_once_when_the_message_is_sent(table, application):
    text, phone = "Fuerza: [tirada 4d6kh3] [ataque Matón] [tirada Astucia + Compostura]", Device(application)
    assert "Se tira al enviar" in phone.type(text)["parts"]["preview"]
    laptop = Device(application)
    assert phone.send(text) == laptop.send(text)
    [result] = application.messages.last().rolls.values()
    page = table.client("GM").get(phone.address).text
    assert (application.messages.count(), len(result["lines"][0]["dice"])) == (2, 4)
    assert (page.count('class="roll-title"'), f"total {result['lines'][0]['total']}" in strip_tags(page)) == (1, True)
    assert "[ataque Matón] [tirada Astucia + Compostura]" in page


def test_a_thread_that_is_full_of_rolls_still_takes_words(application, monkeypatch):
    monkeypatch.setattr("recruiting.limits.ROLLS_A_THREAD", 1)
    phone = Device(application)
    assert ["go" in phone.send(text) for text in ("[tirada 1d6]", "[tirada 1d8]", "Vale.")] == [True, False, True]


@pytest.mark.parametrize(
    "text",
    [
        "[tirada 2d6, oculta]",
        "[tirada oculta 2d6]",
        "[roll 2d6, blind]",
        "[privado][tirada 2d6][/privado]",
        "[tirada 9999d6]",
        "[tirada 1d6, como Ana]",
        "[tirada 1d6] " * 13,
    ],
)
def test_a_roll_that_cannot_be_made_in_the_open_is_refused(text):
    with pytest.raises(ValidationError):
        writing.plan(text)


def test_a_picture_is_seen_once_it_is_sent_and_goes_with_its_message_or_account(
    table, application, django_capture_on_commit_callbacks
):
    phone, gm = Device(application), Device(application, table.user("GM"))
    readers = [phone.client, gm.client, table.client("Ana"), client_of(None)]
    shown, unsent = (
        phone.client.post(url("upload", application), {"picture": green_picture()}).json()["address"] for _ in range(2)
    )
    assert table.client("Ana").post(url("upload", application), {"picture": green_picture()}).status_code == 404
    gm.send(f"![]({unsent})")
    phone.send(f"![]({shown}) [tirada 1d6]")
    assert f'<img src="{shown}"' in gm.client.get(gm.address).text
    assert [one.get(shown).status_code for one in readers] == [200, 200, 404, 302]
    assert [one.get(unsent).status_code for one in readers] == [200, 404, 404, 302]
    with ZipFile(BytesIO(downloaded(phone.client, reverse("transfer:own_data")).getvalue())) as bundle:
        assert sum(name.startswith("applications/") for name in bundle.namelist()) == 2

    files, owner = [picture.file.name for picture in Picture.objects.all()], UserFactory(is_superuser=True)
    found = report(gm.client, url("report_message", application, application.messages.last()))
    assert (len(found.pictures), client_of(owner).get(shown).status_code) == (1, 404)
    with django_capture_on_commit_callbacks(execute=True):
        settle(owner, found, "take_down")
        assert (phone.client.get(shown).status_code, "1d6" in gm.client.get(gm.address).text) == (404, True)
        delete_account(application.user)
    assert not any(map(default_storage.exists, files))

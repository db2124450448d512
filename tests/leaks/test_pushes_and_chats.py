"""Pushes and the group's chat are two more routes out, and their addresses two more secrets."""

import json

import pytest
from django.utils import timezone

from notices.push.models import Device
from tests.leaks import plot
from tests.leaks.routes import addresses, fetch
from tests.notices.services import SECRET, Phone, connect, send


@pytest.mark.parametrize(
    ("system", "chat"), [("wod", "discord"), pytest.param("hitos", "telegram", marks=pytest.mark.slow)]
)
def test_no_push_or_announcement_gives_a_secret_away(db, service, system, chat):
    table = plot.open_table(system)
    phones = {name: Phone(service).subscribe(table.client(name)) for name in ("Luis", "Ana")}
    send()
    connect(table, service, chat, excerpts="on")
    post, hours = table.post, iter(range(1, 1000))

    def post_and_tell(*args, **kwargs):
        """Each post is told by itself, so that none hides by being collapsed with a later one."""
        published = post(*args, **kwargs)
        send(hours=next(hours))
        return published

    table.post = post_and_tell
    phones["Luis"].take()
    plot.plant_quiet_secrets(table)
    send(hours=next(hours))
    assert (service.texts(), phones["Luis"].take()) == ([], [])

    plot.plant_secrets_in_public(table)
    # These two were public until their author thought better of it.
    assert plot.markers_in("\n".join(service.texts())) == {"zqxearlierversion", "zqxdeleted"}
    pushed = {
        name: json.dumps([push | {"headers": str(push["headers"])} for push in phone.take()])
        for name, phone in phones.items()
    }
    assert ("El puerto" in pushed["Luis"], plot.markers_in(pushed["Luis"])) == (True, set())
    # Even her own secrets stay off the lock screen, but for the titles of what she is given.
    assert plot.markers_in(pushed["Ana"]) == {"zqxpagetitle", "zqxcluetitle"}
    assert Device.objects.filter(problem="", sent_at__gt=timezone.now()).count() == 2


def test_opening_every_secret_opens_none_to_the_chat(db, service):
    table = plot.open_table("wod")
    type(table.campaign).objects.update(secrets_open=True)
    connect(table, service, "slack", excerpts="on")
    table.post("GM", "zqxaddressed", to=["Ana"])
    table.post("GM", "Amanece. [privado=Ana]zqxpassage[/privado]")
    send()
    [text] = service.texts()
    assert ("Amanece" in text, plot.markers_in(text)) == (True, set())


@pytest.mark.slow
def test_no_page_archive_or_download_holds_a_chats_address_or_a_devices(db, service):
    table = plot.open_table("wod")
    connect(table, service)
    phone = Phone(service).subscribe(table.client("GM"))
    text = "\n".join(fetch(phone.client, address)[1] for address in addresses(table, every_key=False))
    # The walk did get the chat's page, the archive and the account's own data.
    assert [part for part in ("El chat funciona", '"system"', '"devices"') if part not in text] == []
    assert [secret for secret in (SECRET, *phone.fields.values()) if secret in text] == []

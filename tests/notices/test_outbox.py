import json
import socket
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat, load_pem_private_key
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from PIL import Image

from candil import environment
from notices.chats.models import Chat
from notices.outbox import hosts, sending
from notices.push.delivery import PushLoop
from notices.push.models import Device
from tests import site
from tests.notices.services import HANG, PATHS, Phone, connect, send
from tests.table import Table


@pytest.fixture
def no_network(monkeypatch):
    """From here on, looking a name up or connecting fails the test, before anything leaves the process."""

    def forbid():
        for owner, name in ((socket, "getaddrinfo"), (socket, "gethostbyname"), (socket.socket, "connect")):
            monkeypatch.setattr(owner, name, lambda *args, **kwargs: pytest.fail("A connection was tried."))

    return forbid


@pytest.mark.parametrize(
    ("address", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://FCM.googleapis.com:443/wp/a", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=a%2bb%3d", True),
        ("https://push.example.org:8443/a", True),
        ("https://push.example.org/a", False),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\@fcm.googleapis.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com/a\r\nHost: b", False),
        ("https://fcm.googleapiſ.com/a", False),
        ("https://discord.com/api/webhooks/1/a", False),
        ("https://fcm.googleapis.com/" + "a" * 2000, False),
    ],
    ids=lambda value: str(value)[:50],
)
def test_which_addresses_are_a_push_services(settings, no_network, address, allowed):
    no_network()
    settings.DELIVERY_HOSTS = ["push.example.org:8443"]
    assert bool(hosts.entry_for(address, hosts.PUSH)) == allowed


def test_a_host_that_is_not_listed_is_refused_when_saved_and_when_sending(table, service, settings, no_network):
    phone = Phone(service).subscribe(table.client("Ana"))
    connect(table, service)
    settings.DELIVERY_HOSTS = []
    no_network()
    table.post("GM", "Llueve.")
    send()
    assert (Device.objects.get().problem, Chat.objects.get().problem) == ("not_allowed", "not_allowed")
    assert service.host in table.client("Luis").post(reverse("push:subscription"), phone.fields).json()["error"]
    page = table.client("GM").post(
        reverse("chats:page", args=[table.campaign.key]), {"address": service.url + PATHS["slack"]}
    )
    assert (f"no a {service.host}" in page.text, Chat.objects.get().service) == (True, "discord")
    assert service.received == []


@pytest.mark.parametrize("status", [302, 307])
def test_no_redirect_is_followed_even_to_a_listed_host(new_service, status):
    first, second = new_service(), new_service()
    first.answers = [(status, {"Location": f"{second.url}/"}, "")]
    assert sending.post(hosts.PUSH, f"{first.url}/", b"a", {}, timezone.now()).problem == "moved"
    assert (len(first.received), second.received) == (1, [])


def test_a_certificate_that_is_not_trusted_gets_nothing(service, monkeypatch):
    monkeypatch.delenv("REQUESTS_CA_BUNDLE")
    assert sending.post(hosts.PUSH, f"{service.url}/", b"a", {}, timezone.now()).problem == "no_answer"
    assert service.received == []


def test_a_service_that_hangs_delays_no_other_and_a_second_worker_repeats_nothing(transactional_db, new_service):
    table, slow, quick = Table(), new_service(), new_service()
    slow.answers = [HANG]
    Phone(slow).subscribe(table.client("Ana"))
    phone = Phone(quick).subscribe(table.client("Luis"))
    loop, second = PushLoop(threading.Event()), PushLoop(threading.Event())
    for _ in range(2):
        Device.objects.update(testing=True)
        loop.round(timezone.now())
        assert slow.called.wait(20)
        loop.lanes[quick.host].join(20)
        assert (len(phone.take()), loop.lanes[slow.host].is_alive()) == (1, True)
    second.deliver(Device.objects.first().pk, timezone.now())
    slow.released.set()
    loop.lanes[slow.host].join(20)
    assert (len(slow.received), Device.objects.first().problem, loop.failing) == (1, "no_answer", set())


def test_the_owners_hosts_as_they_are_typed(monkeypatch):
    monkeypatch.setenv("HOSTS", "Push.Example.org:8443, https://chat.example.org:443/ *.example.net,")
    assert environment.delivery_hosts("HOSTS") == ["push.example.org:8443", "chat.example.org", ".example.net"]
    monkeypatch.setenv("HOSTS", "http://chat.example.org")
    with pytest.raises(ImproperlyConfigured, match="HOSTS must be host names"):
        environment.delivery_hosts("HOSTS")


@pytest.mark.slow
def test_a_real_site_makes_its_key_and_still_pushes_with_it_after_a_restore(empty_site, service, tmp_path):
    def sql(data, *statement):
        with closing(sqlite3.connect(data / "candil.sqlite3", timeout=30, isolation_level=None)) as database:
            return database.execute(*statement).fetchall()

    def candil(data, *arguments):
        subprocess.run([*site.CANDIL, *arguments], env=site.environment(data), check=True, capture_output=True)

    phone, restored, backup = Phone(service), tmp_path / "restored", tmp_path / "backup.zip"
    candil(empty_site, "prepare")
    [(pem,)] = sql(empty_site, "SELECT pem FROM push_signingkey")
    point = (
        load_pem_private_key(pem.encode(), None)
        .public_key()
        .public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )
    phone.site_key = urlsafe_base64_encode(point)
    subscribe = (
        "from notices.push.models import Device; from accounts.models import User;"
        f"Device.objects.create(user=User.objects.create(username='ana'), language='en', testing=True,"
        f" **{phone.fields})"
    )
    subprocess.run(
        [sys.executable, "manage.py", "shell", "-c", subscribe], env=site.environment(empty_site), check=True
    )
    candil(empty_site, "backup", str(backup))
    candil(restored, "restore", str(backup))
    with site.running("serve", restored, CANDIL_DELIVERY_HOSTS=service.host) as running:
        assert service.called.wait(60)
        visitor = site.visitor()
        for icon in json.load(visitor.open(f"{running.url}/manifest.webmanifest"))["icons"]:
            assert "{}x{}".format(*Image.open(visitor.open(running.url + icon["src"])).size) == icon["sizes"]
    assert (phone.bodies(), running.process.returncode) == (["Notices reach this device."], 0)

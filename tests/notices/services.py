"""Push and chat services of our own, on loopback. They check what they get as the real ones say that they do."""

import hmac
import json
import re
import secrets
import ssl
import threading
from dataclasses import dataclass
from datetime import timedelta
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode

from notices.chats.delivery import ChatLoop
from notices.loops import NoticesLoop
from notices.push.delivery import PushLoop

SECRET = "S3cretS3cretS3cretS3cretS3cret"
PATHS = {"discord": f"/api/webhooks/123/{SECRET}", "slack": f"/services/T1/B2/{SECRET}", "telegram": f"/bot12:{SECRET}"}
HANG = "hang"


@dataclass
class Received:
    path: str
    headers: Message
    body: bytes


class Service(ThreadingHTTPServer):
    """It accepts everything, after giving the `answers`: each is `(status, headers, body)` or `HANG`."""

    def __init__(self, context):
        super().__init__(("127.0.0.1", 0), Handler)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"https://{self.host}"
        self.received, self.answers = [], []
        self.called, self.released = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def take(self, path=""):
        """What has come to that path since the last time."""
        taken = [one for one in self.received if one.path.startswith(path)]
        self.received = [one for one in self.received if one not in taken]
        return taken

    def texts(self):
        messages = [json.loads(one.body) for name in PATHS.values() for one in self.take(name)]
        return [message.get("content") or message["text"] for message in messages]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        server.received.append(Received(self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        server.called.set()
        answer = server.answers.pop(0) if server.answers else (201, {}, "")
        if answer == HANG:
            server.released.wait(60)
            return
        status, headers, body = answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def new_service(settings, monkeypatch, tmp_path):
    """Each is listed as a site's owner would list it, and is signed by an authority that only this test trusts."""
    authority, context, started = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "authority.pem"))
    monkeypatch.setenv("no_proxy", "*")

    def start():
        started.append(Service(context))
        settings.DELIVERY_HOSTS = [one.host for one in started]
        return started[-1]

    yield start
    for one in started:
        one.released.set()
        one.shutdown()
        one.server_close()


@pytest.fixture
def service(new_service):
    return new_service()


def _hkdf(salt, secret, info, length):
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")[:length]


class Phone:
    """A browser's side of a subscription, written from the RFCs and not with the library that Candil sends with."""

    def __init__(self, service):
        self.service, self.path = service, f"/push/{secrets.token_hex(16)}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.fields = {"endpoint": service.url + self.path, "p256dh": encode(self.point), "auth": encode(self.auth)}

    def subscribe(self, client, **headers):
        self.client, address = client, reverse("push:subscription")
        self.site_key = client.get(address).json()["key"]
        assert client.post(address, self.fields, headers=headers).json() == {"on": True}
        return self

    def take(self):
        """The pushes that have come since the last time, each with its headers and the claims of its token."""
        return [
            self._decrypt(one.body) | {"headers": one.headers, "claims": self._verify(one.headers)}
            for one in self.service.take(self.path)
        ]

    def bodies(self):
        return [push["body"] for push in self.take()]

    def _verify(self, headers):
        assert headers["Content-Encoding"] == "aes128gcm"
        assert headers["TTL"].isdecimal()
        assert headers["Urgency"] in ("very-low", "low", "normal", "high")
        assert re.fullmatch(r"[\w-]{1,32}", headers.get("Topic", "none"), re.ASCII)
        signed, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+), ?k=(.+)", headers["Authorization"]).groups()
        assert key == self.site_key
        halves = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        site = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(key))
        site.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
        header, claims = (json.loads(decode(part)) for part in signed.split("."))
        assert (header["alg"], claims["aud"]) == ("ES256", self.service.url)
        return claims

    def _decrypt(self, body):
        # The RFC allows 4,096, and Firefox on Android less.
        assert len(body) <= 2800
        salt, record_size, sender, record = body[:16], int.from_bytes(body[16:20]), body[21:86], body[86:]
        assert (body[20], len(record) < record_size) == (65, True)
        shared = self.key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender))
        secret = _hkdf(self.auth, shared, b"WebPush: info\0" + self.point + sender, 32)
        key = _hkdf(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        plain = AESGCM(key).decrypt(_hkdf(salt, secret, b"Content-Encoding: nonce\0", 12), record, None).rstrip(b"\0")
        assert plain.endswith(b"\2")
        return json.loads(plain[:-1])


def connect(table, service, name="discord", **chosen):
    """Set the campaign's chat up through its page, and let the test message go."""
    fields = {"address": service.url + PATHS[name], "room": "-100777", "posts": "on", "moves": "on", "deadlines": "on"}
    response = table.client("GM").post(reverse("chats:page", args=[table.campaign.key]), fields | chosen)
    assert response.status_code == 302, response.context["form"].errors
    send(seconds=0)
    return service.texts()


def send(**later):
    """The worker's rounds, in this thread, by default once the grace is over."""
    later = later or {"seconds": 40}
    now = timezone.now()
    for moment in (now, now + timedelta(**later)):
        NoticesLoop(threading.Event()).round(moment)
    send_at(moment)


def send_at(now):
    for loop in (PushLoop(threading.Event()), ChatLoop(threading.Event())):
        for _lane, pk in loop.due(now):
            loop.deliver(pk, now)

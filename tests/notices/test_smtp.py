"""Against a real mail server on loopback."""

import socket
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.urls import reverse
from django.utils import timezone

from accounts import history
from candil import environment
from notices import access
from notices.models import Notice
from tests.accounts.factories import UserFactory
from tests.notices.office import SITE, deliver, work


class Server:
    """Down until it is started. Its port stays ours meanwhile, bound and refusing connections."""

    def __init__(self):
        self.holder = socket.socket()
        self.holder.bind(("127.0.0.1", 0))
        self.port = self.holder.getsockname()[1]
        self.controller = None
        self.received, self.tried, self.replies = [], [], {}

    def start(self):
        self.holder.close()
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=60)
        self.controller.start()

    async def handle_MAIL(self, server, session, envelope, address, options):
        if "MAIL" not in self.replies:
            envelope.mail_from = address
        return self.replies.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tried.append(address)
        if address in self.replies:
            return self.replies[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.replies:
            return self.replies["DATA"]
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def server(mailing, settings):
    server = Server()
    settings.EMAIL_URL = f"smtp://127.0.0.1:{server.port}"
    for name, value in environment.mail(settings.EMAIL_URL).items():
        setattr(settings, name, value)
    yield server
    server.holder.close()
    if server.controller:
        server.controller.stop()


def test_mail_waits_for_a_server_that_is_down_and_then_goes_once(mailing, server):
    ana = mailing.user("Ana")
    mailing.post("GM", "¿Quién llamó, @Ana? " + "ñ" * 1500, to=["Ana"])
    work()
    failures = []
    for minutes in (1, 1.5, 2.5, 4, 5):
        work(minutes=minutes)
        failures.append(access.mailbox(ana).failures)
    assert failures == [1, 1, 2, 2, 3]
    server.start()
    work(minutes=10)
    work(minutes=60)
    [message] = server.received
    assert message["To"] == ana.email
    assert message["Subject"].strip() == "[Ensayo] Narrador te menciona en «El puerto»"
    assert message["List-Unsubscribe"].strip().startswith(f"<{SITE}/notices/stop/")
    for kind in ("plain", "html"):
        assert "¿Quién llamó, @Ana?" in message.get_body((kind,)).get_content()
    assert access.mailbox(ana).failures == 0


def test_a_passing_refusal_is_retried_and_a_permanent_one_is_not(mailing, server):
    ana, luis = mailing.user("Ana").email, mailing.user("Luis").email
    server.replies = {ana: "550 No such user", luis: "451 Try later"}
    server.start()
    mailing.post("GM", "Llueve.")
    deliver()
    server.replies = {}
    work(hours=1)
    assert server.tried == [ana, luis, luis]
    assert [message["To"] for message in server.received] == [luis]


def test_an_address_that_is_always_refused_is_left_alone(mailing, server):
    ana = mailing.user("Ana")
    server.replies = {ana.email: "550 No such user"}
    server.start()
    for hours in range(5):
        mailing.post("GM", "@Ana", to=["Ana"])
        deliver(hours=hours)
    assert server.tried == [ana.email] * 3
    assert [event.kind for event in history.unseen(ana)] == ["mail_refused"]


@pytest.mark.parametrize(
    ("step", "reply", "fault"),
    [
        ("RCPT", "550 5.1.1 <sender@example.org>: Recipient address rejected", "address"),
        ("RCPT", "550 Requested action not taken: mailbox unavailable", "address"),
        ("DATA", "550 5.2.1 This account is disabled", "address"),
        ("RCPT", "552 5.2.2 Mailbox full", "nobody"),
        ("RCPT", "550 5.1.0 <candil@localhost>: Sender address rejected: User unknown", "site"),
        ("RCPT", "554 5.7.1 Relay access denied", "site"),
        ("RCPT", "550 Relaying not allowed", "site"),
        ("DATA", "550 5.4.5 Daily sending quota exceeded", "site"),
        ("DATA", "554 Message rejected: the address is not verified", "site"),
        ("MAIL", "550 5.1.1 No such user", "site"),
    ],
)
def test_only_a_reply_about_the_mailbox_counts_against_it(mailing, server, step, reply, fault):
    ana, owner = mailing.user("Ana"), UserFactory(is_superuser=True)
    server.replies = {ana.email if step == "RCPT" else step: reply}
    server.start()
    mailing.post("GM", "@Ana", to=["Ana"])
    deliver()
    work(minutes=10)
    assert access.mailbox(ana).refusals == (fault == "address")
    assert [event.kind for event in history.unseen(owner)] == ["mail_failing"] * (fault == "site")
    server.replies = {}
    work(hours=2)
    assert len(server.received) == (fault != "address")


def test_the_owners_page_says_why_mail_fails_until_it_goes(mailing, server, client, settings):
    client.force_login(UserFactory(is_superuser=True))
    ana, sender = mailing.user("Ana"), settings.DEFAULT_FROM_EMAIL
    server.replies = {ana.email: f"554 5.7.1 <{ana.email}>: <b>Relay</b> access denied"}
    server.start()
    mailing.post("GM", "@Ana", to=["Ana"])
    deliver()
    page = client.get(reverse("accounts:site")).text
    assert "&lt;b&gt;Relay&lt;/b&gt; access denied" in page
    assert ana.email not in page
    server.replies, settings.DEFAULT_FROM_EMAIL = {}, "Candil <a@b@c>"
    for hours in (1, 2, 3):
        work(hours=hours)
    assert "a@b@c" in client.get(reverse("accounts:site")).text
    settings.DEFAULT_FROM_EMAIL = sender
    work(hours=4)
    assert [message["To"] for message in server.received] == [ana.email]
    assert "no está saliendo" not in client.get(reverse("accounts:site")).text


def test_stale_mail_is_given_up(mailing, server):
    mailing.post("GM", "Llueve.")
    deliver()
    server.start()
    assert Notice.objects.filter(mail_due__lt=timezone.now() + timedelta(hours=1)).exists()
    work(days=4)
    assert server.tried == []
    assert not Notice.objects.exclude(mail_due=None).exists()

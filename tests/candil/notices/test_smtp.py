"""Against a real mail server on loopback."""

import socket
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from candil import environment
from candil.notices import access
from candil.notices.models import Notice
from tests.candil.notices.office import SITE, deliver, work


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

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tried.append(address)
        if address in self.replies:
            return self.replies[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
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


def test_stale_mail_is_given_up(mailing, server):
    mailing.post("GM", "Llueve.")
    deliver()
    server.start()
    assert Notice.objects.filter(mail_due__lt=timezone.now() + timedelta(hours=1)).exists()
    work(days=4)
    assert server.tried == []
    assert not Notice.objects.exclude(mail_due=None).exists()

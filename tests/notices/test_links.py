"""The links in a mail expire, and never reach the log."""

import logging
import time
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.core import signing
from django.utils import timezone

from accounts.models import Site
from candil.logs import WithoutTokens
from notices.mail import links
from notices.models import Address
from tests.accounts.factories import UserFactory

LIFETIMES = [(links.CONFIRM, 7), (links.UNSUBSCRIBE, 90)]


@pytest.fixture
def ana(db):
    return UserFactory(email="ana@example.org")


@pytest.mark.parametrize(("route", "days"), LIFETIMES)
def test_a_link_expires(ana, client, monkeypatch, route, days):
    def mailed(days_ago):
        then = time.time() - days_ago * 86400
        with monkeypatch.context() as clock:
            clock.setattr(time, "time", lambda: then)
            return links.signed(route, ana)

    client.force_login(ana)
    assert client.get(mailed(days - 1)).status_code == 200
    expired = client.post(mailed(days + 1))
    assert (expired.status_code, "caducado" in expired.text) == (404, True)


@pytest.mark.parametrize(("route", "days"), LIFETIMES)
def test_an_undated_link_counts_from_the_upgrade(ana, route, days):
    digest = Address.digest_of(ana.email)
    token = signing.Signer(salt=route, sep=".").sign(f"{ana.pk}.{digest}")
    assert links.read(route, token) is None
    Site.objects.create(links_dated_since=timezone.now() - timedelta(days=days - 1))
    assert links.read(route, token) == (ana, digest)
    Site.objects.update(links_dated_since=timezone.now() - timedelta(days=days + 1))
    assert links.read(route, token) is None


@pytest.mark.parametrize("route", [links.CONFIRM, links.UNSUBSCRIBE])
def test_the_log_keeps_no_part_of_a_token(ana, route):
    path = links.signed(route, ana)
    secrets = [part[:12] for part in path.split("/")[-2].split(".") if len(part) > 12]
    assert len(secrets) == 2
    for shown in (path, path[:35], f"/accounts/login/?next={quote(path, safe='')}", path.replace("notices/", "n/x")):
        record = logging.makeLogRecord({"msg": "Not Found: %s", "args": (shown,)})
        record.exc_info = (ValueError, ValueError(path), None)
        logged = WithoutTokens().format(record)
        assert logged.count("[hidden]") == 2
        assert not [secret for secret in secrets if secret in logged]

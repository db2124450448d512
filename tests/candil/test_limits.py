"""Limits on rates and sizes, error pages, caching and the log."""

import logging

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.urls import NoReverseMatch, reverse

from accounts import rates
from accounts.actions import owner_link, reset_path
from accounts.models import Tally
from campaigns import actions
from campaigns.ids import new_key
from candil import middleware
from candil import settings as real

TEXT = "Lo que <b>tanto</b> me costó."
HANDED_BACK = "Lo que &lt;b&gt;tanto&lt;/b&gt; me costó.</textarea>"


@pytest.fixture
def clock(settings, monkeypatch):
    """The real limits, in a minute that lasts until the test moves it."""
    settings.RATE_LIMITS, seconds = dict(real.RATE_LIMITS), [15]
    monkeypatch.setattr(rates, "now", lambda: seconds[0])
    monkeypatch.setattr(rates, "_counts", {})
    return seconds


def send(table, client, headers=None, **fields):
    return client.post(table.url("reply"), {"text": TEXT, "voice": "self", "key": new_key()} | fields, headers=headers)


def test_too_many_posts_are_refused_with_their_text_until_the_next_minute(table, clock, settings):
    settings.RATE_LIMITS["posting"] = 2
    ana = table.client("Ana")
    assert [send(table, ana).status_code for _ in range(2)] == [302, 302]
    refused = send(table, ana)
    assert (refused.status_code, refused["Retry-After"]) == (429, "45")
    assert "hasta 2 por minuto" in refused.text
    assert HANDED_BACK in refused.text
    assert send(table, ana, {"Accept": "application/json"}).json() == {"error": "Demasiados intentos"}
    assert table.scene.posts.count() == 2
    assert send(table, ana, preview="yes").status_code == 200
    assert send(table, table.client("Luis")).status_code == 302
    clock[0] += 45
    assert send(table, ana).status_code == 302


def test_previews_have_a_limit_and_reading_has_none(table, clock, settings):
    settings.RATE_LIMITS["sending"] = 1
    ana = table.client("Ana")
    assert [send(table, ana, preview="yes").status_code for _ in range(2)] == [200, 429]
    assert ana.get(table.url("scene")).status_code == 200
    assert ana.post(table.url("mark")).status_code != 429


def test_processes_share_a_limit(db, clock, monkeypatch):
    processes, allowed = [{}, {}, {}], 0
    for at in range(300):
        monkeypatch.setattr(rates, "_counts", processes[at % 3])
        allowed += rates.allow("posting", "account 1")
    assert 60 <= allowed <= 60 + 2 * rates.SHARE_EVERY
    clock[0] += 60
    assert all(rates.allow("posting", "account 2") for _ in range(10))
    assert [tally.key for tally in Tally.objects.all()] == ["posting by account 2"]


def test_a_human_pace_and_a_refusal_cost_no_query(db, clock):
    with CaptureQueriesContext(connection) as calm:
        assert all(rates.allow("posting", "account 1") for _ in range(9))
    assert sum(rates.allow("posting", "account 1") for _ in range(60)) == 51
    with CaptureQueriesContext(connection) as refusing:
        assert not rates.allow("posting", "account 1")
    assert (len(calm), len(refusing)) == (0, 0)


@pytest.mark.parametrize("name", sorted(middleware.POSTING | middleware.UNCOUNTED | middleware.DOWNLOADS))
def test_the_limits_name_routes_that_exist(name):
    with pytest.raises(NoReverseMatch, match=r"pattern\(s\) tried"):
        reverse(name, args=["x"] * 9)


def test_a_large_upload_is_refused_before_it_is_read(table, settings):
    def claim(name, length):
        return table.client(name).post(table.url("upload"), CONTENT_LENGTH=str(length))

    assert "256,0\xa0MB" in claim("Ana", settings.LARGEST_REQUEST + 1).text
    assert claim("anonymous", 3_000_000).status_code == 413


def test_a_failure_hands_the_text_back(table, monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError("the connection is lost")

    for action in ("publish", "save_as_draft"):
        monkeypatch.setattr(f"posts.views.composing.{action}", fail)
    failed = send(table, table.client("Ana", raise_request_exception=False), password="x" * 100)
    assert failed.status_code == 500
    assert HANDED_BACK in failed.text
    assert "xxx" not in failed.text
    assert "connection" not in failed.text


@pytest.mark.parametrize("name", ["Ana", "outsider", "anonymous"])
def test_no_page_may_be_stored(table, name):
    for address in (table.url("scene"), table.campaign.get_absolute_url(), table["Ana"].get_absolute_url(), "/nada/"):
        assert {"private", "no-store"} <= set(table.client(name).get(address)["Cache-Control"].split(", "))


def test_the_log_names_the_page_that_failed_but_not_its_token(table):
    (console,) = (handler for handler in logging.root.handlers if handler.name == "console")

    def logged(path):
        return console.format(logging.makeLogRecord({"msg": "Not Found: %s", "args": (path,)})).split(": ")[-1]

    assert logged(table.url("scene")) == table.url("scene")
    assert logged(actions.invite(table.viewer("GM"), "player").get_absolute_url()) == "/join/[hidden]/"
    assert logged(owner_link().get_absolute_url()) == "/accounts/welcome/[hidden]/"
    assert logged(reset_path(table.user("Ana"))) == "/accounts/password/reset/key/[hidden]/"

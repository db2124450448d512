import os
import re
import signal
import socket
import subprocess
import time
from unittest.mock import Mock
from urllib.error import HTTPError

import pytest

from candil.cli import COMMANDS, MODULES, main, startup
from tests.site import CANDIL, check_styles_and_spanish, running, visitor


@pytest.mark.slow
def test_a_site_starts_from_nothing_and_keeps_its_key_and_link(tmp_path):
    with running("serve", tmp_path / "data") as first:
        check_styles_and_spanish(first)
        assert visitor().open(first.url + "/health").read() == b"ok\n"
        with pytest.raises(HTTPError, match="404"):
            visitor().open(first.url + "/demo/gm/")
        key = (first.data / "secret-key").read_text()
    with running("serve", tmp_path / "data") as second:
        assert (second.data / "secret-key").read_text() == key
        assert second.owner_link.removeprefix(second.url) == first.owner_link.removeprefix(first.url)


def book_from(site, client):
    """It is made by the site's worker, in another process."""
    campaign = re.search(r"/c/\w+/", client.open(site.url).read().decode())[0]
    page, deadline = client.open(f"{site.url}{campaign}book.md"), time.monotonic() + 120
    while b"<progress" in page.read() and time.monotonic() < deadline:
        time.sleep(0.5)
        page = client.open(page.url)
    return client.open(f"{page.url}file/").read()


@pytest.mark.slow
def test_the_demo_lets_anyone_in_and_leaves_nothing_behind(tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    with running("demo", tmp_path / "data", TMPDIR=str(temporary), DATABASE_URL="not a database") as demo:
        client = visitor()
        assert "Lucía" in client.open(demo.url + "/demo/player/").read().decode()
        assert "Marta" in client.open(demo.url + "/demo/gm/").read().decode()
        with pytest.raises(HTTPError, match="404"):
            client.open(demo.url + "/accounts/site/")
        assert b'<a id="cast">' in book_from(demo, client)
    assert list(tmp_path.rglob("*")) == [temporary]


def test_a_port_in_use_is_named(monkeypatch):
    monkeypatch.setattr("candil.cli.startup.exit_on_sigterm", lambda: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with pytest.raises(SystemExit, match=f"port {port}"):
            main(["serve", "--port", port])


def test_a_stop_that_python_drops_while_starting_still_stops_the_server(monkeypatch):
    class Finalised:
        def __del__(self):
            signal.raise_signal(signal.SIGTERM)

    dropped, server, before = [], Mock(), signal.getsignal(signal.SIGTERM)
    monkeypatch.setattr("sys.unraisablehook", lambda raised: dropped.append(raised.exc_type))
    monkeypatch.setattr(startup, "_signals", [])
    monkeypatch.setattr(startup, "connection", Mock())
    monkeypatch.setattr("waitress.create_server", lambda *args, **options: server)
    try:
        startup.exit_on_sigterm()
        Finalised()
    finally:
        signal.signal(signal.SIGTERM, before)
    startup.serve_on(Mock())
    assert (dropped, server.run.called) == ([SystemExit], False)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--help"], [*MODULES, *COMMANDS]),
        pytest.param(["import", "-h"], ["usage: candil import", "--gm"], marks=pytest.mark.slow),
    ],
)
def test_help_needs_no_sound_settings_and_creates_nothing(tmp_path, arguments, words):
    broken = {"CANDIL_DATA": str(tmp_path / "site"), "DATABASE_URL": "none", "CANDIL_TIME_ZONE": "nowhere"}
    done = subprocess.run([*CANDIL, *arguments], env=os.environ | broken, capture_output=True, text=True, check=True)
    assert [word for word in words if word not in done.stdout] == []
    assert list(tmp_path.iterdir()) == []

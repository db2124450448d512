"""What each release stored opens whole. A release's folder is made once, by `make.sh`, and never edited."""

import json
import os
import re
import subprocess
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.db import connection

from campaigns import actions
from candil.auditing import audit
from tests.accounts.factories import UserFactory
from tests.faults import servers
from tests.leaks.routes import client_of
from tests.posts.composing import ComposerForm
from tests.site import running
from tests.transfer.archive.saga import gm_of, imported
from tests.upgrade.snapshots import DRAFT, PASSWORD, migration_digests, reading

RELEASES = [path.parent for path in sorted(Path(__file__).parent.glob("*/migrations.json"))]
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def psql(url, *arguments):
    subprocess.run(["psql", "-qX", "-v", "ON_ERROR_STOP=1", url, *arguments], check=True, stdout=subprocess.DEVNULL)


@pytest.fixture
def database_url():
    """An empty database of the kind that the suite is running on."""
    if connection.vendor == "sqlite":
        yield ""
        return
    server, name = os.environ["DATABASE_URL"], f"upgrade_{os.getpid()}"
    psql(server, "-c", f"CREATE DATABASE {name}")
    yield urlsplit(server)._replace(path=name).geturl()
    psql(server, "-c", f"DROP DATABASE {name} WITH (FORCE)")


def as_the_release_left_it(backup, data, database_url):
    """A backup holds the data folder's files under their own names."""
    with zipfile.ZipFile(backup) as files:
        files.extractall(data)
    if database_url:
        psql(database_url, "-f", data / "candil.sql")


def restored(backup, data, database_url):
    done = servers.candil("restore", backup, data=data, DATABASE_URL=database_url)
    assert done.returncode == 0, done.stderr


def device(stored, session=None):
    browser = servers.Device(csrf_cookie=stored["csrf_cookie"])
    if session:
        browser.cookies[stored["cookie"]] = session
    return browser


@pytest.mark.parametrize(
    ("arrive", "readers"),
    [
        pytest.param(as_the_release_left_it, ["GM", "Ana", "Luis", "spectator"], id="database"),
        # It holds the same rows, so one reader is enough.
        pytest.param(restored, ["Ana"], id="backup"),
    ],
)
def test_a_site_is_upgraded_whole_and_play_goes_on(release, arrive, readers, database_url, blank_site, tmp_path):
    stored, data = load(release / f"site-{connection.vendor}.json"), tmp_path / "data"
    arrive(release / f"backup-{connection.vendor}.zip", data, database_url)
    servers.borrow_static_files(data, blank_site)
    with running("serve", data, DATABASE_URL=database_url) as site:
        for campaign in stored["campaigns"].values():
            devices = {name: device(stored, session) for name, session in campaign["sessions"].items()}
            for name in readers:
                for address, before in campaign["readings"][name].items():
                    answer = devices[name].get(site, address)
                    assert reading(answer.status, answer.body) == before, (name, address)
            play_on(site, campaign, devices)
        signing_in = device(stored).post(
            site, "/accounts/login/", login=campaign["usernames"]["Ana"], password=PASSWORD
        )
        assert signing_in.status == 302
    checked = servers.candil("check-ledger", data=data, DATABASE_URL=database_url)
    assert re.search(r"adds up.*checked: [1-9]", checked.stdout), checked.stdout + checked.stderr


def play_on(site, campaign, devices):
    """Ana sends the draft that she left, and the GM voids an old wound and ends the round of the open fight."""
    scene = campaign["scene"]

    def publish(name, more):
        fields = ComposerForm(devices[name].get(site, scene).text).fields
        fields |= {"text": fields.get("text", "") + more, "confirmed": "yes"}
        assert devices[name].post(site, f"{scene}reply/", **fields).status == 302

    assert devices["GM"].post(site, campaign["void"], reason="Fue un rasguño", undo="on").status == 302
    publish("Ana", " [ataque Matón]")
    publish("GM", "[turno]")
    seen = devices["Luis"].get(site, scene).text
    assert [words for words in (DRAFT, "Ana ataca a Matón", "Fue un rasguño") if words not in seen] == []


@pytest.mark.parametrize("system", ["wod", "hitos"])
def test_an_archive_is_imported_whole(release, system, db):
    stored = load(release / "site-sqlite.json")["campaigns"][system]
    campaign = imported((release / f"archive-{system}.zip").read_bytes())
    gm = gm_of(campaign)
    users = {"GM": gm.user, "Ana": UserFactory(), "Luis": UserFactory()}
    for name in ("Ana", "Luis"):
        actions.join(users[name], actions.invite_back(gm, campaign.characters.get(name=name).player.key))
    for name, user in users.items():
        client = client_of(user)
        for address, before in stored["readings"][name].items():
            if "zqxdraft" in before.get("secrets", ()):
                # An archive holds no drafts.
                before["secrets"].remove("zqxdraft")
            response = client.get(address.replace(stored["key"], campaign.key))
            assert reading(response.status_code, response.getvalue()) == before, (name, address)
    assert audit()[0] == []


def test_released_migrations_keep_their_operations(release):
    released, digests = load(release / "migrations.json"), migration_digests()
    assert {name: digests.get(name) for name in released} == released

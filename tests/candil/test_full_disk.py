"""Every write fails as it does on a full disk. tests/faults/ tries a real server."""

import errno
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from django.db import connection
from django.urls import resolve, reverse

from campaigns.ids import new_key
from candil.middleware import DOWNLOADS
from core import disk
from notices.push import keys
from tests.leaks.routes import addresses
from tests.table import Table


@pytest.fixture(autouse=True)
def forgetful(monkeypatch):
    monkeypatch.setattr(disk, "_full_until", 0.0)


@contextmanager
def full():
    def refuse(execute, sql, *rest):
        if sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE")):
            raise OSError(errno.ENOSPC, "No space left on device")
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse):
        yield


def test_every_page_can_still_be_read(transactional_db):
    table = Table()
    table.post("GM", "Llueve. [tirada 3]")
    ana = table.client("Ana", raise_request_exception=False)
    # It leaves a message in her session.
    ana.post(table.url("mark"), {"unread_from": table.scene.posts.get().key})
    # A site makes it as it starts.
    keys.private_key()
    every = addresses(table, every_key=False)
    with full():
        statuses = {address: ana.get(address).status_code for address in every}
    assert statuses[table.url("scene")] == 200
    failed = {address: status for address, status in statuses.items() if status in (400, 500, 507)}
    # A download is made into a file first.
    assert {
        address for address in failed if failed[address] != 507 or resolve(address).view_name not in DOWNLOADS
    } == set()


def test_writing_says_why_and_hands_the_text_back(table):
    ana, fields = table.client("Ana"), {"text": "Lo que me costó.", "voice": "self", "key": new_key()}
    with full():
        page = ana.post(table.url("reply"), fields)
    assert (page.status_code, "está lleno" in page.text, "Lo que me costó.</textarea>" in page.text) == (
        507,
        True,
        True,
    )


def test_health_says_so_before_any_write_fails(client, db, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=4096))
    response = client.get(reverse("health"))
    assert (response.status_code, response.text) == (503, "disk full\n")


def test_a_start_on_a_full_disk_gives_up_the_room_that_was_kept_for_it(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    disk.keep_reserve()
    assert [path.stat().st_size for path in tmp_path.iterdir()] == [disk.RESERVE_BYTES]
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=0))
    disk.keep_reserve()
    assert not list(tmp_path.iterdir())

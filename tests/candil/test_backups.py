"""The daily backup, and the owner's copy of it. Restoring is in tests/faults/."""

import os
import threading
from datetime import timedelta
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.management import CommandError
from django.urls import reverse
from django.utils import timezone

from accounts import history
from candil.backups import daily, databases, dumps, saving
from core import files
from tests.accounts.factories import UserFactory
from tests.table import Table

PASSWORD = "una frase corta"


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT, settings.DAILY_BACKUPS = tmp_path, tmp_path / "uploads", True
    return saving.usual_folder()


@pytest.fixture
def quick(folder, db, monkeypatch):
    """Copying the database takes most of a backup's time."""
    for kind in (databases.SQLite, databases.PostgreSQL):
        monkeypatch.setattr(kind, "copy_to", lambda self, copy: copy.write_text("rows"))
    monkeypatch.setattr(saving.schema, "applied", set)


@pytest.fixture
def owner(client, db):
    user = UserFactory(is_superuser=True)
    user.set_password(PASSWORD)
    user.save()
    client.force_login(user)
    return user


def work(loop=None, hours=0):
    (loop or daily.BackupLoop(threading.Event())).round(timezone.now() + timedelta(hours=hours))


def made(folder, name, days_ago):
    saving.save(path := folder / name)
    os.utime(path, (moment := (timezone.now() - timedelta(days=days_ago)).timestamp(), moment))
    return path


def test_a_site_with_a_campaign_gets_one_backup_a_day(folder, quick):
    work()
    assert not daily.backups()
    Table()
    made(folder, "before-upgrade-9.zip", 0)
    (folder / "candil-damaged.zip").write_text("PK")
    for hours, count in ((0, 1), (23, 1), (25, 2)):
        work(hours=hours)
        assert len(daily.backups()) == count


def test_a_week_of_dailies_and_a_month_of_weeklies_are_kept_and_the_owners_own(folder, quick, monkeypatch):
    Table()
    own, start = made(folder, "candil-2020-01-01-000000.zip", 900), timezone.now()
    for days_ago in range(60, -1, -1):
        monkeypatch.setattr(timezone, "now", lambda ago=days_ago: start - timedelta(days=ago))
        work()
    ages = [round((start - backup.made) / daily.EVERY) for backup in daily.backups() if backup.path != own]
    assert (ages[:7], len(ages), own.exists()) == (list(range(7)), 11, True)
    assert ages[-1] >= 28


def test_a_backup_never_fills_the_disk_and_the_owner_sees_why(folder, quick, owner, client, monkeypatch):
    Table()
    old, loop = [made(folder, f"candil-daily-{days}.zip", days) for days in (2, 3)], daily.BackupLoop(threading.Event())
    with monkeypatch.context() as patch:
        patch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=50 * 10**6))
        work(loop)
        work()
    assert history.unseen(owner).get().kind == history.Kind.BACKUP_FAILING
    assert "there are 50 MB" in client.get(reverse("accounts:site")).text
    work(loop)
    assert [backup.path for backup in daily.backups()] == old
    work(loop, hours=2)
    assert len(daily.backups()) == 3
    assert "ha fallado" not in client.get(reverse("accounts:site")).text


def test_owners_hear_of_a_bucket_that_stays_down_and_not_of_a_blip(folder, owner, client, monkeypatch):
    def under(self, folder):
        raise files.BucketError("no answer")

    monkeypatch.setattr(files.Disk, "under", under)
    work(loop := daily.BackupLoop(threading.Event()))
    assert not history.unseen(owner)
    work(loop, hours=2)
    assert history.unseen(owner).get().kind == history.Kind.BACKUP_FAILING
    assert "no answer" in client.get(reverse("accounts:site")).text


def test_what_a_killed_backup_or_restore_left_is_removed_but_not_one_under_way(folder, quick):
    left = [folder / ".saving-abc", folder.parent / ".restoring-abc"]
    for scratch in left:
        scratch.mkdir()
        (scratch / "candil.sqlite3").touch()
    with saving.lock():
        (other := threading.Thread(target=work)).start()
        other.join()
    assert all(scratch.exists() for scratch in left)
    work()
    assert not any(scratch.exists() for scratch in left)


def test_an_owner_downloads_the_last_backup_with_their_password(folder, quick, owner, client, table):
    address = reverse("download_backup")
    assert client.get(address).status_code == 404
    work()
    assert address in client.get(reverse("accounts:site")).text
    for name in ("Ana", "anonymous"):
        assert table.client(name).post(address, {"password": PASSWORD}).status_code in (302, 404)
    assert not client.post(address, {"password": "otra"}).streaming
    assert not history.of_the_site()
    response = client.post(address, {"password": PASSWORD}, headers={"Accept-Encoding": "gzip"})
    assert saving.MANIFEST in ZipFile(BytesIO(response.getvalue())).namelist()
    assert history.of_the_site().get().kind == history.Kind.BACKUP_DOWNLOADED


def test_deleted_text_does_not_enter_a_backup(folder, transactional_db):
    table = Table()
    table.post("Ana", "Queda la zzpalabrafirme.")
    gone = table.post("Ana", "Se va la qqpalabraborrada. " * 300)
    type(gone).objects.filter(pk=gone.pk).delete()
    work()
    with ZipFile(daily.latest().path) as backup:
        content = b"".join(map(backup.read, backup.namelist()))
    assert (b"palabrafirme" in content, b"palabraborrada" in content) == (True, False)


def test_a_dump_loses_what_an_older_server_would_refuse_and_none_of_its_rows(tmp_path):
    rows = "COPY t (a) FROM stdin;\nSET transaction_timeout = 0;\n\\.\n-- PostgreSQL database dump complete\n"
    dump = tmp_path / "candil.sql"
    dump.write_text(f"\\restrict k\nSET lock_timeout = 0;\nSET transaction_timeout = 0;\n{rows}\\unrestrict k\n")
    dumps.fit(dump, ["lock_timeout"])
    assert dump.read_text() == f"SET lock_timeout = 0;\n{rows}"
    dump.write_text(rows[:30])
    with pytest.raises(CommandError, match="stops short"):
        dumps.fit(dump, [])

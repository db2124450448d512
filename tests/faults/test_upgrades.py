"""What `candil restore` refuses, and moving between versions, on a site's own SQLite file."""

import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from io import BytesIO

import pytest
from django.db import connection

from tests.accounts.factories import UserFactory
from tests.faults import servers
from tests.site import environment

pytestmark = [pytest.mark.faults, pytest.mark.sqlite]


@pytest.fixture
def data(transactional_db, tmp_path):
    UserFactory(username="Marta")
    (folder := tmp_path / "data").mkdir()
    with closing(sqlite3.connect(folder / "candil.sqlite3")) as copy:
        connection.connection.backup(copy)
    servers.borrow_static_files(folder)
    return folder


def candil(data, *arguments):
    return servers.candil(*arguments, data=data, DATABASE_URL="")


def query(data, sql):
    with closing(sqlite3.connect(data / "candil.sqlite3")) as database, database:
        return [row[0] for row in database.execute(sql)]


def rewritten(backup, name, change):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(content := BytesIO(), "w") as new:
        for entry in old.namelist():
            new.writestr(entry, change(old.read(entry)) if entry == name else old.read(entry))
    return content.getvalue()


def test_a_damaged_backup_changes_nothing_and_a_sound_one_mends_a_damaged_site(data, tmp_path):
    backup, bad = tmp_path / "copy.zip", tmp_path / "bad.zip"
    assert candil(data, "backup", backup).returncode == 0
    query(data, "UPDATE accounts_user SET username = 'Marta, later'")
    whole, middle = backup.read_bytes(), backup.stat().st_size // 2

    def manifest(**changes):
        return rewritten(backup, "candil-backup.json", lambda text: json.dumps(json.loads(text) | changes))

    for content, cause in [
        (whole[:middle], "is damaged"),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], "is damaged"),
        (rewritten(backup, "candil.sqlite3", lambda pages: pages[: len(pages) // 2]), "is damaged"),
        (manifest(migrations=["posts.9999_later"]), "newer Candil"),
        (manifest(database="PostgreSQL"), "check DATABASE_URL"),
    ]:
        bad.write_bytes(content)
        refused = candil(data, "restore", bad)
        assert (refused.returncode, cause in refused.stderr) == (1, True), refused.stderr
        assert query(data, "SELECT username FROM accounts_user") == ["Marta, later"]

    (data / "candil.sqlite3").write_bytes(b"rubbish" * 1000)
    assert candil(data, "restore", backup).returncode == 0
    assert query(data, "SELECT username FROM accounts_user") == ["Marta"]
    assert [path.read_bytes()[:7] for path in data.glob("backups/before-restore-*/candil.sqlite3")] == [b"rubbish"]


def test_an_upgrade_saves_the_database_first_and_an_older_candil_refuses_a_newer_one(data):
    step_back = [sys.executable, "-m", "django", "migrate", "sessions", "zero", "--settings=candil.settings", "-v0"]
    subprocess.run(step_back, env=environment(data), check=True)
    sessions = "SELECT name FROM sqlite_master WHERE name = 'django_session'"
    upgraded = candil(data, "prepare")
    (before,) = data.glob("backups/*")
    assert str(before) in upgraded.stdout
    assert query(data, sessions)

    query(data, "INSERT INTO django_migrations (app, name, applied) VALUES ('posts', '9999_later', '2030-01-01')")
    refused = candil(data, "serve", "--port", "0")
    assert refused.returncode == 1
    assert "newer Candil than this one, which does not know posts.9999_later" in refused.stderr

    (data / "uploads").mkdir(exist_ok=True)
    (data / "uploads/map").write_text("")
    assert candil(data, "restore", before).returncode == 0
    assert (query(data, sessions), query(data, "SELECT username FROM accounts_user")) == ([], ["Marta"])
    assert (data / "uploads/map").exists()

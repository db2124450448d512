import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

import pytest
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection

from campaigns.ids import new_key
from tests.faults.servers import Device, borrow_static_files, candil, database_url, serving, until
from tests.site import environment, running
from tests.table import Table

pytestmark = pytest.mark.faults


@contextmanager
def another_database():
    if connection.vendor == "sqlite":
        yield ""
        return
    with connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE restored")
    try:
        yield database_url().rpartition("/")[0] + "/restored"
    finally:
        with connection.cursor() as cursor:
            cursor.execute("DROP DATABASE restored WITH (FORCE)")


def test_a_backup_of_a_busy_site_brings_it_back_on_another_machine(transactional_db, tmp_path):
    table, copy, data = Table(), tmp_path / "copy.zip", tmp_path / "data"
    ana, voice = Device(table.user("Ana")), table["Ana"].key
    picture = default_storage.save("pictures/mapa.webp", ContentFile(b"a map"))

    def post(site, text):
        assert ana.post(site, table.url("reply"), text=text, voice=voice, key=new_key()).status == 302

    with serving(CANDIL_RATE_LIMITS="off") as site, ThreadPoolExecutor(1) as pool:
        post(site, "Antes de la copia. [daño Ana, 1 letal]")
        saving = pool.submit(candil, "backup", copy)
        for number in range(20):
            post(site, f"Durante la copia, {number}. [tirada 2]")
            wait([saving], timeout=0.2)
        assert saving.result().returncode == 0, saving.result().stderr
    assert copy.stat().st_mode & 0o077 == 0

    with another_database() as url:
        restored = candil("restore", copy, data=data, DATABASE_URL=url)
        assert restored.returncode == 0, restored.stderr
        assert (data / "uploads" / picture).read_bytes() == b"a map"
        borrow_static_files(data)
        with running("serve", data, DATABASE_URL=url) as site:
            # She is still signed in, so the key came too.
            assert "Antes de la copia." in ana.get(site, table.url("scene")).text
            post(site, "Después de la copia.")
            assert "the site is running" in candil("restore", copy, data=data, DATABASE_URL=url).stderr
            assert "Después de la copia." in ana.get(site, table.url("scene")).text

        # Over a site that exists, which is saved first.
        (data / "uploads/later").write_text("")
        assert candil("restore", copy, data=data, DATABASE_URL=url).returncode == 0
        assert not (data / "uploads/later").exists()
        assert candil("check-ledger", data=data, DATABASE_URL=url).returncode == 0
        assert candil("backup", tmp_path / "now.zip", data=data, DATABASE_URL=url).returncode == 0
    (before,) = (data / "backups").glob("before-restore-*.zip")
    assert "Después de la copia".encode() in contents(before)
    assert "Después de la copia".encode() not in contents(tmp_path / "now.zip")
    assert b"Antes de la copia" in contents(tmp_path / "now.zip")


def contents(backup):
    with zipfile.ZipFile(backup) as files:
        return b"".join(map(files.read, files.namelist()))


def test_a_running_site_backs_itself_up_and_the_copy_restores(serve, tmp_path):
    folder = settings.DATA_DIR / "backups"
    shutil.rmtree(folder, ignore_errors=True)
    Table().post("Ana", "Nadie escribió una tarea de cron.")
    serve(), serve()
    until(lambda: list(folder.glob("*.zip")))
    (backup,) = folder.glob("*.zip")
    with another_database() as url:
        assert candil("restore", backup, data=tmp_path, DATABASE_URL=url).returncode == 0
        assert candil("backup", tmp_path / "now.zip", data=tmp_path, DATABASE_URL=url).returncode == 0
    assert b"una tarea de cron" in contents(tmp_path / "now.zip")
    assert [path for path in tmp_path.iterdir() if path.stat().st_mode & 0o077] == []


@pytest.mark.postgresql
def test_postgresql_is_dumped_before_an_upgrade_or_else_not_upgraded(transactional_db, tmp_path):
    borrow_static_files(tmp_path)
    step_back = [sys.executable, "-m", "django", "migrate", "sessions", "zero", "--settings=candil.settings", "-v0"]

    def upgrade(*options, **variables):
        subprocess.run(step_back, env=environment(tmp_path, DATABASE_URL=database_url()), check=True)
        said = candil("prepare", *options, data=tmp_path, **variables).stderr
        return "django_session" in connection.introspection.table_names(), said

    upgraded, said = upgrade(PATH=str(tmp_path))
    assert (upgraded, "pg_dump is not installed" in said) == (False, True)
    assert upgrade("--no-backup", PATH=str(tmp_path))[0]
    assert upgrade()[0]
    (before,) = tmp_path.glob("backups/before-upgrade-*.zip")
    assert b"CREATE TABLE public.posts_post" in contents(before)

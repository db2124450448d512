"""`candil move-database`, from a site on SQLite in a folder of its own."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.faults.servers import Device, borrow_static_files, candil, until
from tests.faults.test_backups import another_database
from tests.site import CANDIL, environment, running

pytestmark = [pytest.mark.faults, pytest.mark.postgresql]

RELEASE = Path(__file__).parents[1] / "upgrade/0.1.0"
TABLES = "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"
DEMO = "from candil.demo import visitors; visitors.seat()"


@pytest.fixture
def url(transactional_db):
    with another_database() as url:
        yield url


def django(data, *arguments, **variables):
    command = [sys.executable, "-m", "django", *arguments, "--settings=candil.settings", "-v0"]
    return subprocess.run(command, env=environment(data, **variables), check=True, stdout=subprocess.PIPE).stdout


def released_site(data):
    shutil.unpack_archive(RELEASE / "backup-sqlite.zip", data)
    django(data, "migrate")


def on_sqlite(data, statement):
    with closing(sqlite3.connect(data / "candil.sqlite3", isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def on_postgresql(url, statement):
    with psycopg.connect(url) as database:
        return database.execute(statement).fetchall()


def move(data, url):
    return candil("move-database", url, data=data, DATABASE_URL="")


def test_a_site_moves_whole_and_its_original_is_untouched(url, tmp_path):
    released_site(tmp_path)
    # As if the last rows had been deleted.
    on_sqlite(tmp_path, "UPDATE sqlite_sequence SET seq = 9000 WHERE name = 'posts_post'")
    original = (tmp_path / "candil.sqlite3").read_bytes()
    moved = move(tmp_path, url)
    assert moved.returncode == 0, moved.stderr
    assert (tmp_path / "candil.sqlite3").read_bytes() == original
    for query in ("SELECT id, text, html FROM posts_post ORDER BY id", "SELECT count(*) FROM ledger_change"):
        assert on_postgresql(url, query) == on_sqlite(tmp_path, query) != []
    assert on_postgresql(url, "SELECT count(*) FROM words_of_posts_post") == on_sqlite(
        tmp_path, "SELECT count(*) FROM posts_post"
    )
    assert on_postgresql(url, "SELECT nextval('posts_post_id_seq')") == [(9001,)]


def test_the_demo_is_the_same_on_both_and_is_served_from_the_new_one(url, tmp_path):
    data = tmp_path / "data"
    django(data, "migrate")
    django(data, "shell", "-c", DEMO)
    assert move(data, url).returncode == 0

    def rows(**variables):
        dump = json.loads(django(data, "dumpdata", "--all", **variables))
        return {(row["model"], row["pk"]): row["fields"] for row in dump}

    assert rows(DATABASE_URL=url) == rows()
    assert candil("check-ledger", data=data, DATABASE_URL=url).returncode == 0
    assert "is not empty" in move(data, url).stderr
    borrow_static_files(data)
    with running("serve", data, DATABASE_URL=url) as site:
        assert Device().is_healthy(site)
        assert "the site is running" in move(data, url).stderr


def test_a_move_that_is_refused_or_killed_leaves_nothing_and_can_be_tried_again(url, tmp_path):
    assert "there is no site" in move(tmp_path, url).stderr
    assert "must look like postgres://" in move(tmp_path, "mysql://ana:secret@127.0.0.1/candil").stderr
    assert "Leave it unset" in candil("move-database", url, data=tmp_path).stderr
    assert candil("restore", RELEASE / "backup-sqlite.zip", data=tmp_path, DATABASE_URL="").returncode == 0
    assert "run `candil prepare` first" in move(tmp_path, url).stderr
    django(tmp_path, "migrate")
    assert 'database "restored_not" does not exist' in move(tmp_path, f"{url}_not").stderr

    on_sqlite(tmp_path, f"UPDATE posts_scene SET title = '{'a' * 999}' WHERE id = 1")
    assert "row 1 of posts_scene: its title has 999 characters" in move(tmp_path, url).stderr
    assert on_postgresql(url, TABLES) == [(0,)]
    on_sqlite(tmp_path, "UPDATE posts_scene SET title = 'Corto' WHERE id = 1")

    with subprocess.Popen([*CANDIL, "move-database", url], env=environment(tmp_path)) as process:
        busy = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND backend_xid IS NOT NULL"
        until(lambda: on_postgresql(url, busy))
        process.kill()
    assert on_postgresql(url, TABLES) == [(0,)]
    assert move(tmp_path, url).returncode == 0


def test_a_row_that_reads_back_differently_stops_the_move(url, tmp_path):
    released_site(tmp_path)
    # PostgreSQL hands this back as a whole number, which is not the float that Python reads from SQLite.
    on_sqlite(tmp_path, """UPDATE campaigns_campaign SET options = '{"n": 1e23}' WHERE id = 1""")
    assert "the copy of row 1 of campaigns_campaign differs" in move(tmp_path, url).stderr
    assert on_postgresql(url, TABLES) == [(0,)]

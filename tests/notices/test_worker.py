import os
import signal
import sqlite3
import subprocess
import threading
import time
from contextlib import closing

from django.db import OperationalError
from django.utils import timezone

from candil import worker
from notices import collecting
from notices.loops import MailLoop, NoticesLoop
from tests.notices.office import count
from tests.site import CANDIL, running
from tests.table import Table


def test_the_worker_outlives_a_database_that_goes_away(transactional_db, monkeypatch, caplog):
    table = Table()
    table.post("GM", "Llueve.")
    one, behind, rounds = NoticesLoop(threading.Event()), collecting.campaigns_behind, []

    def away_at_first():
        rounds.append(None)
        if len(rounds) < 3:
            raise OperationalError("server closed the connection unexpectedly")
        if len(rounds) == 4:
            one.stopping.set()
        return behind()

    monkeypatch.setattr(collecting, "campaigns_behind", away_at_first)
    one.seconds_between_rounds = 0
    one.run()
    assert count(table.user("Ana")) == 1
    assert [record.levelname for record in caplog.records].count("ERROR") == 1


def test_one_campaigns_fault_does_not_stop_another(table, monkeypatch):
    other, real = Table(), collecting.find_notices
    for each in (table, other):
        each.post("GM", "Llueve.")
    monkeypatch.setattr(
        collecting, "find_notices", lambda campaign, now: None if campaign == table.campaign else real(campaign, now)
    )
    NoticesLoop(threading.Event()).round(timezone.now())
    assert (count(table.user("Ana")), count(other.user("Ana"))) == (0, 1)


def test_a_hanging_mail_server_delays_no_notice(monkeypatch):
    hanging, answered, filed_meanwhile = threading.Event(), threading.Event(), threading.Event()

    def hang(self, now):
        hanging.set()
        answered.wait()

    def file(self, now):
        if hanging.is_set():
            filed_meanwhile.set()

    monkeypatch.setattr(worker, "LOOPS", [MailLoop, NoticesLoop])
    monkeypatch.setattr(MailLoop, "round", hang)
    monkeypatch.setattr(NoticesLoop, "round", file)
    monkeypatch.setattr(NoticesLoop, "seconds_between_rounds", 0.01)
    with worker.in_background():
        filed = filed_meanwhile.wait(20)
        answered.set()
    assert filed


def test_it_runs_inside_serve_or_alone_and_stops_cleanly(empty_site):
    data = empty_site

    def mends_a_count():
        with closing(sqlite3.connect(data / "candil.sqlite3", timeout=30, isolation_level=None)) as database:
            database.execute(
                "REPLACE INTO accounts_user (id, password, is_superuser, is_staff, is_active, date_joined, username,"
                " username_key, email, language, time_zone, unseen_notices)"
                " VALUES (1, '', 0, 0, 1, '2026-01-01', 'ana', 'ana', '', '', '', 7)"
            )
            for _ in range(600):
                if database.execute("SELECT unseen_notices FROM accounts_user").fetchall() == [(0,)]:
                    return True
                time.sleep(0.1)
        return False

    with running("serve", data) as site:
        assert mends_a_count()
    assert site.process.returncode == 0
    env = {k: v for k, v in os.environ.items() if not k.startswith(("DATABASE_", "DJANGO_"))} | {
        "CANDIL_DATA": str(data)
    }
    with subprocess.Popen([*CANDIL, "worker"], env=env) as alone:
        try:
            assert mends_a_count()
        finally:
            alone.send_signal(signal.SIGTERM)
    assert alone.returncode == 0

"""What only a site on PostgreSQL meets. These need the cluster that `make faults` starts."""

import json
import os
import re
import shlex
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.db import connection

from tests.faults import cluster
from tests.faults.brawl import Brawl
from tests.faults.servers import Device, candil, database_url, until
from tests.site import check_styles_and_spanish, environment

pytestmark = [pytest.mark.faults, pytest.mark.postgresql]

ROOT = Path(__file__).parents[2]


def test_the_site_recovers_by_itself_when_postgresql_comes_back(serve):
    brawl, visitor = Brawl(), Device()
    site = serve(CANDIL_RATE_LIMITS="off")
    once, failures = threading.Lock(), []

    def play(device, attack, number):
        if once.locked():
            return
        answer = brawl.send(site, device, attack)
        if answer.status != 302:
            failures.append((attack, answer))
        elif sum(bool(attack.acknowledged) for attack in brawl.attacks) >= 10 and once.acquire(blocking=False):
            cluster.crash()
            try:
                assert visitor.get(site, "/health").status == 503
            finally:
                cluster.start()

    brawl.wave(3, play)
    connection.close()
    assert failures
    for attack, answer in failures:
        assert answer.status == 500
        assert attack.text in answer.text

    until(lambda: visitor.is_healthy(site))
    brawl.check_acknowledged()
    brawl.check_whole()
    devices = dict(brawl.devices)
    assert {brawl.send(site, devices[attack.who], attack).status for attack in brawl.attacks} == {302}
    assert brawl.posts().count() == 60
    brawl.check_wounds_and_heal(brawl.attacks)
    brawl.check_acknowledged()
    brawl.check_ledger()


def test_the_containers_own_command_serves_a_new_site(transactional_db, tmp_path):
    with connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE container")
    dockerfile, port = (ROOT / "Dockerfile").read_text(), cluster.free_port()

    def instruction(pattern):
        """As it stands, but for its address."""
        words = json.loads(re.search(pattern, dockerfile, re.MULTILINE)[1])
        return [re.sub(r"[\d.]+:8000", f"127.0.0.1:{port}", word) for word in words]

    variables = dict(pair.split("=") for pair in shlex.split(re.search("^ENV (.*)", dockerfile, re.MULTILINE)[1]))
    variables |= {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "HOME": str(tmp_path),
        "CANDIL_DATA": str(tmp_path / "data"),
        "DATABASE_URL": database_url().rpartition("/")[0] + "/container",
        "no_proxy": "*",
    }
    options = {"env": environment(tmp_path / "data", **variables), "cwd": tmp_path}
    site = SimpleNamespace(url=f"http://127.0.0.1:{port}")
    with subprocess.Popen(instruction("^CMD (.*)"), stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            site.owner_link = site.url + next(
                found[0] for line in process.stdout if (found := re.search(r"/accounts/welcome/\S+", line))
            )
            until(lambda: Device().is_healthy(site))
            subprocess.run(instruction("^  CMD (.*)"), check=True, **options)
            check_styles_and_spanish(site)
        finally:
            process.terminate()
    assert process.returncode == 0


def test_a_site_that_runs_on_another_machine_is_not_restored_over(serve, tmp_path):
    serve()
    assert candil("backup", tmp_path / "copy.zip").returncode == 0
    refused = candil("restore", tmp_path / "copy.zip", data=tmp_path / "elsewhere")
    assert "the site is running" in refused.stderr
    assert (tmp_path / "elsewhere/secret-key").read_text() != settings.SECRET_KEY


def test_a_connection_that_the_server_closed_while_idle_costs_no_request(serve):
    site, visitor = serve(), Device()
    until(lambda: visitor.is_healthy(site))
    with ThreadPoolExecutor(8) as crowd:
        list(crowd.map(lambda _: Device().get(site, "/health"), range(80)))
    with connection.cursor() as cursor:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        cursor.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        assert cursor.rowcount
    assert [visitor.get(site, "/health").status for _ in range(5)] == [200] * 5

"""A node, a worker or the database dies in the middle of play, on a site whose machines share no disk."""

from contextlib import closing, contextmanager
from datetime import timedelta

import psycopg
import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from campaigns.ledger.models import Roll
from desk.models import PreparedPost
from jobs.models import Job
from jobs.queue import HEARTBEAT_TIMEOUT
from posts.models import Awaited, Post
from tests.desk.preparing import friday, prepare
from tests.faults import cluster
from tests.faults.brawl import Brawl
from tests.faults.servers import DROPPED, Device, candil, database_url, until
from tests.posts.waiting.test_deadlines import automatic, start_fight
from tests.table import Table

pytestmark = [pytest.mark.faults, pytest.mark.postgresql]


@contextmanager
def held_up(table, mode="SHARE"):
    """Whoever writes to this table waits. Yields a function that returns once someone does."""
    with closing(psycopg.connect(database_url())) as holder:
        holder.execute(f"LOCK TABLE {table} IN {mode} MODE")

        def waiting():
            return holder.execute("SELECT pid FROM pg_locks WHERE NOT granted AND relation = %s::regclass", [table])

        yield lambda: until(lambda: waiting().fetchone())


def kill(victim, worker):
    if victim == "worker":
        worker.kill()
        worker.wait()
    else:
        cluster.crash()
        cluster.start()
        connection.close()


def test_when_a_node_is_killed_its_players_go_on_at_the_other(machines):
    brawl, doomed, other, dropped = Brawl(), machines.node(), machines.node(), []
    machines.worker()

    def play(device, attack, number):
        try:
            answer = brawl.send(doomed if number % 2 else other, device, attack)
        except DROPPED:
            dropped.append(attack)
            answer = brawl.send(other, device, attack)
        assert answer.status == 302
        if sum(bool(attack.acknowledged) for attack in brawl.attacks) >= 15:
            doomed.process.kill()

    brawl.wave(3, play)
    assert dropped
    assert brawl.posts().count() == 60
    brawl.check_acknowledged()
    brawl.check_whole()
    brawl.check_wounds_and_heal(brawl.attacks)
    brawl.check_ledger()


@pytest.mark.parametrize("victim", ["worker", "database"])
def test_a_scheduled_post_that_was_half_published_goes_out_once(machines, victim):
    table = Table()
    texts = [f"Amanece, {number}. [tirada 1d6]" for number in range(10)]
    for text in texts:
        prepare(table, text, where=table.scene.key, publish_at=friday())
    worker = machines.worker()
    with held_up(Roll._meta.db_table) as reached:
        PreparedPost.objects.update(publish_at=timezone.now())
        reached()
        # It waits for the same campaign, and so races whoever comes next.
        machines.worker()
        kill(victim, worker)
    machines.worker()
    until(lambda: not PreparedPost.objects.exclude(publish_at=None).exists())
    machines.close()
    assert sorted(Post.objects.filter(text__startswith="Amanece").values_list("text", flat=True)) == texts
    assert (Roll.objects.count(), candil("check-ledger").returncode) == (10, 0)


@pytest.mark.parametrize("victim", ["worker", "database"])
def test_a_deadline_that_was_half_run_plays_its_standing_order_once(machines, victim):
    table = start_fight(Table())
    Awaited.objects.exclude(deadline=None).update(deadline=(now := timezone.now()), wake_at=now, reminded=True)
    with held_up(Roll._meta.db_table) as reached:
        worker = machines.worker()
        reached()
        machines.worker()
        kill(victim, worker)
    machines.worker()
    until(lambda: not Awaited.objects.filter(wake_at__lte=now).exists())
    machines.close()
    assert (automatic(table), candil("check-ledger").returncode) == (["attack", "pass"], 0)


def test_a_job_whose_machine_died_is_finished_by_another(machines):
    table = Table()
    table.post("Ana", "Para el libro.")
    ana, node = Device(table.user("Ana")), machines.node()
    ana.get(node, reverse("books:markdown", args=[table.campaign.key]))
    with held_up("posts_passage", "ACCESS EXCLUSIVE"):
        worker = machines.worker()
        until(lambda: list(machines.folder.glob("*/jobs/*/output-*")))
        machines.power_off(worker)
    Job.objects.update(alive_at=timezone.now() - HEARTBEAT_TIMEOUT - timedelta(seconds=1))
    machines.worker()
    until(lambda: Job.objects.exclude(finished_at=None).exists())
    job = Job.objects.get()
    assert (job.crashes, len(machines.stored("jobs"))) == (1, 1)
    assert "Para el libro." in ana.get(node, reverse("jobs:file", args=[job.key])).text


def test_postgresql_is_asked_to_miss_a_silent_machine_within_a_minute(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('tcp_keepalives_idle'), current_setting('tcp_user_timeout')")
        assert cursor.fetchone() == ("20", "60000")

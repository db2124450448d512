"""A job outlives its process, and what it does is done once."""

import subprocess
import sys
import threading
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign
from jobs import actions, launching, queue, running
from jobs.models import Job, State
from jobs.tasks import task_of
from posts.models import Post
from tests.jobs.worker import awaited, downloaded, run_jobs
from tests.transfer.past_posts.files import HEADER, ROWS, seen, send


def ask(table, name, route="books:markdown"):
    return table.client(name).get(reverse(route, args=[table.campaign.key]))


def importing(table):
    """An import that has been claimed, and not begun."""
    gm = table.client("GM")
    archive = downloaded(gm, reverse("transfer:export", args=[table.campaign.key])).getvalue()
    gm.post(reverse("transfer:import"), {"archive": SimpleUploadedFile("a.zip", archive)})
    return task_of(queue.claim(timezone.now()))


def in_place_of_jobs(monkeypatch, code):
    monkeypatch.setattr(launching, "launch", lambda job: subprocess.Popen([sys.executable, "-S", "-c", code]))
    return launching.JobsLoop(threading.Event())


def test_an_import_given_up_for_dead_is_done_once_though_its_first_process_comes_back(table):
    slow = importing(table)

    def meanwhile(done, total):
        if done == total:
            queue.recover(timezone.now() + timedelta(seconds=10))
            assert queue.claim(timezone.now()) is None
            queue.recover(timezone.now() + timedelta(minutes=1))
            run_jobs()

    slow.progress = meanwhile
    running.run(slow)
    assert list(Campaign.objects.values_list("importing_at", flat=True)) == [None, None]
    assert Job.objects.get(pk=slow.job.pk).state == State.DONE


def test_an_import_cancelled_at_the_last_moment_leaves_no_campaign(table):
    task = importing(table)
    task.progress = lambda done, total: done == total and actions.discard(task.job)
    running.run(task)
    assert Campaign.objects.get() == table.campaign


def test_an_interrupted_spreadsheet_goes_on_and_counts_all_its_posts(table):
    client, address, page = send(table, [HEADER, *ROWS])
    started = client.post(address, seen(page))
    task = task_of(queue.claim(timezone.now()))
    task.progress = lambda done, total: Post.objects.exists() and sys.exit()
    with pytest.raises(SystemExit):
        running.run(task)
    assert Post.objects.count() == 2
    queue.put_back(task.job)
    assert "4 mensajes" in awaited(client, started).text
    assert Post.objects.count() == 4


def test_a_job_that_keeps_killing_its_process_fails_and_says_so(table, monkeypatch):
    jobs, started, launched = in_place_of_jobs(monkeypatch, "raise SystemExit(9)"), ask(table, "Ana"), []
    for _round in range(5):
        jobs.round(timezone.now())
        launched += [process.wait() for process in jobs.running]
    assert launched == [9, 9, 9]
    assert "problema del sitio" in table.client("Ana").get(started.url).text


def test_a_worker_runs_two_users_jobs_and_puts_them_back_when_it_stops(table, monkeypatch):
    jobs = in_place_of_jobs(monkeypatch, "import time; time.sleep(60)")
    ask(table, "Ana"), ask(table, "Ana", "books:html"), ask(table, "Luis"), ask(table, "GM")
    try:
        jobs.round(timezone.now())
        processes = dict(jobs.running)
    finally:
        jobs.stop_all()
    assert [job.user for job in processes.values()] == [table.user("Ana"), table.user("Luis")]
    assert None not in [process.poll() for process in processes]
    assert set(Job.objects.values_list("state", "crashes")) == {(State.WAITING, 0)}

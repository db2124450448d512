"""Starting, watching, cancelling and collecting a job."""

import errno
import re
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from chronicle.books.tasks import MakeBook
from chronicle.log import views as log
from jobs import actions, queue, running
from jobs.models import Job
from jobs.tasks import task_of
from tests.jobs.worker import awaited, downloaded, job_key, run_jobs
from tests.notices.office import count, work


def ask(table, client, route="books:markdown", **query):
    return client.get(reverse(route, args=[table.campaign.key]), query)


def address(route, started):
    return reverse(f"jobs:{route}", args=[job_key(started)])


def test_eight_clicks_start_one_job_and_the_request_makes_no_book(table, monkeypatch):
    monkeypatch.delattr("chronicle.books.tasks.Book")
    ana = table.client("Ana")
    (page,) = {ask(table, ana).url for _click in range(8)}
    assert page == Job.objects.get().get_absolute_url()
    assert "Esperando su turno" in ana.get(page).text


def test_the_page_shows_progress_and_then_the_file(table, monkeypatch):
    monkeypatch.setattr("chronicle.books.contents.POSTS_AT_ONCE", 1)
    for number in range(4):
        table.post("Ana", f"Mensaje {number}.")
    ana, shown = table.client("Ana"), []
    started = ask(table, ana)
    task = task_of(queue.claim(timezone.now()))

    def progress(done, total):
        MakeBook.progress(task, done, total)
        assert running.report(task)
        shown.extend(re.findall(r'<progress[^>]* value="(\d+)"', ana.get(address("progress", started)).text))

    task.progress = progress
    running.run(task)
    assert shown == ["25", "50", "75", "99"]
    assert ana.get(address("progress", started))["HX-Refresh"] == "true"
    assert "Descargar ensayo.md" in ana.get(started.url).text
    file = ana.get(address("file", started), headers={"Accept-Encoding": "gzip"})
    assert int(file["Content-Length"]) == len(text := file.getvalue())
    assert b"Mensaje 3." in text
    assert "no-store" in file["Cache-Control"]


def test_a_job_speaks_its_owners_language_and_keeps_her_time(table):
    table.post("Ana", "Hola.")
    table.scene.posts.update(created_at="2020-01-01T20:00Z")
    user = table.user("Ana")
    user.language, user.time_zone = "en", "Asia/Tokyo"
    user.save()
    ana = table.client("Ana")
    started = ask(table, ana)
    table.client("Luis").get("/")
    book = awaited(ana, started).getvalue().decode()
    assert "Cast of characters" in book
    assert "2 Jan 2020" in book


def test_a_notice_tells_of_it_unless_she_was_watching(table):
    ana, luis = table.client("Ana"), table.client("Luis")
    hers, his = ask(table, ana), ask(table, luis)
    run_jobs()
    luis.get(his.url)
    work()
    assert [count(table.user(name)) for name in ("Ana", "Luis")] == [1, 0]
    assert f'href="{hers.url}">Ya está: El libro (Markdown)' in ana.get(reverse("notices:list")).text
    assert count(table.user("Ana")) == 0


def test_a_user_has_one_running_and_others_go_past_her_queue(table):
    ana = table.client("Ana")
    asked = [ask(table, ana), ask(table, ana, "books:html"), ask(table, table.client("Luis"))]
    first, second = queue.claim(timezone.now()), queue.claim(timezone.now())
    assert [first.key, second.key, queue.claim(timezone.now())] == [job_key(asked[0]), job_key(asked[2]), None]
    running.run(task_of(first))
    assert queue.claim(timezone.now()).key == job_key(asked[1])


def test_too_many_are_refused_and_few_files_are_kept(table, monkeypatch):
    monkeypatch.setattr(actions, "MAX_PENDING", 2)
    monkeypatch.setattr(actions, "MAX_KEPT", 2)
    gm = table.client("GM")
    ask(table, gm), ask(table, gm, "books:html")
    assert "Ya tienes 2 descargas" in gm.get(ask(table, gm, "transfer:export").url).text
    run_jobs()
    html, markdown = Job.objects.order_by("-pk")
    ask(table, gm, "transfer:export")
    assert [html.folder.exists(), markdown.folder.exists()] == [True, False]
    ask(table, gm, "books:html")
    assert (Job.objects.count(), html.folder.exists()) == (2, False)


def test_cancelling_stops_the_work_and_leaves_nothing(table):
    ana = table.client("Ana")
    started = ask(table, ana)
    task = task_of(queue.claim(timezone.now()))
    assert "Se ha cancelado" in ana.post(address("discard", started), {"cancel": ""}, follow=True).text
    assert not running.report(task)
    running.run(task)
    assert (Job.objects.count(), task.job.folder.exists()) == (0, False)


def test_cancelling_too_late_says_so_and_keeps_the_file(table):
    ana = table.client("Ana")
    started = ask(table, ana)
    run_jobs()
    page = ana.post(address("discard", started), {"cancel": ""}, follow=True).text
    assert "Ya había terminado" in page
    assert "Descargar ensayo.md" in page


def test_a_file_expires_and_so_does_one_whose_account_is_gone(table):
    ana = table.client("Ana")
    started = ask(table, ana)
    ask(table, table.client("Luis"))
    run_jobs()
    hers, his = Job.objects.order_by("pk")
    table.user("Luis").delete()
    actions.delete_expired(timezone.now() + timedelta(hours=1))
    assert [hers.folder.exists(), his.folder.exists()] == [True, False]
    Job.objects.update(finished_at=timezone.now() - timedelta(hours=25))
    assert ana.get(address("file", started)).status_code == 404
    actions.delete_expired(timezone.now())
    assert (Job.objects.count(), hers.folder.exists()) == (0, False)


def test_a_restored_backup_has_jobs_without_their_files(table):
    ana = table.client("Ana")
    book = ask(table, ana)
    run_jobs()
    upload = ana.post(reverse("transfer:import"), {"archive": SimpleUploadedFile("a.zip", b"PK")})
    for job in Job.objects.all():
        (job.upload_path if job.is_pending else job.output_path).unlink()
    assert "ya no tiene este fichero" in ana.get(address("file", book), follow=True).text
    assert "Súbelo de nuevo" in awaited(ana, upload).text


def test_a_bad_archive_says_why_and_its_name_stays_text(table):
    ana = table.client("Ana")
    page = awaited(ana, ana.post(reverse("transfer:import"), {"archive": SimpleUploadedFile("<b>.zip", b"hola")})).text
    assert "no es un zip" in page
    assert "La importación de &lt;b&gt;.zip" in page
    assert list(Job.objects.get().folder.iterdir()) == []


def test_a_full_disk_is_named(table, monkeypatch):
    def write(task, file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(MakeBook, "write", write)
    monkeypatch.setattr("core.disk._full_until", 0.0)
    ana = table.client("Ana")
    assert "El disco del sitio está lleno" in awaited(ana, ask(table, ana)).text


def test_the_page_says_when_no_worker_comes(table):
    ana = table.client("Ana")
    started = ask(table, ana)
    assert "está parado" not in ana.get(started.url).text
    Job.objects.update(queued_at=timezone.now() - timedelta(minutes=1))
    assert "está parado" in ana.get(started.url).text


@pytest.mark.parametrize("query", [{}, {"kind": "with-dice"}])
def test_a_long_log_is_a_job_that_gives_the_same_file(table, monkeypatch, query):
    table.post("GM", "[tirada 1d6] [tirada 1d8] [px Ana, +1] [tirada 1d4, oculta]")
    ana = table.client("Ana")
    at_once = ask(table, ana, "chronicle:spreadsheet", **query)
    monkeypatch.setattr(log, "MOST_AT_ONCE", 1)
    started = ask(table, ana, "chronicle:spreadsheet", **query)
    assert (at_once.status_code, started.status_code) == (200, 302)
    file = awaited(ana, started)
    assert (file.getvalue(), file["Content-Disposition"]) == (at_once.content, at_once["Content-Disposition"])


def test_a_public_campaigns_long_log_takes_an_account_but_no_seat(table, monkeypatch):
    monkeypatch.setattr(log, "MOST_AT_ONCE", 1)
    table.post("GM", "[tirada 1d6] [tirada 1d8] [tirada 1d4, oculta]")
    table.campaign.public = True
    table.campaign.save()
    url = reverse("chronicle:spreadsheet", args=[table.campaign.key])
    assert "hace falta una cuenta" in table.client("anonymous").get(url, follow=True).text
    assert downloaded(table.client("outsider"), url).getvalue().count(b"\n") == 3

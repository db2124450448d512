"""A campaign of 20,000 posts, each with a roll, for benchmarks/heavy.py: all that reads or writes the whole of it."""

from functools import partial
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from benchmarks import story
from benchmarks.big_scenes import Requests, holding
from benchmarks.build import SeededDice
from benchmarks.copying import repeat
from benchmarks.timing import WrongAnswer
from candil.rehearsals.stage import Stage, someone
from jobs import queue, running
from jobs.models import Job
from jobs.tasks import task_of

PUBLISHED = 100


def long_campaign(posts: int) -> Stage:
    random, stage = Random(1), Stage.set(someone(), "wod", {}, "Larga")
    for name in story.PLAYERS:
        stage.cast(name, story.GAMES["wod"].player, someone())
    scene = stage.scene("El embalse", story.PLAYERS)
    for _ in range(PUBLISHED):
        text = f"{story.prose(random)}\n\n{random.choice(story.GAMES['wod'].checks)}"
        stage.post(scene, random.choice(story.PLAYERS), text, SeededDice(random))
    repeat(scene, posts // PUBLISHED)
    return stage


def spreadsheet(rows: int) -> SimpleUploadedFile:
    random = Random(2)
    texts = [story.prose(random) for _ in range(PUBLISHED)]
    lines = (f'Escena {n // 500},2020-01-25,Alguien {n % 50},"{n} {texts[n % PUBLISHED]}"' for n in range(rows))
    return SimpleUploadedFile("posts.csv", "\n".join(["scene,date,character,text", *lines]).encode())


def long_log(posts: int = 20_000) -> Requests:
    stage, gm = long_campaign(posts), Client()
    gm.force_login(stage.gm.user)

    def url(route: str) -> str:
        return reverse(route, args=[stage.campaign.key])

    def show(address: str, text: str) -> None:
        holding(gm.get(address), text)

    def start(address: str, **form: object) -> None:
        started = gm.post(address, form, follow=True) if form else gm.get(address, follow=True)
        holding(started, "<progress")

    def work() -> Job:
        job = queue.claim(timezone.now())
        running.run(task_of(job))
        return Job.objects.get(pk=job.pk)

    def collect(job: Job, lines: int) -> None:
        if gm.get(reverse("jobs:file", args=[job.key])).getvalue().count(b"\n") != lines:
            raise WrongAnswer(f"The file does not have {lines} lines.")

    show(url("chronicle:log"), "El embalse")
    yield f"The GM's screen, {posts:,} posts", partial(show, url("desk:screen"), 'id="secrets"')
    for visit in ("first visit", "later visit"):
        yield f"The fairness page, {posts:,} rolls, {visit}", partial(show, url("chronicle:luck"), 'class="bar"')
    yield f"Asking for the log's CSV, {posts:,} rolls", partial(start, url("chronicle:spreadsheet"))
    yield "Downloading it", partial(collect, work(), posts + 1)
    for name, address in {
        "a book": url("books:epub"),
        "the archive": url("transfer:export"),
        "one's own data": reverse("transfer:own_data"),
    }.items():
        yield f"Asking for {name}, {posts:,} posts", partial(start, address)
        Job.objects.all().delete()
    rows = posts * 3 // 4
    yield (
        f"Sending a spreadsheet of {rows:,} posts",
        partial(start, url("transfer:upload_posts"), sheet=spreadsheet(rows)),
    )
    seen = work().attempt
    yield "Reviewing it", partial(show, url("transfer:review_posts"), "Alguien 49")
    yield "Confirming it", partial(start, url("transfer:review_posts"), seen=seen)
    Job.objects.all().delete()

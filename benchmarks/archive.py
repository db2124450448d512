"""How much memory and time a long campaign takes to export and import, and how long others wait meanwhile.

    python -m benchmarks.archive [POSTS]

It makes a throwaway site on SQLite. To measure PostgreSQL, give it an empty database with --database.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from django.core.management import call_command

from candil import environment
from candil.cli import startup

WORDS_A_POST = 100
BETWEEN_POSTS = 0.5


def long_campaign(posts):
    """A few posts go through `publish`, and the rest are copies of them with other words. Returns a way to post."""
    from accounts.models import User
    from campaigns.ledger.models import Change, Event, Ledger, Roll
    from candil.rehearsals.stage import GM, Stage
    from posts.models import Card, Passage, Post, Scene
    from posts.models.scenes import page_of
    from rules.dice import SystemDice
    from transfer.archive.inserting import insert, reserve_ids

    stage = Stage.set(User.objects.create_user("gm", is_superuser=True), "wod", {}, "Long")
    stage.cast("Ana", {})
    scene = stage.scene("Long", ["Ana"])
    # Of every 20 posts, four have a roll and one a secret.
    rolling = stage.post(scene, "Ana", "WORDS [tirada Fuerza + Pelea]", SystemDice())
    secret = stage.post(scene, GM, "WORDS [privado=Ana]Psst.[/privado]", SystemDice())
    plain = stage.post(scene, "Ana", "WORDS", SystemDice())
    assert not Change.objects.filter(event__cards__post=rolling).exists()
    models = [Event, Roll, Post, Passage, Card]
    pattern = {model: model.objects.values().last() for model in models}
    originals = [Post.objects.values().get(pk=post.pk) for post in [rolling] * 4 + [secret] + [plain] * 15]
    ids = {model: iter(reserve_ids(model, posts)) for model in models}
    chance = random.Random(1)
    words = ["".join(chance.choices("aáeeioóulmnrsstdc", k=chance.randint(2, 9))) for _ in range(5000)]
    rows = {model: [] for model in models}

    def copy(model, original=None, **values):
        rows[model].append((original or pattern[model]) | {"id": next(ids[model])} | values)
        return rows[model][-1]["id"]

    for number in range(4, posts + 1):
        original, key, sequence = originals[number % 20], f"{number:010}", plain.sequence + number
        prose = " ".join(chance.choices(words, k=WORDS_A_POST))
        texts = {column: original[column].replace("WORDS", prose) for column in ("text", "html", "plain")}
        place = {"sequence": sequence, "number": number, "page": page_of(number)}
        post = copy(Post, original, key=key, draft_key=key, **place, **texts)
        if original["id"] == rolling.pk:
            event = copy(Event, key=key, sequence=sequence)
            copy(Roll, event_id=event)
            copy(Card, post_id=post, event_id=event)
        elif original["id"] == secret.pk:
            copy(Passage, key=key, post_id=post)
        if number % 2000 == 0 or number == posts:
            for model in models:
                insert(model, rows[model])
                rows[model].clear()
    Scene.objects.filter(pk=scene.pk).update(numbered=posts)
    Ledger.objects.filter(campaign=stage.campaign).update(sequence=plain.sequence + posts)
    return lambda: stage.post(scene, "Ana", "Sigo aquí. [tirada 1d6]", SystemDice())


def timed(post):
    began = time.monotonic()
    post()
    return time.monotonic() - began


def waits_line(waits):
    return f"{len(waits)} posts, median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s"


def measure(post, *command):
    """Run `candil` in a process of its own, and post from this one until it ends."""
    began, waits = time.monotonic(), []
    process = subprocess.Popen([sys.executable, "-m", "candil", *command], stdout=subprocess.DEVNULL)
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        waits.append(timed(post))
        time.sleep(BETWEEN_POSTS)
    process.returncode, usage = os.waitstatus_to_exitcode(ended[1]), ended[2]
    if process.returncode:
        sys.exit(f"candil {command[0]} failed.")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    spent = f"{usage.ru_utime + usage.ru_stime:.0f} s of processor, {time.monotonic() - began:.0f} s in all"
    startup.say(f"{command[0]}: {megabytes:.0f} MB at most, {spent}; meanwhile {waits_line(waits)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("posts", nargs="?", type=int, default=100_000)
    parser.add_argument("--database", metavar="URL", default="")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        environment.isolate(folder)
        os.environ["DATABASE_URL"] = args.database
        startup.set_up()
        call_command("migrate", verbosity=0)
        from posts.models import Post

        post, file = long_campaign(args.posts), Path(folder, "long.zip")
        startup.say(f"alone: {waits_line([timed(post) for _ in range(20)])}")
        measure(post, "export", "Long", file)
        before = Post.objects.latest("pk").scene.campaign
        measure(post, "import", file)
        arrived = Post.objects.exclude(scene__campaign=before).count()
        startup.say(f"{arrived} posts arrived, from a zip of {file.stat().st_size / 2**20:.0f} MB.")


if __name__ == "__main__":
    main()

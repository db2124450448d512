"""What importing a long past into a live scene costs, and what pages and searches cost afterwards.

python -m benchmarks.past_posts [POSTS] [--live POSTS]
"""

import argparse
import csv
import random
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

from django.core.management import call_command

from benchmarks.archive import long_campaign, measure
from candil import environment
from candil.cli import startup


def write_past(path, posts):
    """One post in twenty is private."""
    chance = random.Random(2)
    words = ["".join(chance.choices("aeioulmnrst", k=chance.randint(2, 9))) for _ in range(5000)]
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["scene", "date", "character", "text", "to"])
        for at in range(posts):
            text = f"[b]Faro[/b] {' '.join(chance.choices(words, k=40))}"
            rows.writerow(["Long", datetime(2020, 1, 1) + timedelta(minutes=at), "Ana", text, "Ana" * (at % 20 == 7)])


def milliseconds(client, address):
    """Of processor, the least of several tries."""
    spent = []
    for _try in range(8):
        began = time.process_time()
        assert client.get(address, headers={"host": "localhost"}).status_code == 200
        spent.append(time.process_time() - began)
    return min(spent) * 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("posts", nargs="?", type=int, default=95_000)
    parser.add_argument("--live", type=int, default=5000, help="how many posts the scene has beforehand")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        environment.isolate(folder)
        startup.set_up()
        call_command("migrate", verbosity=0)
        from django.test import Client
        from django.urls import reverse

        from accounts.models import User
        from posts.models import Scene

        post, file, client = long_campaign(args.live), Path(folder, "past.csv"), Client()
        write_past(file, args.posts)
        client.force_login(User.objects.get(username="gm"))
        scene = Scene.objects.get(title="Long")
        address, search = scene.get_absolute_url(), reverse("chronicle:search", args=[scene.campaign.key])
        before = milliseconds(client, f"{address}2/")
        measure(post, "import-posts", file, "--campaign", "Long")
        scene.refresh_from_db()
        for page in (1, scene.last_page // 2, scene.last_page - 100):
            startup.say(f"page {page}: {milliseconds(client, f'{address}{page}/') / before:.2f} times a page before")
        for word in ("faro", "nowhere"):
            startup.say(f"search for {word}: {milliseconds(client, f'{search}?q={word}'):.0f} ms")
        measure(post, "import-posts", "--undo", "--campaign", "Long")


if __name__ == "__main__":
    main()

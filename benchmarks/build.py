"""Fills an empty site for the benchmark, and describes what it holds."""

from random import Random
from typing import Any

from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from accounts.models import User
from benchmarks import story
from benchmarks.copying import repeat
from candil.rehearsals.stage import Stage
from posts import unread
from posts.models import Scene
from posts.models.scenes import POSTS_A_PAGE

# So many posts of each scene are really published, and the rest are copies of them.
PUBLISHED = 200
CAMPAIGNS = 50


class SeededDice:
    def __init__(self, random: Random) -> None:
        self.random = random

    def roll(self, sides: int) -> int:
        return self.random.randint(1, sides)


def build(sizes: list[int]) -> dict[str, Any]:
    users = {name: User.objects.create_user(f"Quien lleva a {name}", language="es") for name in story.PLAYERS}
    users[story.GM] = User.objects.create_user("Quien dirige", language="es")
    with transaction.atomic():
        for number in range(CAMPAIGNS - len(sizes) * len(story.GAMES)):
            _side_campaign(users, number)
    scenes = [_long_campaign(users, system, size) for system in story.GAMES for size in sizes]
    # As PostgreSQL does by itself on a live site. SQLite never does.
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")
    texts = Scene.objects.get(key=scenes[0]["key"]).posts.values_list("text", "html")[:PUBLISHED]
    return {
        "scenes": scenes,
        "campaigns": CAMPAIGNS,
        "users": {name: users[name].username for name in (story.READER, story.GM)},
        "texts": list(texts),
    }


def _side_campaign(users: dict[str, User], number: int) -> None:
    """One of those on the home page. In all there is something unread, and in some it is the reader's move."""
    random = Random(number)
    stage = Stage.set(users[story.GM], "wod", {}, f"Partida {number}")
    for name in story.PLAYERS:
        stage.cast(name, {}, users[name])
    for title in ("El puerto", "La cripta"):
        request = f"[pedir {story.READER}, Astucia + Compostura]" if number % 10 == 0 else ""
        stage.post(stage.scene(title, story.PLAYERS), story.GM, story.prose(random) + request, SeededDice(random))


def _long_campaign(users: dict[str, User], system: str, size: int) -> dict[str, Any]:
    # The same story at every size, so that their pages differ only in what lies behind them.
    random, game = Random(1), story.GAMES[system]
    with transaction.atomic():
        stage = Stage.set(users[story.GM], system, {}, f"Partida de {size}")
        for name in story.PLAYERS:
            stage.cast(name, game.player, users[name])
        for name in story.EXTRAS:
            stage.cast(name, game.extra)
        scene = stage.scene("El embalse", [*story.PLAYERS, story.THUG])
        moves = story.moves(game, random)
        while scene.numbered < min(size, PUBLISHED):
            move = next(moves)
            stage.post(scene, move.author, move.text, SeededDice(random), move.to)
    repeat(scene, size // scene.numbered)
    assert scene.numbered == size
    return describe(stage, scene)


def describe(stage: Stage, scene: Scene) -> dict[str, Any]:
    """The reader has read it all."""
    unread.mark_read(stage.viewer(story.READER), scene)
    place, posts = [stage.campaign.key, scene.key], scene.posts.values_list("key", flat=True)
    return {
        "system": stage.campaign.system,
        "size": scene.numbered,
        "id": scene.pk,
        "key": scene.key,
        "url": scene.get_absolute_url(),
        "news": reverse("posts:news", args=place),
        "reply": reverse("posts:reply", args=place),
        "mark": reverse("posts:mark", args=place),
        "search": reverse("chronicle:search", args=place[:1]),
        # The first and the last post of each page that is timed.
        "pages": {
            which: {
                "number": number,
                "ends": [posts.get(number=number * POSTS_A_PAGE - back) for back in (POSTS_A_PAGE - 1, 0)],
            }
            for which, number in (("first", 1), ("middle", scene.last_page // 2), ("last", scene.last_page))
        },
        "voice": stage.character(story.READER).key,
    }


def sign_in(names: dict[str, str]) -> dict[str, str]:
    """A Cookie header for each of these users."""
    cookies = {}
    for name, username in names.items():
        client = Client()
        client.force_login(User.objects.get(username=username))
        cookies[name] = "; ".join(f"{cookie.key}={cookie.value}" for cookie in client.cookies.values())
    return cookies

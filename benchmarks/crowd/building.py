"""Fills an empty site with campaigns: one of each system is really played, and the rest are copies of their rows."""

import re
from datetime import timedelta
from graphlib import TopologicalSorter
from itertools import islice
from random import Random
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max, Model
from django.utils import timezone

from accounts.models import User
from benchmarks import story
from benchmarks.build import SeededDice
from campaigns.ids import new_key, new_token
from campaigns.models import Campaign, Member
from candil.rehearsals.stage import Stage, someone
from characters.models import Character
from notices import collecting, storage
from posts import unread
from posts.models import Post, Scene

# Two full pages, and half of the last.
POSTS = 62
# Of each campaign's six members, these may have a tab open. The others have posts and notices unread.
AT_THE_TABLE = (story.GM, *story.PLAYERS[:2])
# They hold an id, though they are no foreign key.
LOOSE_IDS = ("row", "about", "source")


def build(campaigns: int) -> None:
    empty = [model for model in apps.get_models(include_auto_created=True) if not model._base_manager.exists()]
    with transaction.atomic():
        for system in story.GAMES:
            _play(system)
        _multiply([model for model in empty if model._base_manager.exists()], campaigns // len(story.GAMES))
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")


def _play(system: str) -> None:
    random, game = Random(1), story.GAMES[system]
    stage = Stage.set(someone(), system, {})
    for name in story.PLAYERS:
        stage.cast(name, game.player)
    for name in story.EXTRAS:
        stage.cast(name, game.extra)
    scene = stage.scene("El embalse", [*story.PLAYERS, story.THUG])
    moves = story.moves(game, random)
    while scene.numbered < POSTS:
        move = next(moves)
        stage.post(scene, move.author, move.text, SeededDice(random), move.to)
    for name in AT_THE_TABLE:
        unread.mark_read(stage.viewer(name), scene)
    collecting.collect(stage.campaign, timezone.now())
    storage.close_finished()


def _multiply(models: list[type[Model]], times: int) -> None:
    """Each copy has its own ids, and its own keys where those are looked up across the whole site."""
    stride = max(model._base_manager.aggregate(top=Max("pk"))["top"] for model in models)
    unique = [(User, "username"), (Campaign, "key"), (Member, "key"), (Character, "key")]
    originals = [key for model, name in unique for key in model.objects.values_list(name, flat=True)]
    keys = re.compile("|".join(originals))

    def copied(value: Any, is_id: bool, copy: int) -> Any:
        if is_id and value is not None:
            return value + stride * copy
        if isinstance(value, str) and keys.search(value):
            return keys.sub(lambda found: f"{copy:07}{originals.index(found[0]):03}", value)
        return value

    # While a row lacks its parent, SQLite searches for such rows at each insertion of a parent.
    parents = {model: {field.related_model for field in model._meta.concrete_fields} - {model} for model in models}
    ordered: list[Any] = [model for model in TopologicalSorter[Any](parents).static_order() if model in parents]
    with connection.cursor() as cursor:
        for model in ordered:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields)
            are_ids = [field.primary_key or field.is_relation or field.name in LOOSE_IDS for field in fields]
            cursor.execute(f"SELECT {columns} FROM {table}")
            rows = [list(zip(row, are_ids, strict=True)) for row in cursor.fetchall()]
            copies = ([copied(*cell, copy) for cell in row] for copy in range(1, times) for row in rows)
            while some := list(islice(copies, 5000)):
                cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})", some)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def seats() -> list[dict[str, Any]]:
    """Signs in those at each table, and gives what their tabs need to start."""
    voices = dict(Character.objects.filter(name__in=AT_THE_TABLE).values_list("player", "key"))
    scenes = {scene.campaign_id: scene for scene in Scene.objects.filter(numbered=POSTS).select_related("campaign")}
    last = dict(Post.objects.filter(number=POSTS).values_list("scene", "key"))
    found, sessions = [], []
    for member in Member.objects.select_related("user").order_by("campaign", "pk"):
        if member.role != "gm" and member.pk not in voices:
            continue
        assert member.user
        scene, csrf = scenes[member.campaign_id], (new_key() * 4)[:32]
        sessions.append(_session(member.user))
        cookie = f"{settings.SESSION_COOKIE_NAME}={sessions[-1].session_key}; {settings.CSRF_COOKIE_NAME}={csrf}"
        found.append(
            {
                "headers": {"Cookie": cookie, "X-CSRFToken": csrf},
                "username": member.user.username,
                "system": scene.campaign.system,
                "scene": scene.pk,
                "url": scene.get_absolute_url(),
                "owner": member.key,
                "voice": voices.get(member.pk, "narrator"),
                "last": last[scene.pk],
            }
        )
    Session.objects.bulk_create(sessions)
    return found


def _session(user: User) -> Session:
    held = {
        auth.SESSION_KEY: str(user.pk),
        auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
        auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
    }
    return Session(new_token(), SessionStore().encode(held), timezone.now() + timedelta(days=1))

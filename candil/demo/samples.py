"""The demo's sample campaigns, played through the real publishing path.

Each is a TOML file beside this one, named after its game:

    system, language                its system's key, and the language that it is played in
    name, description, options      the campaign
    packs                           those in its rulebook, beside the entries of NAME-rulebook.toml
    pace, lines, veils              hours to answer in, and two lists of texts
    [cast.Ana]                      as in a rehearsal, plus description, background, gear, notes, gm_notes, cameo (its
                                    ground and parts) and player (an account's name; the first is the demo player's)
    [[scene]]                       see `scenes`
    [recaps]                        each chapter's, by its title
    [[page]]                        title, text, kind
    [[clue]], [[prepared]], [notes] see `desks`
    [tour]                          see `tour`
    [[saved_roll]]                  as, name, picks (the roll builder's fields)
    [[experience]]                  as, what, reason: a request that waits for the GM
"""

import tomllib
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils import timezone, translation

from accounts.models import User
from campaigns.boundaries import Boundary
from campaigns.ids import new_key
from campaigns.ledger.models import Event
from campaigns.pictures import PORTRAIT_SIDE, redraw
from candil.demo import drawing
from candil.demo.desks import set_desk, write_clues
from candil.demo.scenes import play_scene
from candil.rehearsals.stage import GM, Stage
from characters.actions import experience
from characters.actions.texts import write_texts
from characters.models import ExperienceRequest
from chronicle.pages.actions import PageInput, save_page
from posts.actions.chapters import save_chapter
from posts.actions.pace import set_pace
from posts.actions.saved_rolls import save_roll
from posts.models import Awaited, Chapter, Post
from posts.unread.marking import mark_read

NAMES = ("hitos", "wod", "d20")
BETWEEN_POSTS = timedelta(hours=5, minutes=23)


def read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def play_sample(name: str, gm: User, player: User) -> Stage:
    sample = read(name)
    with translation.override(sample["language"]):
        stage = Stage.set(gm, sample["system"], sample.get("options", {}), sample["name"], sample["description"])
        stage.write_book(read(f"{name}-rulebook"), sample.get("packs", ()))
        for character, keys in sample["cast"].items():
            _cast(stage, character, dict(keys), player)
        write_clues(stage, sample)
        _play_story(stage, sample)
        _add_extras(stage, sample)
        set_desk(stage, sample)
    _spread_over_days(stage)
    return stage


def _play_story(stage: Stage, sample: dict[str, Any]) -> None:
    scenes = [(spec.get("chapter"), play_scene(stage, spec)) for spec in sample["scene"]]
    for title, recap in sample["recaps"].items():
        inside = [scene for chapter, scene in scenes if chapter == title]
        save_chapter(stage.viewer(GM), Chapter(campaign=stage.campaign), title, recap, inside)
    # The two visitors have kept up with all but the last scene.
    for reader in (GM, next(iter(sample["cast"]))):
        for _, scene in scenes[:-1]:
            mark_read(stage.viewer(reader), scene)


def _cast(stage: Stage, name: str, keys: dict[str, Any], player: User) -> None:
    cameo, account = keys.pop("cameo"), keys.pop("player", None)
    if account:
        player = User.objects.filter(username=account).first() or User.objects.create_user(
            account, time_zone=player.time_zone
        )
    character = stage.cast(name, keys, player)
    portrait = redraw(drawing.portrait(cameo), side=PORTRAIT_SIDE, square=True)
    write_texts(stage.viewer(GM), character, portrait=portrait)


def _add_extras(stage: Stage, sample: dict[str, Any]) -> None:
    """What a table keeps besides its story."""
    set_pace(stage.viewer(GM), sample.get("pace"))
    for kind in Boundary.Kind.values:
        for text in sample.get(f"{kind}s", ()):
            stage.campaign.boundaries.create(kind=kind, text=text)
    for page in sample.get("page", ()):
        save_page(stage.viewer(GM), new_key(), PageInput(**page))
    for roll in sample.get("saved_roll", ()):
        save_roll(stage.viewer(roll["as"]), stage.character(roll["as"]).key, roll["name"], roll["picks"])
    for wish in sample.get("experience", ()):
        experience.ask(stage.viewer(wish["as"]), stage.character(wish["as"]), wish["what"], reason=wish["reason"])


def _spread_over_days(stage: Stage) -> None:
    """A game by post is not written in one second."""
    posts = Post.objects.filter(scene__campaign=stage.campaign).order_by("-sequence")
    for back, post in enumerate(posts, 1):
        when = timezone.now() - back * BETWEEN_POSTS
        Post.objects.filter(pk=post.pk).update(created_at=when)
        Event.objects.filter(campaign=stage.campaign, sequence__lte=post.sequence).update(created_at=when)
    lately = timezone.now() - BETWEEN_POSTS
    Awaited.objects.filter(scene__campaign=stage.campaign).update(since=lately)
    ExperienceRequest.objects.filter(character__campaign=stage.campaign).update(created_at=lately)

"""The demo's sample campaigns, played through the real publishing path.

Each is a TOML file beside this one, named after its system:

    name, description, options      the campaign
    [cast.Ana]                      as in a rehearsal, plus description, background, gear, notes, gm_notes, alias,
                                    known (false hides a non-player character until it appears), and player (an
                                    account's name; the first character is the demo player's)
    [[scene]]                       title, summary, cast (names), private, closed; or out_of_character = true
    [[scene.post]]                  as, text, dice, to (addressees), as in a rehearsal;
                                    or as, answers = true, extras, dice: answers that character's waiting request,
                                    or as "GM" takes what the rules last offered;
                                    or voids = "reason": the GM voids the scene's last card
"""

import tomllib
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils import timezone

from campaigns.ledger.models import Event
from candil.accounts.models import User
from candil.rehearsals.stage import GM, Stage
from posts import access
from posts.actions.offers import take_offer
from posts.actions.scenes import set_closed
from posts.actions.void import void_event
from posts.models import Awaited, Post, Scene
from rules.dice import ScriptedDice, ScriptError
from rules.systems import SYSTEMS

BETWEEN_POSTS = timedelta(hours=5, minutes=23)


def build(gm: User, player: User) -> None:
    """Play one campaign for each system, with `gm` running it and `player` at the table."""
    for system in SYSTEMS:
        if (file := Path(__file__).with_name(f"{system}.toml")).exists():
            play_sample(system, tomllib.loads(file.read_text(encoding="utf-8")), gm, player)


def play_sample(system: str, sample: dict[str, Any], gm: User, player: User) -> Stage:
    stage = Stage.set(gm, system, sample.get("options", {}), sample["name"], sample.get("description", ""))
    for name, keys in sample["cast"].items():
        account = keys.pop("player", name)
        if keys.get("npc"):
            stage.cast(name, keys)
        else:
            stage.cast(name, keys, _account(account) if stage.characters else player)
    for spec in sample["scene"]:
        if spec.get("out_of_character"):
            scene = stage.campaign.scenes.get(out_of_character=True)
        else:
            scene = stage.scene(
                spec["title"], spec["cast"], spec.get("summary", ""), private=spec.get("private", False)
            )
        for post in spec["post"]:
            _play(stage, scene, post)
        if spec.get("closed"):
            set_closed(stage.viewer(GM), scene, True)
    _spread_over_days(stage)
    return stage


def _account(name: str) -> User:
    return User.objects.filter(username=name).first() or User.objects.create_user(name)


def _play(stage: Stage, scene: Scene, post: dict[str, Any]) -> None:
    dice = ScriptedDice(post.get("dice", ()))
    if reason := post.get("voids"):
        cards = access.cards(stage.viewer(GM), scene).filter(event__kind=Event.Kind.TAG)
        void_event(stage.viewer(GM), cards.latest("event").event, reason)
    elif post.get("answers"):
        viewer, asked = stage.viewer(post["as"]), None if post["as"] == GM else stage.character(post["as"])
        offer = access.offers(viewer, scene).filter(open=True, to=asked).latest("pk")
        take_offer(viewer, scene, offer, post.get("extras", ""), dice=dice)
    else:
        stage.post(scene, post["as"], post["text"], dice, post.get("to"))
    if dice.left:
        raise ScriptError(f"only {dice.drawn} dice were drawn by {post}")


def _spread_over_days(stage: Stage) -> None:
    """A game by post is not written in one second."""
    posts = Post.objects.filter(scene__campaign=stage.campaign).order_by("-sequence")
    for back, post in enumerate(posts, 1):
        when = timezone.now() - back * BETWEEN_POSTS
        Post.objects.filter(pk=post.pk).update(created_at=when)
        Event.objects.filter(campaign=stage.campaign, sequence__lte=post.sequence).update(created_at=when)
    Awaited.objects.filter(scene__campaign=stage.campaign).update(since=timezone.now() - BETWEEN_POSTS)

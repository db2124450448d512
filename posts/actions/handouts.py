"""Giving a page by a button. It does what `[entregar]` does, and leaves the same card."""

from collections.abc import Collection
from dataclasses import replace

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.http import Http404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.actions import lock
from campaigns.ids import new_key
from campaigns.ledger.recording import editing
from characters.roster import Roster
from posts import access, worlds
from posts.actions.steps import save_step
from posts.actions.storing import post_lone_cards
from posts.actions.transaction import scene_transaction
from posts.models import Holding, Post, Scene
from rules.dice import LowDice
from rules.effects.handouts import HAND_OUT, TO
from rules.play import play
from rules.refusals import Refused
from rules.tags.names import Named
from rules.tags.verbs import Command
from rules.tags.who import Group


def possible_receivers(viewer: Viewer) -> dict[str, str]:
    """The names of the player characters in play, by key."""
    roster = Roster.of(viewer)
    return {one.key: name for one in roster.party if (name := roster.name(one.key))}


@transaction.atomic
def hand_out(viewer: Viewer, page_key: str, to: Collection[str], giver: str | None, key: str) -> Scene:
    """Returns the scene that gets the card. `key` is for one use, so that a double click gives once. Raises Refused."""
    lock(viewer.campaign)
    viewer.memo.clear()
    roster = Roster.of(viewer)
    allowed = roster.plays(giver) if giver else viewer.is_gm
    if not (campaign_access.can_write(viewer) and allowed and set(to) <= possible_receivers(viewer).keys()):
        raise Http404
    scene = _scene_with(viewer, {*to, giver} if giver else set(to))
    with scene_transaction(viewer, scene) as record:
        if access.post_with_draft_key(viewer, scene, key):
            return scene
        world = worlds.load_world(viewer, scene, whole_campaign=True)
        handout = world.handouts.get(page_key)
        if not handout or not handout.known:
            raise Http404
        command = Command(HAND_OUT, roster.author, giver, handout, {TO: (Group(tuple(map(Named, to))),)}, key=new_key())
        # Telling what one knows is no move in a fight, so it never waits for the round's end.
        [step] = play(replace(world, fight=None), [command], LowDice())
        if step.result.no_effect:
            raise Refused(step.result.no_effect)
        event = save_step(record, viewer, scene, step, text=f"{HAND_OUT.words.es} {handout.title}", place=None)
        post = post_lone_cards(record, scene, [event])
        post.draft_key = key
        post.save(update_fields=["draft_key"])
    return scene


def _scene_with(viewer: Viewer, characters: set[str]) -> Scene:
    """The open scene with all of them in which this reader last saw a post, or else the out-of-character thread."""
    seen = Post.objects.filter(Roster.of(viewer).readable_filter("reach"), scene=OuterRef("pk"))
    latest = Subquery(seen.order_by("-sequence").values("sequence")[:1])
    scenes = list(access.scenes(viewer).filter(closed=False).annotate(latest=latest))
    access.preload_casts([(viewer, scene) for scene in scenes])
    shared = [one for one in scenes if not one.out_of_character and characters <= set(access.cast(viewer, one))]
    return max(shared or [one for one in scenes if one.out_of_character], key=lambda one: one.latest or 0)


def take_back(viewer: Viewer, page_key: str, character: str) -> None:
    with editing(viewer.campaign, campaign_access.require_gm(viewer)):
        Holding.objects.filter(character__campaign=viewer.campaign, character__key=character, page=page_key).delete()

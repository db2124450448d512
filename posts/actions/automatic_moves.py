"""Automatic moves for an absent or late player, made with that player's rights and labelled as automatic."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.http import Http404

from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.ledger.models import Event
from characters.models import Character
from characters.roster import Roster
from posts import worlds
from posts.actions.offers import take_offer
from posts.actions.steps import save_step
from posts.actions.storing import post_lone_cards
from posts.actions.transaction import scene_transaction
from posts.models import Awaited, Scene, StandingOrder
from posts.models.waiting import Reason
from posts.waiting import updating
from posts.worlds.looks import as_last_seen_by
from posts.writing.draft import PostRefused
from rules.declared import takes_action
from rules.dice import Dice
from rules.lurking import named_in
from rules.play import check, play
from rules.refusals import Refused
from rules.results import ASIDE, Result, note
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.tags.verbs import Command
from rules.world import World

PASS = "pasar"


def move_automatically(row: Awaited, dice: Dice) -> None:
    """Make the awaited move, unless its player would have been refused. Call it under the campaign's lock."""
    her, scene = row.character, row.scene
    assert her
    if not her.player or her.player.removed_at:
        return
    viewer = Viewer.of(her.player)
    with suppress(PostRefused, Http404):
        if row.offer:
            take_offer(viewer, scene, row.offer, dice=dice, automatic=True)
        elif row.reason == Reason.TURN:
            _take_her_turn(viewer, scene, her, dice)
        else:
            _go_on_without(viewer, row, her)


def _take_her_turn(viewer: Viewer, scene: Scene, her: Character, dice: Dice) -> None:
    with scene_transaction(viewer, scene) as record:
        world = worlds.load_world(viewer, scene, joining=[her.key])
        standing = StandingOrder.objects.filter(character=her, by=record.by).values_list("tag", flat=True)
        for tag in (*standing, PASS):
            if command := _as_action(tag, world, Roster.of(viewer), her.key):
                [step] = play(world, [replace(command, key=new_key(), automatic=True)], dice)
                post_lone_cards(record, scene, [save_step(record, viewer, scene, step, text=tag, place=None)])
                return


def _as_action(tag: str, world: World[Any], roster: Roster, actor: str) -> Command | None:
    try:
        command = read_tag(tag, Names(world, roster.author, actor))
    except Refused:
        return None
    seen = as_last_seen_by(world, roster, named_in(command))
    return command if command.actor_id == actor and not check(seen, command) and takes_action(seen, command) else None


def _go_on_without(viewer: Viewer, row: Awaited, her: Character) -> None:
    result = Result(note(updating.LAPSED, her.key), verb=ASIDE, actor=her.key, automatic=True)
    with scene_transaction(viewer, row.scene) as record:
        Awaited.objects.filter(pk=row.pk).delete()
        with record.event(Event.Kind.TAG, result, audience=row.audience) as event:
            pass
        post_lone_cards(record, row.scene, [event])

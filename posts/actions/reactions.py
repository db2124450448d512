"""Taking up what a roll's card offers, such as an aspect."""

from collections.abc import Collection
from dataclasses import replace

from django.http import Http404

from campaigns.access import Viewer
from campaigns.ids import new_key
from campaigns.ledger.models import Event
from characters.roster import Roster
from posts import access
from posts.actions.steps import save_step
from posts.actions.storing import post_lone_cards
from posts.actions.transaction import scene_transaction
from posts.cards.reactions import reactions_to, world_with_past
from posts.models import Post, Scene
from posts.worlds.looks import as_last_seen_by
from posts.writing.draft import PostRefused
from rules.dice import Dice
from rules.lurking import named_in
from rules.play import check, play
from rules.refusals import Refused, refusal
from rules.tags.names import Names
from rules.tags.reading import read_tag


def react(
    viewer: Viewer, scene: Scene, event: Event, key: str, choice: str, again: Collection[str], *, dice: Dice
) -> Post:
    """Post a reaction as a lone card, for those who saw the roll. `again` are dice to reroll. Raises PostRefused."""
    with scene_transaction(viewer, scene) as record:
        if not access.can_post(viewer, scene):
            raise Http404
        world = world_with_past(viewer, scene)
        offered = reactions_to(viewer, scene, [event.key], world)[event.key]
        if key not in offered:
            mine = access.cards(viewer, scene).filter(
                event__points_at=event, event__by=record.by, event__voided_by=None
            )
            if card := mine.last():
                return card.post  # a double tap
            raise PostRefused([refusal("reaction.gone")])
        reaction = offered[key][1]
        if reaction.choices and choice not in reaction.choices:
            raise PostRefused([refusal("reaction.choose")])
        tag = reaction.tag(choice, [name for name in reaction.dice if name in again])
        try:
            command = read_tag(tag, Names(world, Roster.of(viewer).author, reaction.actor))
        except Refused as error:
            raise PostRefused([error.refusal]) from None
        if reason := check(as_last_seen_by(world, Roster.of(viewer), named_in(command)), command):
            raise PostRefused([reason])
        [step] = play(world, [replace(command, key=new_key(), in_secret=event.audience_id is not None)], dice)
        return post_lone_cards(record, scene, [save_step(record, viewer, scene, step, text=tag, place=None)])

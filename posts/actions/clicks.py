"""What every button of the tracker shares: it runs once, under the lock, on the round that was on show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import Http404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.audiences import GM_ALONE, Readers
from campaigns.ids import new_key
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from campaigns.models import Audience
from characters.roster import Roster
from posts import access, worlds
from posts.actions.steps import PlayedTag, save_steps
from posts.actions.storing import post_lone_cards
from posts.actions.transaction import scene_transaction
from posts.models import Scene
from posts.waiting import updating
from rules.dice import Dice
from rules.play import dry_run, play
from rules.refusals import Refused, refused
from rules.results import Result
from rules.tags.names import Names
from rules.tags.reading import read_tag
from rules.tags.verbs import Command
from rules.world import World


@dataclass(frozen=True)
class Click:
    """One press of a button: its one-use key, and the round that was on show (0 with no fight)."""

    key: str
    round: int


@dataclass(frozen=True)
class FightContext:
    record: Recording
    viewer: Viewer
    scene: Scene
    world: World[Any]

    def command(self, tag: str, actor: str | None = None) -> Command:
        return replace(read_tag(tag, Names(self.world, Roster.of(self.viewer).author, actor)), key=new_key())

    def command_for_fighters(self, tag: str) -> Command:
        fight = self.world.fight
        unknown = fight and all(self.world.is_unnoticed(one.id) for one in fight.fighters)
        return self.command(f"{tag}, oculta" if unknown else tag)

    def try_dry(self, commands: Sequence[Command]) -> None:
        for run in dry_run(self.world, commands):
            if reason := run.refusal:
                raise Refused(reason)

    def carry_out(self, commands: Sequence[Command], dice: Dice) -> list[Event]:
        self.try_dry(commands)
        played = [PlayedTag(step, step.command.verb.words.es, None) for step in play(self.world, commands, dice)]
        return save_steps(self.record, self.viewer, self.scene, played)

    def ruling(self, after: World[Any], result: Result, readers: Readers | None, **fields: Any) -> list[Event]:
        audience = Audience.of(self.viewer.campaign.pk, readers)
        with self.record.event(Event.Kind.TAG, result, audience=audience, **fields) as event:
            worlds.store_world(self.viewer, self.scene, event, self.world, after)
        updating.note_play(self.record, self.viewer, self.scene, self.world, after)
        return [event]

    def who_knows(self, key: str) -> Readers | None:
        if (fighter := self.world.fighter(key)) and fighter.seen_by is not None:
            return Readers(frozenset(fighter.seen_by))
        if key not in self.world.strangers:
            return None
        roster = Roster.of(self.viewer)
        return Readers(roster.audiences.get(roster.people[key].known_to_id or 0, GM_ALONE).characters)


def once(
    viewer: Viewer, scene: Scene, click: Click, act: Callable[[FightContext], list[Event]], joining: Sequence[str] = ()
) -> None:
    """Run a tracker action under the lock, once for each click. Raises Refused, having changed nothing."""
    campaign_access.require_gm(viewer)
    with scene_transaction(viewer, scene) as record:
        if scene.out_of_character:
            raise Http404
        if access.post_with_draft_key(viewer, scene, click.key):
            return  # a double click
        if scene.closed:
            raise refused("post.not_allowed")
        if not set(joining) <= set(access.speakers(viewer, scene)):
            raise refused("fight.moved_on")
        world = worlds.load_world(viewer, scene, joining=joining)
        if click.round != (world.fight.round if world.fight else 0):
            raise refused("fight.moved_on")
        post = post_lone_cards(record, scene, act(FightContext(record, viewer, scene, world)))
        post.draft_key = click.key
        post.save(update_fields=["draft_key"])

"""The GM's actions in the fight tracker. Each is an event, shown as a lone card in the scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.http import Http404

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.audiences import GM_ALONE, Readers, readers_of
from campaigns.ids import new_key
from campaigns.ledger.models import Event
from campaigns.ledger.recording import Recording
from campaigns.models import Audience
from characters.roster import Roster
from characters.shared_rows import handle_of
from posts import access, worlds
from posts.actions.steps import PlayedTag, intersection_of, introduce_npcs, save_steps
from posts.actions.storing import post_lone_cards
from posts.actions.transaction import scene_transaction
from posts.models import Awaited, CastMember, GameClock, Scene
from posts.models.waiting import Reason
from posts.waiting import updating
from posts.wording.dates import to_minutes
from posts.worlds.fights import strangers
from rules import declared
from rules.common import lineup
from rules.common.fights import SAME_START, SURPRISE
from rules.dice import Dice
from rules.effects.conditions import SET_CONDITION, take_off
from rules.play import dry_run, play
from rules.refusals import Refused, refused
from rules.results import ASIDE, Result, note
from rules.tags.names import Named, Names
from rules.tags.reading import read_tag
from rules.tags.verbs import Command
from rules.tags.who import Group
from rules.world import World


@dataclass(frozen=True)
class Click:
    """One press of a button: its one-use key, and the round that was on show (0 with no fight)."""

    key: str
    round: int


@dataclass(frozen=True)
class _FightContext:
    record: Recording
    viewer: Viewer
    scene: Scene
    world: World[Any]

    def command(self, tag: str) -> Command:
        return replace(read_tag(tag, Names(self.world, Roster.of(self.viewer).author)), key=new_key())

    def carry_out(self, commands: Sequence[Command], dice: Dice) -> list[Event]:
        for run in dry_run(self.world, commands):
            if reason := run.refusal:
                raise Refused(reason)
        played = [PlayedTag(step, step.command.verb.words.es, None) for step in play(self.world, commands, dice)]
        return save_steps(self.record, self.viewer, self.scene, played)

    def ruling(self, after: World[Any], result: Result, readers: Readers | None, **fields: Any) -> list[Event]:
        audience = Audience.of(self.viewer.campaign.pk, readers)
        with self.record.event(Event.Kind.TAG, result, audience=audience, **fields) as event:
            worlds.store_world(self.viewer, self.scene, event, self.world, after)
        updating.note_play(self.record, self.viewer, self.scene, self.world, after)
        return [event]

    def who_knows(self, key: str) -> Readers | None:
        if key not in self.world.strangers:
            return None
        roster = Roster.of(self.viewer)
        return Readers(roster.audiences.get(roster.people[key].known_to_id or 0, GM_ALONE).characters)


def _once(
    viewer: Viewer, scene: Scene, click: Click, act: Callable[[_FightContext], list[Event]], joining: Sequence[str] = ()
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
        post = post_lone_cards(record, scene, act(_FightContext(record, viewer, scene, world)))
        post.draft_key = click.key
        post.save(update_fields=["draft_key"])


def add_fighters(
    viewer: Viewer,
    scene: Scene,
    click: Click,
    keys: Sequence[str],
    *,
    declared: bool = False,
    unseen: bool = True,
    surprising: Sequence[str] = (),
    dice: Dice,
) -> None:
    """Start a fight, or add to it. With `unseen`, those that the players have not met join it in secret.

    Those `surprising` the rest are fighters too.
    """

    def act(ctx: _FightContext) -> list[Event]:
        roster, cast = Roster.of(viewer), access.cast(viewer, scene)
        hidden = strangers(roster, ctx.world.cast_ids) if unseen else frozenset()
        commands: list[Command] = []
        for secret in (False, True):
            # The fighters are put in afterwards, as they may be too many for a tag's text.
            command = ctx.command(f"combate todos{', declarado' * declared}{', oculta' * secret}")
            if named := tuple(Named(key) for key in keys if (key in hidden) == secret):
                values = dict(command.values)
                if surprising:
                    values[SURPRISE] = (Group(tuple(one for one in named if one.id in surprising)),)
                if commands:
                    values[SAME_START] = (True,)
                commands.append(replace(command, subject=Group(named), values=values))
        if not commands:
            raise refused("fight.nobody")
        CastMember.objects.bulk_create(
            CastMember(scene=scene, character_id=roster.people[key].pk) for key in keys if key not in cast
        )
        return ctx.carry_out(commands, dice)

    keys = list(dict.fromkeys([*keys, *surprising]))
    _once(viewer, scene, click, act, joining=keys)


def end_round(viewer: Viewer, scene: Scene, click: Click, *, dice: Dice) -> None:
    _once(viewer, scene, click, lambda ctx: ctx.carry_out([_command_for_fighters("turno", ctx)], dice))


def end_fight(viewer: Viewer, scene: Scene, click: Click, *, dice: Dice) -> None:
    _once(viewer, scene, click, lambda ctx: ctx.carry_out([_command_for_fighters("combate fin", ctx)], dice))


def _command_for_fighters(tag: str, ctx: _FightContext) -> Command:
    fight = ctx.world.fight
    unknown = fight and all(one.id in ctx.world.strangers for one in fight.fighters)
    return ctx.command(f"{tag}, oculta" if unknown else tag)


def remove_fighter(viewer: Viewer, scene: Scene, click: Click, key: str) -> None:
    _once(viewer, scene, click, lambda ctx: ctx.ruling(*lineup.withdraw(ctx.world, key), ctx.who_knows(key)))


def show_fighter(viewer: Viewer, scene: Scene, click: Click, key: str) -> None:
    def act(ctx: _FightContext) -> list[Event]:
        if key not in ctx.world.strangers or not ctx.world.fighter(key):
            raise refused("fight.moved_on")
        with ctx.record.event(Event.Kind.TAG, Result(note("fight.shows", key), verb=ASIDE)) as event:
            introduce_npcs(viewer, scene, [key], None)
        return [event]

    _once(viewer, scene, click, act)


def skip_fighter(viewer: Viewer, scene: Scene, click: Click, key: str) -> None:
    _once(viewer, scene, click, lambda ctx: ctx.ruling(*lineup.skip(ctx.world, key), ctx.who_knows(key)))


def move_fighter(viewer: Viewer, scene: Scene, click: Click, key: str, places: int) -> None:
    def known_order(world: World[Any]) -> list[str]:
        return [one.id for one in (world.fight.fighters if world.fight else ()) if one.id not in world.strangers]

    def act(ctx: _FightContext) -> list[Event]:
        after, result = lineup.move(ctx.world, key, places)
        # A card that changed nothing for the players would tell them of a stranger.
        return ctx.ruling(after, result, GM_ALONE if known_order(after) == known_order(ctx.world) else None)

    _once(viewer, scene, click, act)


def adjust_declaration(
    viewer: Viewer, scene: Scene, click: Click, event_key: str, modifier: int, target: str | None
) -> None:
    """Change a declared action's modifier or target. Those who saw the declaration see the change."""

    def act(ctx: _FightContext) -> list[Event]:
        world = ctx.world
        waiting = next((one for one in declared.in_order_of_play(world) if one.event == event_key), None)
        if not waiting or (target and target not in world.cast_ids):
            raise refused("declared.gone")
        declaring = viewer.campaign.events.get(key=event_key)
        after, result = declared.adjust(world, waiting, modifier, target)
        introduce_npcs(viewer, scene, [target], readers_of(declaring.audience))
        return ctx.ruling(after, result, readers_of(declaring.audience), points_at=declaring, blind=declaring.blind)

    _once(viewer, scene, click, act)


def end_condition(viewer: Viewer, scene: Scene, click: Click, key: str, handle: str) -> None:
    """The card is for those who knew of both the character and the condition."""

    def act(ctx: _FightContext) -> list[Event]:
        conditions = ctx.world[key].conditions if key in ctx.world.characters else ()
        if not (borne := next((one for one in conditions if handle_of(one) == handle), None)):
            raise refused("fight.moved_on")
        after, said = take_off(ctx.world, key, borne)
        knew = None if said.among is None else Readers(frozenset(said.among))
        return ctx.ruling(after, Result(said, verb=SET_CONDITION.key), intersection_of(ctx.who_knows(key), knew))

    _once(viewer, scene, click, act)


def set_clock(viewer: Viewer, scene: Scene, click: Click, moment: datetime) -> None:
    """Set the scene's date and time. Unlike the `[tiempo]` tag, this heals nobody."""

    def act(ctx: _FightContext) -> list[Event]:
        clock = GameClock.objects.filter(scene=scene).first() or GameClock(scene=scene)
        clock.minutes = to_minutes(moment)
        with ctx.record.event(Event.Kind.TAG, Result(note("clock.set", minutes=clock.minutes), verb=ASIDE)) as event:
            clock.save()
        return [event]

    _once(viewer, scene, click, act)


def stop_waiting(viewer: Viewer, scene: Scene, key: str) -> None:
    """Stop waiting for a character whom a post named as next."""
    campaign_access.require_gm(viewer)
    with scene_transaction(viewer, scene) as record:
        Awaited.objects.filter(scene=scene, character__key=key, reason=Reason.NAMED).delete()
        updating.changes_in(record, scene)

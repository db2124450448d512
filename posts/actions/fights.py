"""The GM's actions in the fight tracker. Each is an event, shown as a lone card in the scene."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from campaigns import access as campaign_access
from campaigns.access import Viewer
from campaigns.audiences import GM_ALONE, Readers, readers_of
from campaigns.ledger.models import Event
from characters.roster import Roster
from characters.shared_rows import handle_of
from posts import access, worlds
from posts.actions.ambush import Lookout, lookout_checks, roll_lookouts
from posts.actions.clicks import Click, FightContext, once
from posts.actions.steps import intersection_of, introduce_npcs
from posts.actions.transaction import scene_transaction
from posts.actions.walks import find_ways_early
from posts.models import Awaited, CastMember, GameClock, Scene
from posts.models.waiting import Reason
from posts.waiting import updating
from posts.wording.dates import to_minutes
from posts.worlds.fights import strangers
from rules import declared, lurking
from rules.common import lineup
from rules.common.fights import SAME_START, SURPRISE
from rules.dice import Dice
from rules.effects.conditions import SET_CONDITION, take_off
from rules.refusals import refused
from rules.results import ASIDE, Result, note
from rules.tags.names import Named
from rules.tags.verbs import Command
from rules.tags.who import Group
from rules.world import World


def add_fighters(
    viewer: Viewer,
    scene: Scene,
    click: Click,
    keys: Sequence[str],
    *,
    declared: bool = False,
    unseen: bool = True,
    surprising: Sequence[str] = (),
    lookout: Lookout | None = None,
    dice: Dice,
) -> None:
    """Start a fight, or add to it. With `unseen`, those that the players cannot see or have not met join in secret.

    Those `surprising` the rest are fighters too. With a `lookout`, the rest first roll to notice them.
    """

    def starting(ctx: FightContext, aware: Sequence[str]) -> list[Command]:
        lurkers = (key for key in keys if ctx.world[key].npc and lurking.is_out_of_sight(ctx.world, key))
        hidden = strangers(Roster.of(viewer), ctx.world.cast_ids).union(lurkers) if unseen else frozenset()
        commands: list[Command] = []
        for secret in (False, True):
            # The fighters are put in afterwards, as they may be too many for a tag's text.
            command = ctx.command(f"combate todos{', declarado' * declared}{', oculta' * secret}")
            if named := tuple(Named(key) for key in keys if (key in hidden) == secret):
                values = dict(command.values)
                if surprising:
                    values[SURPRISE] = (Group(tuple(one for one in named if one.id in aware)),)
                if commands:
                    values[SAME_START] = (True,)
                commands.append(replace(command, subject=Group(named), values=values))
        if not commands:
            raise refused("fight.nobody")
        return commands

    def act(ctx: FightContext) -> list[Event]:
        roster, cast = Roster.of(viewer), access.cast(viewer, scene)
        commands = starting(ctx, surprising)
        CastMember.objects.bulk_create(
            CastMember(scene=scene, character_id=roster.people[key].pk) for key in keys if key not in cast
        )
        if not lookout:
            return ctx.carry_out(commands, dice)
        if not surprising:
            raise refused("ambush.nobody")
        ctx.try_dry(commands)
        checks = lookout_checks(ctx, [key for key in keys if key not in surprising], lookout)
        ctx, noticed, rolls = roll_lookouts(ctx, checks, dice)
        return [*rolls, *ctx.carry_out(starting(ctx, [*surprising, *noticed]), dice)]

    keys = list(dict.fromkeys([*keys, *surprising]))
    once(viewer, scene, click, act, joining=keys)


def end_round(viewer: Viewer, scene: Scene, click: Click, *, dice: Dice) -> None:
    find_ways_early(viewer, scene)
    once(viewer, scene, click, lambda ctx: ctx.carry_out([ctx.command_for_fighters("turno")], dice))


def end_fight(viewer: Viewer, scene: Scene, click: Click, *, dice: Dice) -> None:
    once(viewer, scene, click, lambda ctx: ctx.carry_out([ctx.command_for_fighters("combate fin")], dice))


def remove_fighter(viewer: Viewer, scene: Scene, click: Click, key: str) -> None:
    once(viewer, scene, click, lambda ctx: ctx.ruling(*lineup.withdraw(ctx.world, key), ctx.who_knows(key)))


def show_fighter(viewer: Viewer, scene: Scene, click: Click, key: str) -> None:
    def act(ctx: FightContext) -> list[Event]:
        if not ctx.world.is_unnoticed(key) or not ctx.world.fighter(key):
            raise refused("fight.moved_on")
        with ctx.record.event(Event.Kind.TAG, Result(note("fight.shows", key), verb=ASIDE)) as event:
            introduce_npcs(viewer, scene, [key], None)
            worlds.store_world(viewer, scene, event, ctx.world, after := lurking.shown(ctx.world, [key]))
        updating.note_play(ctx.record, viewer, scene, ctx.world, after)
        return [event]

    once(viewer, scene, click, act)


def skip_fighter(viewer: Viewer, scene: Scene, click: Click, key: str) -> None:
    once(viewer, scene, click, lambda ctx: ctx.ruling(*lineup.skip(ctx.world, key), ctx.who_knows(key)))


def move_fighter(viewer: Viewer, scene: Scene, click: Click, key: str, places: int) -> None:
    def known_order(world: World[Any]) -> list[str]:
        return [one.id for one in (world.fight.fighters if world.fight else ()) if not world.is_unnoticed(one.id)]

    def act(ctx: FightContext) -> list[Event]:
        after, result = lineup.move(ctx.world, key, places)
        # A card that changed nothing for the players would tell them of a stranger.
        return ctx.ruling(after, result, GM_ALONE if known_order(after) == known_order(ctx.world) else None)

    once(viewer, scene, click, act)


def adjust_declaration(
    viewer: Viewer, scene: Scene, click: Click, event_key: str, modifier: int, target: str | None
) -> None:
    """Change a declared action's modifier or target. Those who saw the declaration see the change."""

    def act(ctx: FightContext) -> list[Event]:
        world = ctx.world
        waiting = next((one for one in declared.in_order_of_play(world) if one.event == event_key), None)
        if not waiting or (target and target not in world.cast_ids):
            raise refused("declared.gone")
        declaring = viewer.campaign.events.get(key=event_key)
        after, result = declared.adjust(world, waiting, modifier, target)
        introduce_npcs(viewer, scene, [target], readers_of(declaring.audience))
        return ctx.ruling(after, result, readers_of(declaring.audience), points_at=declaring, blind=declaring.blind)

    once(viewer, scene, click, act)


def end_condition(viewer: Viewer, scene: Scene, click: Click, key: str, handle: str) -> None:
    """The card is for those who knew of both the character and the condition."""

    def act(ctx: FightContext) -> list[Event]:
        conditions = ctx.world[key].conditions if key in ctx.world.characters else ()
        if not (borne := next((one for one in conditions if handle_of(one) == handle), None)):
            raise refused("fight.moved_on")
        after, said = take_off(ctx.world, key, borne)
        knew = None if said.among is None else Readers(frozenset(said.among))
        return ctx.ruling(after, Result(said, verb=SET_CONDITION.key), intersection_of(ctx.who_knows(key), knew))

    once(viewer, scene, click, act)


def set_clock(viewer: Viewer, scene: Scene, click: Click, moment: datetime) -> None:
    """Set the scene's date and time. Unlike the `[tiempo]` tag, this heals nobody."""

    def act(ctx: FightContext) -> list[Event]:
        clock = GameClock.objects.filter(scene=scene).first() or GameClock(scene=scene)
        clock.minutes = to_minutes(moment)
        with ctx.record.event(Event.Kind.TAG, Result(note("clock.set", minutes=clock.minutes), verb=ASIDE)) as event:
            clock.save()
        return [event]

    once(viewer, scene, click, act)


def stop_waiting(viewer: Viewer, scene: Scene, key: str) -> None:
    """Stop waiting for a character whom a post named as next."""
    campaign_access.require_gm(viewer)
    with scene_transaction(viewer, scene) as record:
        Awaited.objects.filter(scene=scene, character__key=key, reason=Reason.NAMED).delete()
        updating.changes_in(record, scene)

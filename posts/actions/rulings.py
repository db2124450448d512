"""Small rulings that the GM makes from the tracker."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.access import Viewer
from campaigns.ledger.models import Event
from campaigns.models import Audience
from characters.rulings import rulings_for
from characters.sides import Side
from posts.actions.clicks import Click, FightContext, once
from posts.actions.steps import PlayedTag, save_steps
from posts.models import Scene
from rules.common import lineup
from rules.common.resting import next_stretch, rest_until_healed
from rules.dice import Dice
from rules.play import check
from rules.refusals import Refused, refused
from rules.results import ASIDE, Result, note


def change_side(viewer: Viewer, scene: Scene, click: Click, keys: Sequence[str], side: Side) -> None:
    def act(ctx: FightContext) -> list[Event]:
        rows = viewer.campaign.characters.filter(key__in=set(keys) & set(ctx.world.cast_ids)).order_by("pk")
        events = []
        for row in rows:
            stored = "" if side is Side.usual(npc=row.npc) else side.value
            if row.side != stored:
                audience = Audience.of(viewer.campaign.pk, ctx.who_knows(row.key))
                result = Result(note(f"side.{side.value}", row.key), verb=ASIDE)
                with ctx.record.event(Event.Kind.TAG, result, audience=audience) as event:
                    row.side = stored
                    row.save()
                events.append(event)
        if not events:
            raise refused("fight.moved_on")
        return events

    once(viewer, scene, click, act)


def switch_rounds(viewer: Viewer, scene: Scene, click: Click, *, declared: bool, dice: Dice) -> None:
    """On a switch to immediate rounds, whatever is already declared is rolled."""

    def act(ctx: FightContext) -> list[Event]:
        step = lineup.switch_rounds(ctx.world, ctx.command_for_fighters("turno"), dice, to_declared=declared)
        return save_steps(ctx.record, viewer, scene, [PlayedTag(step, "", None)])

    once(viewer, scene, click, act)


def rest(viewer: Viewer, scene: Scene, click: Click, keys: Sequence[str], *, dice: Dice) -> None:
    """Time passes for the scene until these characters are healed."""

    def act(ctx: FightContext) -> list[Event]:
        world, needed, time = ctx.world, rulings_for(viewer.campaign).rest_needed, ctx.command("tiempo 1 día")
        ids = [id for id in world.cast_ids if id in keys and id not in world.fighting_elsewhere]
        if reason := check(world, replace(time, subject=1)):
            raise Refused(reason)
        if not next_stretch(world, ids, needed):
            raise refused("rest.nobody")
        step = rest_until_healed(world, time, ids, needed, dice)
        return save_steps(ctx.record, viewer, scene, [PlayedTag(step, time.verb.words.es, None)])

    once(viewer, scene, click, act)

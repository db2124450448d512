"""Perception against an ambush: whoever notices it is not surprised."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaigns.ledger.models import Event
from posts.actions.clicks import FightContext
from posts.actions.steps import PlayedTag, save_steps
from rules import bearing
from rules.dice import Dice
from rules.play import Step, dry_run, play
from rules.refusals import Refused, refused
from rules.results import note
from rules.system import System
from rules.tags.verbs import Command


@dataclass(frozen=True)
class Lookout:
    """What those who are ambushed roll."""

    traits: str
    difficulty: int | None = None


def lookout_checks(ctx: FightContext, victims: Sequence[str], lookout: Lookout) -> list[Command]:
    """Raises Refused. They are hidden, since they would tell of an ambush by someone who may stay unseen."""
    check, difficulty = System.of(ctx.world).check, lookout.difficulty
    tag = f"{check.words.es} {lookout.traits}{'' if difficulty is None else f', dif {difficulty}'}, oculta"
    commands = [ctx.command(tag, actor=id) for id in victims if bearing.can_act(ctx.world, id)]
    for run in dry_run(ctx.world, commands):
        if reason := run.refusal:
            raise Refused(reason)
        if run.low.result.figures.outcome is None:
            raise refused("ambush.no_difficulty")
    return commands


def roll_lookouts(
    ctx: FightContext, checks: Sequence[Command], dice: Dice
) -> tuple[FightContext, list[str], list[Event]]:
    """Returns the context as the rolls leave it, those who noticed, and the rolls' events."""
    steps = [_titled(step) for step in play(ctx.world, checks, dice)]
    events = save_steps(ctx.record, ctx.viewer, ctx.scene, [PlayedTag(step, "", None) for step in steps])
    passed = [step.command.actor for step in steps if (outcome := step.result.figures.outcome) and outcome.passed]
    return replace(ctx, world=steps[-1].after if steps else ctx.world), passed, events


def _titled(step: Step) -> Step:
    return replace(step, result=replace(step.result, title=note("ambush.lookout", step.command.actor)))

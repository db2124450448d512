"""Carrying out a post's tags: refuse first, then roll."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from rules import declared, reach
from rules.dice import Dice, HighDice, LowDice
from rules.lurking import named_in, shown_by
from rules.refusals import Refusal, Refused, refusal
from rules.results import ASIDE, DECLARATION, Note, Ref, Result, note
from rules.system import System
from rules.tags.verbs import BLIND, FORCE, HIDDEN, Command, Verb
from rules.text import digest_of
from rules.world import Declaration, PastRoll, World


@dataclass(frozen=True)
class Step:
    command: Command
    before: World[Any]
    after: World[Any]
    result: Result
    # Steps that come first and belong to the posts of earlier declarations: their actions, or their withdrawal.
    first: tuple["Step", ...] = ()


@dataclass(frozen=True)
class DryRun:
    """One tag, tried with the worst and the best dice. Its results are never shown."""

    low: Step
    # Lazy, because few callers need it and it is slow: the best dice roll again up to the limit.
    try_high: Callable[[], Step]
    # No tag of its post drew a die, and the map hid nothing from its author, so `low` is what the real run would give.
    certain: bool = False

    @property
    def high(self) -> Step:
        return self.try_high()

    @property
    def refusal(self) -> Refusal | None:
        """A post is refused only if the tag is impossible with both the worst and the best dice."""
        reason = self.low.result.no_effect
        return reason if reason and self.high.result.no_effect else None

    @property
    def declares(self) -> bool:
        return self.low.result.verb == DECLARATION

    @property
    def doubt(self) -> Refusal | None:
        command, start = self.low.command, self.low
        if command.verb.ends_round and start.first:
            start = start.first[0]
        return command.verb.doubt(start.before, command) if command.verb.doubt else None

    @property
    def warning(self) -> Refusal | None:
        command, world = self.low.command, self.low.before
        own = command.verb.warning(world, command) if command.verb.warning and not world.flashback else None
        return own or (None if self.low.result.no_effect else reach.warning(world, command))


def dry_run(world: World[Any], commands: Sequence[Command]) -> list[DryRun]:
    """On the map as the author sees it: a try costs nothing, so it must find nobody out."""
    seen = reach.without_unseen(world, commands[0].author) if commands else world
    with_the_best = cache(lambda: play(seen, commands, HighDice()))

    def high(place: int) -> Step:
        return with_the_best()[place]

    lows = play(seen, commands, worst := LowDice())
    return [DryRun(low, partial(high, place), seen is world and not worst.used) for place, low in enumerate(lows)]


def play(world: World[Any], commands: Sequence[Command], dice: Dice) -> list[Step]:
    """Each tag sees what the ones before it did. One that has become impossible has no effect."""
    steps: list[Step] = []
    for command in commands:
        step = _step(world, _for_those_who_noticed(command, steps), dice)
        steps.append(replace(step, after=shown_by(step.after, step.command, hidden=step.result.hidden)))
        world = _with_past_rolls(steps[-1])
    return steps


def _for_those_who_noticed(command: Command, earlier: Sequence[Step]) -> Command:
    if not command.behind or command.addressed is None:
        return command
    noticed = (step.result.readers for step in earlier if step.command.key in command.behind)
    return replace(command, addressed=command.addressed.intersection(*noticed))


def _step(world: World[Any], command: Command, dice: Dice) -> Step:
    planned = declared.as_planned(world, command) if declared.may_wait(world, command) else world
    if reason := _check_without_reach(planned, command):
        return _no_effect(world, command, reason)
    waits = declared.must_wait(planned, command)
    # What is done at once in a declared round is done from where the actor stands.
    standing = declared.may_wait(world, command) and not waits
    if reason := reach.check_reach(planned if waits else world, command, standing=standing):
        return _no_effect(world, command, reason)
    if waits:
        return _declare(world, command)
    first = tuple(declared_actions(world, command, lambda *_: dice)) if command.verb.ends_round else ()
    world = _with_past_rolls(first[-1]) if first else world
    after, result = reach.carry_out(world, command, dice, _miss if reach.missed(world, command) else None)
    if world.flashback:
        result = replace(result, flashback=True, offers=tuple(offer for offer in result.offers if offer.to))
    return Step(command, world, after, _with_tag_details(result, command), first)


def _miss(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
    """It takes the round's action, and costs nothing else."""
    after = System.of(world).book.act(world, command.actor) if declared.takes_action(world, command) else world
    return reach.find_nobody(after, command, reach.missed(world, command))


def _no_effect(world: World[Any], command: Command, reason: Refusal) -> Step:
    result = Result(note("no_effect", command.actor_id, word=command.verb.words), no_effect=reason)
    return Step(command, world, world, _with_tag_details(result, command))


def _declare(world: World[Any], command: Command) -> Step:
    first, start = [], world
    replaced = declared.replaced_by(world, command)
    if any(earlier.fresh for earlier in replaced):
        return _no_effect(world, command, refusal("declared.twice", who=Ref(command.actor)))
    for earlier in replaced:
        withdrawing = _follow_up(command, command, earlier, "withdrawn")
        first.append(_aside_step(withdrawing, world, declared.without(world, earlier), note("declared.replaced")))
        world = first[-1].after
    after, result = declared.declare(world, command, instead_of=start)
    return Step(command, world, after, replace(_with_tag_details(result, command), verb=result.verb), tuple(first))


def declared_actions(
    world: World[Any], ending: Command, dice_for: Callable[[World[Any], Command], Dice]
) -> Iterator[Step]:
    """Stances first, then the rest, each in order of initiative."""
    due: list[tuple[Declaration, Command]] = []
    for declaration in declared.in_order_of_play(world):
        try:
            due.append((declaration, declared.command_of(world, declaration)))
        except Refused:
            stale = Command(ending.verb, declaration.author, declaration.actor)
            after = declared.without(world, declaration)
            result = Result(note("declared.stale", declaration.actor), no_effect=refusal("declared.stale"))
            yield Step(_follow_up(ending, stale, declaration, "action"), world, after, result)
            world = after
    for declaration, command in due:
        if command.verb.opening and not _check(world, command) and (opened := command.verb.opening(world, command)):
            yield _aside_step(_follow_up(ending, command, declaration, "opening"), world, *opened)
            world = opened[0]
    for declaration, command in sorted(due, key=lambda pair: not pair[1].verb.stance):
        action = _follow_up(ending, command, declaration, "action")
        step = _step(declared.without(world, declaration), action, dice_for(world, action))
        rulings = (*step.result.rulings, *[declared.ADJUSTED] * declaration.adjusted)
        yield replace(step, before=world, result=replace(step.result, rulings=rulings))
        world = _with_past_rolls(step)


def _follow_up(cause: Command, command: Command, declaration: Declaration, part: str) -> Command:
    """The command that carries out a declaration. Its key is a hash, because the engine uses no randomness."""
    key = digest_of(f"{cause.key} {declaration.event} {part}", len(cause.key))
    return replace(command, key=key, follows=declaration.event)


def _aside_step(command: Command, before: World[Any], after: World[Any], title: Note) -> Step:
    return Step(command, before, after, Result(title, verb=ASIDE, actor=command.actor_id))


def check(world: World[Any], command: Command) -> Refusal | None:
    """On the map as the author sees it, like a dry run."""
    return _check(reach.without_unseen(world, command.author), command)


def _check(world: World[Any], command: Command) -> Refusal | None:
    return _check_without_reach(world, command) or reach.check_reach(world, command)


def _check_without_reach(world: World[Any], command: Command) -> Refusal | None:
    if command.actor_id:
        actor = world[command.actor_id]
        if (actor.seized or actor.npc) and not command.author.gm:
            return refusal("actor.seized", who=Ref(actor.id))
        if reason := barred_by_death(world, command.verb, actor.id):
            return reason
    reason = command.verb.check(world, command)
    return reason and _for_the_card(world, command, reason)


def _for_the_card(world: World[Any], command: Command, reason: Refusal) -> Refusal | None:
    """A reason that tells nothing of what has befallen someone out of sight. None if the action will find nobody."""
    if (seen := reach.without_unseen(world, command.author)) is world:
        return reason
    unseen = [id for id in named_in(command) if reach.is_elsewhere(world, command.author, id)]
    # Unharmed, so that a reason about them cannot stand in front of one about the actor.
    own = command.verb.check(seen.put(*(world.system.unharmed(world[id]) for id in unseen)), command)
    if own and not _about(own, unseen):
        return own
    if reach.missed(world, command):
        return None
    return refusal("map.unseen", who=who) if (who := _about(reason, unseen)) else reason


def _about(reason: Refusal, ids: Sequence[str]) -> Ref | None:
    return next((one for one in map(Ref, ids) if one in reason.params.values()), None)


def barred_by_death(world: World[Any], verb: Verb, id: str) -> Refusal | None:
    return refusal("dead", who=Ref(id)) if world.system.is_dead(world[id]) and not verb.even_dead else None


def _with_tag_details(result: Result, command: Command) -> Result:
    rulings = tuple(
        clause.words
        for clause in command.values
        if clause.words and (clause is FORCE or (clause.ruling and not command.author.gm))
    )
    return replace(
        result,
        verb=command.verb.key,
        actor=command.actor_id,
        label=result.label or command.label,
        rulings=result.rulings + rulings,
        hidden=result.hidden or command.has(HIDDEN),
        automatic=command.automatic,
    )


def _with_past_rolls(step: Step) -> World[Any]:
    world, command, result = step.after, step.command, step.result
    rolls = tuple(
        PastRoll(command.key, index, roll, result.label, blind=command.has(BLIND))
        for index, roll in enumerate(result.rolls)
        if roll.remembered
    )
    return replace(world, past=world.past + rolls) if rolls else world

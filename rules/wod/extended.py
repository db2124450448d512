"""`[extendida]`: successes added up over several rolls."""

from dataclasses import replace

from rules.common.turns import check_able
from rules.dice import Dice
from rules.refusals import Refusal, refusal
from rules.results import Figures, Outcome, Ref, Result, Sight, note
from rules.tags.kinds import HOUR, Span, span_words
from rules.tags.pieces import is_quoted
from rules.tags.verbs import BLIND, LABEL, MODIFIER, SECRET_DIFFICULTY, Clause, Command, Verb
from rules.text import fold
from rules.wod import pools
from rules.wod.actions import act
from rules.wod.kinds import OpenTask, Traits
from rules.wod.pools import NEEDED, POOL_CLAUSES, SPECIALTY, UNAIDED, Attempt
from rules.wod.sheet import Task, WodWorld
from rules.wod.throws import EXCEPTIONAL_MARGIN, botched, size_of, successes
from rules.wod.willpower import WILL
from rules.words import Words

EXTENDED = Words("extendida", "extended", ("acción extendida",))
GOAL = replace(NEEDED, required=True)
EVERY: Clause[int] = Clause("every", Words("cada", "every"), Span(), usual=True)


def _task(world: WodWorld, id: str, label: str) -> Task | None:
    return next((task for task in world[id].sheet.tasks if fold(task.label) == fold(label)), None)


def _check_not_fighting(world: WodWorld, command: Command) -> Refusal | None:
    if world.fighter(command.actor) and not command.forced:
        return refusal("wod.extended_in_fight", who=Ref(command.actor))
    return check_able(world, command)


def _acting(world: WodWorld, command: Command) -> WodWorld:
    return world if command.answers else act(world, command.actor)


def _check_open(world: WodWorld, command: Command) -> Refusal | None:
    if not fold(command.label):
        return refusal("wod.extended_label")
    if _task(world, command.actor, command.label):
        return refusal("wod.extended_open", name=command.label)
    return _check_not_fighting(world, command) or Attempt(world, command, command.subject).refusal()


def _open(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    attempt = Attempt(_acting(world, command), command, command.subject)
    task = Task(
        command.label,
        replace(command.subject, bonus=command.subject.bonus + command.modifier),
        needed=command[GOAL],
        allowed=max(1, size_of(attempt.parts(boosted=False))),
        minutes=command.get(EVERY) or HOUR,
        specialty=command.get(SPECIALTY) or "",
        again=pools.again_of(command),
        secret=command.has(SECRET_DIFFICULTY),
    )
    return _roll_once(attempt, task, dice)


def _next_attempt(world: WodWorld, command: Command, task: Task) -> Attempt:
    return Attempt(world, command, task.pool, again=task.again, specialty=task.specialty)


def _check_next(world: WodWorld, command: Command) -> Refusal | None:
    if not (task := _task(world, command.actor, command.subject)):
        return refusal("wod.extended_closed", who=Ref(command.actor), name=command.subject)
    return _check_not_fighting(world, command) or _next_attempt(world, command, task).refusal()


def _next(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    task = _task(world, command.actor, command.subject)
    assert task
    return _roll_once(_next_attempt(_acting(world, command), command, task), task, dice)


def _ending(task: Task) -> Outcome | None:
    if task.total >= task.needed:
        return Outcome.EXCEPTIONAL if task.total >= task.needed + EXCEPTIONAL_MARGIN else Outcome.SUCCESS
    return Outcome.FAILURE if task.made >= task.allowed else None


def _roll_once(attempt: Attempt, before: Task, dice: Dice) -> tuple[WodWorld, Result]:
    command, id = attempt.command, attempt.command.actor
    kept_from_player = (
        command.secret and command.author.gm and not command.answers and (before.unseen or not before.made)
    )
    world, roll, lines = attempt.roll(dice)
    task = replace(before, made=before.made + 1, total=before.total + successes(roll))
    task = replace(task, unseen=kept_from_player or command.has(BLIND))
    roll = replace(roll, outcome=Outcome.BOTCH if botched(roll) else _ending(task))
    others = tuple(other for other in world[id].sheet.tasks if other != before)
    world = world.change(id, tasks=others if roll.outcome else (*others, task))

    progress = note("wod.progress", total=task.total, needed=task.needed)
    lines += [roll, note("wod.time_spent", made=task.made, allowed=task.allowed, span=_spent(task))]
    if task.secret:
        lines.append(replace(progress, sight=Sight.GM))
        progress = note("wod.progress.secret", total=task.total)
    return world, Result(
        note("wod.extended", id),
        (pools.gist(roll), progress),
        tuple(lines),
        replace(Figures.of(roll), total=task.total),
        label=command.get(LABEL) or task.label,
    )


def _spent(task: Task) -> Words:
    return span_words(task.made * task.minutes)


VERBS = (
    Verb(
        "extended_next",
        EXTENDED,
        _check_next,
        _next,
        subject=OpenTask(),
        clauses=(MODIFIER, WILL, UNAIDED),
        example=Words('extendida "El diario"', 'extended "The diary"'),
        claims=is_quoted,
        requestable=True,
    ),
    Verb(
        "extended",
        EXTENDED,
        _check_open,
        _open,
        subject=Traits(),
        clauses=(GOAL, SECRET_DIFFICULTY, EVERY, *POOL_CLAUSES),
        example=Words(
            'extendida Inteligencia + Academicismo, dif 10, cada 1 hora, "El diario"',
            'extended Intelligence + Academics, difficulty 10, every 1 hour, "The diary"',
        ),
        requestable=True,
    ),
)

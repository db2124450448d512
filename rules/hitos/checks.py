"""`[tirada]`, opposed or not, teamwork, and the blind roll behind `[percibir]`."""

from dataclasses import replace

from rules.common.checks import OPPOSING, check_other, is_action, notice_verb
from rules.common.clauses import AGAINST, HELP, REFLEXIVE, ROLL, WITH, difficulty_part
from rules.common.plain_dice import PLAIN_DICE, doubt_reroll
from rules.common.turns import check_able, check_may_act
from rules.dice import Dice
from rules.hindrances import cannot_act
from rules.hitos.attempts import Attempt
from rules.hitos.drama import DECLARED
from rules.hitos.effects import apply
from rules.hitos.kinds import TraitSum
from rules.hitos.rolling import (
    DIF,
    RULED_ROLL,
    act,
    card,
    check_cult,
    check_roll,
    roll_action,
    roll_parts,
    ruled_difficulty,
    start_roll,
)
from rules.hitos.sheet import HitosWorld
from rules.hitos.stakes import Contest, Helping
from rules.hitos.throws import NAMES, SIDES, Throw
from rules.hitos.traits import COMPOSURE, Family, Traits
from rules.modifiers import Purpose
from rules.refusals import Refusal, refusal
from rules.results import Part, Ref, Result, Roll, note
from rules.tags.names import Named
from rules.tags.verbs import MODIFIER, SECRET_DIFFICULTY, Clause, Command, Verb
from rules.tags.who import Someone, Versus
from rules.words import Words, spell

HELP_DIFFICULTY = 15

OPPOSED: Clause[tuple[Named, Traits]] = Clause("opposed", AGAINST, Versus(TraitSum()))
HELP_WITH: Clause[Traits] = Clause("traits", WITH, TraitSum(), required=True)


def _is_action(command: Command) -> bool:
    return is_action(command) and not command.subject.is_test


def _difficulty(world: HitosWorld, command: Command) -> Part:
    return difficulty_part(command, command.get(DIF) or world.option("default_difficulty"))


def _check_opposed(world: HitosWorld, command: Command) -> Refusal | None:
    other, traits = command[OPPOSED]
    if command.has(DIF):
        return refusal("hitos.opposed_difficulty")
    if reason := check_other(world, command, other.id):
        return reason
    if world[other.id].sheet.down and not command.forced:
        return refusal("hitos.down", who=Ref(other.id))
    return check_cult(world, command.author, other.id, traits)


def _check_roll(world: HitosWorld, command: Command) -> Refusal | None:
    traits: Traits = command.subject
    if not traits.is_test:
        reason = check_may_act(world, command) if _is_action(command) else check_able(world, command)
    elif traits.base == COMPOSURE and world[command.actor].sheet.mind.ended:
        reason = cannot_act(world, command.actor)
    else:
        reason = None
    return (
        reason
        or (_check_opposed(world, command) if command.has(OPPOSED) else None)
        or check_roll(world, command, traits)
    )


def _spelled(world: HitosWorld, id: str, traits: Traits) -> Words:
    """For a card's title. An NPC's arcane skills and its cult are not for everyone to know."""
    hidden = (Family.ARCANE, Family.CULT) if world[id].npc else ()
    names = ["?" if trait.family in hidden else trait.name for trait in traits.named]
    return Words.each(lambda language: " + ".join(spell(name, language) for name in names))


def _roll(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    before, id = world, command.actor
    world = act(world, id) if _is_action(command) else world
    target = command[OPPOSED][0].id if command.has(OPPOSED) else None
    world, attempt, paid = start_roll(world, command, command.subject, Purpose.CHECK, target, dice)
    what = _spelled(world, id, command.subject)
    if not command.has(OPPOSED):
        world, applied = apply(world, replace(attempt, difficulty=_difficulty(world, command)))
        return world, card(note("hitos.roll", id, what=what), before, world, replace(applied, notes=paid))
    other, traits = command[OPPOSED]
    parts = roll_parts(world, other.id, traits, Purpose.OPPOSITION, target=id)
    rival = Attempt(other.id, Throw.draw(dice), parts, purpose=OPPOSING)
    world, applied = apply(world, replace(attempt, stake=Contest(other.id, rival.throw.rank, rival.total, False)))
    answer = replace(rival, stake=Contest(id, attempt.throw.rank, attempt.total, True)).as_roll()
    title = note("hitos.opposed", id, what=what, target=Ref(other.id))
    return world, Result(title, applied.gist, (applied.roll, *paid, answer), applied.figures)


def _check_help(world: HitosWorld, command: Command) -> Refusal | None:
    helped = world[command.subject.id]
    if reason := check_may_act(world, command) or check_other(world, command, helped.id):
        return reason
    if helped.sheet.down:
        return refusal("hitos.down", who=Ref(helped.id))
    if any(help.helper == command.actor for help in helped.sheet.help):
        return refusal("hitos.help_pending", who=Ref(helped.id))
    return check_roll(world, command, command[HELP_WITH])


def _help(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    stake = Helping(command.subject.id, command.key)
    after, applied = roll_action(
        world, command, command[HELP_WITH], ruled_difficulty(command, HELP_DIFFICULTY), stake, dice
    )
    return after, card(note("hitos.help", command.actor, target=Ref(stake.helped)), world, after, applied)


def _check_notice(world: HitosWorld, command: Command, id: str) -> Refusal | None:
    return check_cult(world, command.author, id, command.subject)


def _notice(world: HitosWorld, command: Command, id: str, dice: Dice) -> Roll:
    parts = roll_parts(world, id, command.subject, Purpose.PERCEPTION, command.modifier)
    return Attempt(id, Throw.draw(dice), parts, _difficulty(world, command)).as_roll(remembered=False)


def _doubt_plain(world: HitosWorld, command: Command) -> Refusal | None:
    """`3d10+12` adds all three dice, where a check reads the middle one."""
    count, sides, modifier = command.subject.simple or (0, 0, 0)
    if (count, sides) == (len(NAMES), SIDES) and modifier + command.modifier > 0:
        return refusal("hitos.plain_check", formula=str(command.subject))
    return doubt_reroll(world, command)


PLAIN = replace(PLAIN_DICE, doubt=_doubt_plain, even_dead=True)
CHECK = Verb(
    "roll",
    ROLL,
    _check_roll,
    _roll,
    subject=TraitSum(tests=True),
    clauses=(MODIFIER, DIF, SECRET_DIFFICULTY, OPPOSED, REFLEXIVE, *DECLARED),
    example=Words("tirada Reflejos + Subterfugio, dif 15", "roll Reflexes + Subterfuge, difficulty 15"),
    requestable=True,
)
TEAMWORK = Verb(
    "help",
    HELP,
    _check_help,
    _help,
    subject=Someone(),
    clauses=(HELP_WITH, *RULED_ROLL),
    example=Words("ayudar Luis, con Fortaleza + Forma física", "help Luis, with Fortitude + Fitness"),
)
NOTICING = notice_verb(
    _check_notice,
    _notice,
    subject=TraitSum(),
    clauses=(MODIFIER, DIF),
    example=Words("percibir Intelecto + Percepción, dif 15", "notice Intellect + Perception, difficulty 15"),
)

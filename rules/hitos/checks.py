"""`[tirada]`, opposed or not, teamwork, and the blind roll behind `[percibir]`."""

from dataclasses import replace

from rules.common.clauses import (
    AGAINST,
    HELP,
    NOTICE,
    REFLEXIVE,
    ROLL,
    WITH,
    check_alive,
    check_not_self,
    difficulty_part,
)
from rules.common.plain_dice import PLAIN_DICE, doubt_reroll
from rules.common.turns import check_able, check_may_act
from rules.dice import Dice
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
from rules.results import Figures, Part, Ref, Result, note
from rules.tags.names import Named
from rules.tags.verbs import MODIFIER, SECRET_DIFFICULTY, Clause, Command, GmVerb, Verb
from rules.tags.who import Someone, Versus
from rules.words import Words, spell

HELP_DIFFICULTY = 15
OPPOSING = Words("Oposición", "Opposing")

OPPOSED: Clause[tuple[Named, Traits]] = Clause("opposed", AGAINST, Versus(TraitSum()))
HELP_WITH: Clause[Traits] = Clause("traits", WITH, TraitSum(), required=True)


def _is_action(command: Command) -> bool:
    return not (command.subject.is_test or command.has(REFLEXIVE) or command.answers)


def _difficulty(world: HitosWorld, command: Command) -> Part:
    return difficulty_part(command, command.get(DIF) or world.option("default_difficulty"))


def _check_opposed(world: HitosWorld, command: Command) -> Refusal | None:
    other, traits = command[OPPOSED]
    if command.has(DIF):
        return refusal("hitos.opposed_difficulty")
    if reason := check_not_self(command, other.id) or check_alive(world, other.id):
        return reason
    if world[other.id].sheet.down and not command.forced:
        return refusal("hitos.down", who=Ref(other.id))
    return check_cult(world, command.author, other.id, traits)


def _check_roll(world: HitosWorld, command: Command) -> Refusal | None:
    traits: Traits = command.subject
    if not traits.is_test:
        reason = check_may_act(world, command) if _is_action(command) else check_able(world, command)
    elif traits.base == COMPOSURE and world[command.actor].sheet.mind.ended:
        reason = refusal("cannot_act", who=Ref(command.actor))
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
    es, en = (
        " + ".join("?" if trait.family in hidden else spell(trait.name, language) for trait in traits.named)
        for language in ("es", "en")
    )
    return Words(es, en)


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
    if reason := check_may_act(world, command) or check_not_self(command, helped.id) or check_alive(world, helped.id):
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


def _noticers(world: HitosWorld) -> list[str]:
    return [character.id for character in world.players if not character.sheet.down]


def _check_notice(world: HitosWorld, command: Command) -> Refusal | None:
    return next(filter(None, (check_cult(world, command.author, id, command.subject) for id in _noticers(world))), None)


def _notice(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    difficulty = _difficulty(world, command)
    parts = {
        id: roll_parts(world, id, command.subject, Purpose.PERCEPTION, command.modifier) for id in _noticers(world)
    }
    rolls = tuple(Attempt(id, Throw.draw(dice), parts[id], difficulty).as_roll(remembered=False) for id in parts)
    readers = tuple(roll.roller for roll in rolls if roll.roller and roll.outcome and roll.outcome.passed)
    gist = note("hitos.noticed", targets=tuple(map(Ref, readers))) if readers else note("hitos.unnoticed")
    what = Words(*(TraitSum().write(command.subject, language) for language in ("es", "en")))  # type: ignore[arg-type]
    figures = Figures.of(rolls[-1]) if rolls else Figures()
    return world, Result(note("hitos.notice", what=what), (gist,), rolls, figures, readers=readers)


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
NOTICING = GmVerb(
    "notice",
    NOTICE,
    _check_notice,
    _notice,
    subject=TraitSum(),
    clauses=(MODIFIER, DIF),
    example=Words("percibir Intelecto + Percepción, dif 15", "notice Intellect + Perception, difficulty 15"),
)

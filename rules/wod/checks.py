"""`[tirada]` from the sheet, teamwork and `[percibir]`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.common.checks import OPPOSING, check_other, is_action, notice_verb
from rules.common.clauses import AGAINST, HELP, REFLEXIVE, ROLL, WITH
from rules.common.plain_dice import PLAIN_DICE, doubt_reroll
from rules.common.turns import check_may_act
from rules.dice import Dice
from rules.modifiers import Purpose
from rules.refusals import Refusal, refusal
from rules.results import Figures, Line, Part, Ref, Result, Roll, note
from rules.tags.names import Named
from rules.tags.verbs import MODIFIER, Acting, Clause, Command, Verb
from rules.tags.who import Someone, Versus
from rules.wod import pools
from rules.wod.actions import act
from rules.wod.kinds import Resistance, Traits
from rules.wod.pools import AGAIN, DIFFICULTY_CLAUSES, NO_AGAIN, POOL_CLAUSES, Attempt, pool_parts
from rules.wod.sheet import Help, WodWorld
from rules.wod.throws import botched, judged, successes, throw
from rules.wod.traits import STANDARD, Pool, Trait
from rules.wod.willpower import GUARD_BONUS, is_guarding, use_guard
from rules.words import Words, spell

OPPOSED: Clause[tuple[Named, Pool]] = Clause("against", AGAINST, Versus(Traits()))
RESISTED: Clause[tuple[Named, Trait]] = Clause("resisted", Words("resiste", "resisted"), Versus(Resistance()))
HELPING: Clause[Pool] = Clause("with", WITH, Traits(), required=True)
BOTCHED_HELP = -4


def _opposing(world: WodWorld, command: Command, id: str, pool: Pool) -> list[Part]:
    return pool_parts(world, id, pool, Purpose.OPPOSITION, target=command.actor_id)


def _attempt(world: WodWorld, command: Command, extra: Sequence[Part] = ()) -> Attempt:
    if not command.has(RESISTED):
        opponent = command[OPPOSED][0].id if command.has(OPPOSED) else None
        return Attempt(world, command, command.subject, opponent=opponent, extra=extra)
    other, trait = command[RESISTED]
    rating = world[other.id].sheet.rating(trait) + GUARD_BONUS * is_guarding(world, other.id, Pool((trait,)))
    resistance = Part(trait.name, -rating, other.id, against=True)
    world = use_guard(world, other.id, Pool((trait,)))
    return Attempt(world, command, command.subject, opponent=other.id, extra=[resistance, *extra])


def check_roll(world: WodWorld, command: Command) -> Refusal | None:
    if command.has(OPPOSED) and command.has(RESISTED):
        return refusal("wod.clauses_clash", one=OPPOSED.words, other=RESISTED.words)
    versus = command.get(OPPOSED) or command.get(RESISTED)
    if versus and (reason := check_other(world, command, versus[0].id)):
        return reason
    against = _opposing(world, command, command[OPPOSED][0].id, command[OPPOSED][1]) if command.has(OPPOSED) else []
    return (check_may_act(world, command) if is_action(command) else None) or _attempt(world, command).refusal(against)


def contest(attempt: Attempt, pool: Pool, dice: Dice) -> tuple[WodWorld, Roll, list[Line]]:
    """The actor's dice, then the other side's. A tie fails."""
    other = attempt.opponent
    assert other
    world, roll, lines = attempt.roll(dice)
    parts, again = (
        _opposing(world, attempt.command, other, pool),
        pools.again_for(world, other, pool, Purpose.OPPOSITION),
    )
    answer = throw(other, parts, dice, again=again, purpose=OPPOSING, after=roll)
    roll = judged(world, roll, pools.difficulty_of(attempt.command), answer)
    return use_guard(world, other, pool), roll, [*lines, roll, answer, *pools.surplus(roll)]


def check_once(attempt: Attempt, dice: Dice) -> tuple[WodWorld, Roll, list[Line]]:
    world, roll, lines = attempt.roll(dice)
    roll = judged(world, roll, pools.difficulty_of(attempt.command))
    return world, roll, [*lines, roll, *pools.surplus(roll)]


def make_roll(world: WodWorld, command: Command, dice: Dice, extra: Sequence[Part] = ()) -> tuple[WodWorld, Result]:
    attempt = _attempt(act(world, command.actor) if is_action(command) else world, command, extra)
    if command.has(OPPOSED):
        world, roll, lines = contest(attempt, command[OPPOSED][1], dice)
    else:
        world, roll, lines = check_once(attempt, dice)
    code = "wod.rolls" if command.actor_id else "wod.rolls.nobody"
    what = pool_words(command.subject)
    if versus := command.get(OPPOSED) or command.get(RESISTED):
        title = note(f"{code}.against", command.actor_id, what=what, target=Ref(versus[0].id))
    else:
        title = note(code, command.actor_id, what=what)
    return world, Result(title, (pools.gist(roll),), tuple(lines), Figures.of(roll))


def pool_words(pool: Pool) -> Words:
    """A pool for a card's title, which everyone reads: a power on a sheet is not named there."""
    if not pool.traits:
        one = pool.bonus == 1
        return Words(f"{pool.bonus} {'dado' if one else 'dados'}", f"{pool.bonus} {'die' if one else 'dice'}")
    if not any(trait.key in STANDARD for trait in pool.traits):
        return Words("los dados", "the dice")
    names = [STANDARD[trait.key].name if trait.key in STANDARD else "…" for trait in pool.traits]
    return Words.each(lambda language: " + ".join(spell(name, language) for name in names))


def _check_help(world: WodWorld, command: Command) -> Refusal | None:
    id = command.subject.id
    if reason := check_other(world, command, id) or check_may_act(world, command):
        return reason
    if any(help.helper == command.actor for help in world[id].sheet.helps):
        return refusal("wod.already_helped", who=Ref(id))
    return Attempt(world, command, command[HELPING], Purpose.HELP).refusal()


def _help(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    id = command.subject.id
    world, roll, lines = Attempt(act(world, command.actor), command, command[HELPING], Purpose.HELP).roll(dice)
    roll = judged(world, roll)
    given = Help(command.actor, BOTCHED_HELP if botched(roll) else successes(roll), fresh=True)
    world = world.change(id, helps=(*world[id].sheet.helps, given))
    lines += [roll, note("wod.help_waits", id, change=f"{given.dice:+}")]
    title = note("wod.helps", command.actor, target=Ref(id))
    return world, Result(title, (pools.gist(roll),), tuple(lines), Figures.of(roll))


def _noticing(world: WodWorld, command: Command, id: str) -> list[Part]:
    return pool_parts(world, id, command.subject, Purpose.PERCEPTION, pools.typed_modifiers(command))


def _check_notice(world: WodWorld, command: Command, id: str) -> Refusal | None:
    if command.has(AGAIN) and command.has(NO_AGAIN):
        return refusal("wod.clauses_clash", one=AGAIN.words, other=NO_AGAIN.words)
    return pools.within_limit(command, _noticing(world, command, id))


def _notice(world: WodWorld, command: Command, id: str, dice: Dice) -> Roll:
    again = pools.again_of(command, pools.again_for(world, id, command.subject, Purpose.PERCEPTION))
    return judged(world, throw(id, _noticing(world, command, id), dice, again=again), pools.difficulty_of(command))


def _doubt_sum(world: WodWorld, command: Command) -> Refusal | None:
    match = re.fullmatch(r"([0-9]+)d10( ?[+-] ?[0-9]+)*", str(command.subject))
    return (
        refusal("wod.doubt.sum", count=int(match[1])) if match and int(match[1]) > 1 else doubt_reroll(world, command)
    )


PLAIN = replace(PLAIN_DICE, doubt=_doubt_sum)
CHECK = Verb(
    "check",
    ROLL,
    check_roll,
    make_roll,
    subject=Traits(),
    clauses=(*POOL_CLAUSES, *DIFFICULTY_CLAUSES, OPPOSED, RESISTED, REFLEXIVE),
    acting=Acting.MAYBE,
    example=Words("tirada Destreza + Sigilo", "roll Dexterity + Stealth"),
    doubt=pools.doubt_difficulty,
    requestable=True,
)
TEAMWORK = Verb(
    "help",
    HELP,
    _check_help,
    _help,
    subject=Someone(),
    clauses=(HELPING, *POOL_CLAUSES),
    example=Words("ayudar Luis, con Fuerza + Atletismo", "help Luis, with Strength + Athletics"),
)
_PERCEIVE = notice_verb(
    _check_notice,
    _notice,
    subject=Traits(),
    clauses=(MODIFIER, AGAIN, NO_AGAIN, *DIFFICULTY_CLAUSES),
    example=Words("percibir Astucia + Compostura, dif 2", "notice Wits + Composure, difficulty 2"),
    spelled=pool_words,
)
PERCEIVE = replace(_PERCEIVE, doubt=pools.doubt_difficulty)

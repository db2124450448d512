"""`[tirada 2d6+3]`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules import limits, plain
from rules.common.clauses import DIFFICULTY, ROLL, difficulty_part
from rules.common.dice_words import unpack
from rules.dice import Dice
from rules.modifiers import Purpose, RollContext, modifiers, number
from rules.refusals import Refusal, refusal
from rules.results import Die, Figures, Outcome, Result, Roll, note
from rules.tags.kinds import Choice, Flag, Kind, Number
from rules.tags.names import Names
from rules.tags.verbs import MODIFIER, SECRET_DIFFICULTY, Acting, Clause, Command, Verb
from rules.words import Words
from rules.world import World


class Formula(Kind[plain.Expression]):
    widget = "text"
    expected = Words("unos dados, como 2d6+3", "dice, such as 2d6+3")

    def parse(self, text: str, names: Names[Any]) -> plain.Expression:
        return plain.parse(text)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [Choice(dice) for dice in ("1d6", "2d6", "1d10", "1d20", "1d100")]


NEEDED: Clause[int] = Clause("difficulty", DIFFICULTY, Number(), bare=r"(?:vs\.?|contra|ac|ca|tn) ?([0-9]+)")
ADVANTAGE: Clause[bool] = Clause(
    "advantage", Words("ventaja", "advantage", ("adv", "con ventaja", "with advantage")), Flag()
)
DISADVANTAGE: Clause[bool] = Clause(
    "disadvantage",
    Words("desventaja", "disadvantage", ("dis", "disadv", "con desventaja", "with disadvantage")),
    Flag(),
)
AT_MOST = Words("como mucho", "at most")


def _expression(command: Command) -> plain.Expression | None:
    """None if it has no die to roll twice. Advantage and disadvantage cancel out."""
    typed: plain.Expression = command.subject
    if command.has(ADVANTAGE) == command.has(DISADVANTAGE):
        return typed
    return typed.rolled_twice("kh" if command.has(ADVANTAGE) else "kl")


def _check(world: World[Any], command: Command) -> Refusal | None:
    if not (expression := _expression(command)):
        return refusal("dice.no_single_die")
    if expression.dice_count > limits.DICE_A_TAG:
        return refusal("dice.too_many", limit=limits.DICE_A_TAG)
    if expression.goal and command.has(NEEDED):
        return refusal("tag.twice", clause=DIFFICULTY)
    # A formula is shown whole, so a comparison in it cannot be kept secret.
    if command.has(SECRET_DIFFICULTY) and not command.has(NEEDED):
        return refusal("dice.secret_needs_number")
    return None


def doubt_reroll(world: World[Any], command: Command) -> Refusal | None:
    """Sites disagree on whether a bare `r` rolls again once or for as long as it takes."""
    rerolls = (term.reroll for term in plain.dice_terms(command.subject.root))
    bare = next((reroll for reroll in rerolls if reroll and reroll.mark == "r"), None)
    return refusal("dice.doubt_reroll", faces=str(bare.faces)) if bare else None


def _dice_of(face: plain.Face) -> Iterator[Die]:
    die = Die(face.value, face.sides, counts=face.hit, extra=face.extra, dropped=face.dropped, fudge=face.fudge)
    if face.counts_as is None:
        yield die
    else:
        yield replace(die, counts=False, dropped=True)
        # `kept`, since it was never drawn and the roll log must not count it.
        yield replace(die, face=face.counts_as, extra=False, kept=True)


def thrown(roller: str | None, expression: plain.Expression, dice: Dice) -> Roll:
    throw = plain.throw(expression, dice)
    faces = tuple(die for term in throw.terms for face in term.faces for die in _dice_of(face))
    formula = str(expression.root)
    return Roll(roller, faces, formula=formula, total=throw.total, successes=throw.successes, capped=throw.capped)


def _bonus(world: World[Any], command: Command) -> int:
    roll = RollContext(command.actor_id, None, Purpose.PLAIN_DICE, given=number(command.modifier))
    return sum(part.value for part in modifiers(world, roll))


def _throw(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
    expression = _expression(command)
    assert expression
    roll, bonus = thrown(command.actor_id, expression, dice), _bonus(world, command)
    formula, total = roll.formula + (f" {bonus:+}" if bonus else ""), (roll.total or 0) + bonus
    successes = None if roll.successes is None else roll.successes + bonus
    roll = replace(roll, formula=formula, total=total, successes=successes)
    figures = Figures.of(roll)
    if goal := _goal(command):
        roll = _judged(roll, command, goal)
        # One die against a number is also a count, of one success or none.
        counted = int(goal.holds(total)) if expression.goal and expression.is_one_die else successes
        figures = replace(Figures.of(roll), successes=counted)
        if not command.has(SECRET_DIFFICULTY):
            formula += f" {'≥' if goal.sign == '>=' else '≤'} {goal.number}"
    gist = note("total", total=total) if successes is None else note("successes", count=successes)
    title = note("plain" if command.actor_id else "plain.nobody", command.actor_id, formula=formula)
    return world, Result(title, (gist,), (roll,), figures)


def _judged(roll: Roll, command: Command, goal: plain.Comparison) -> Roll:
    assert roll.total is not None
    return replace(
        roll,
        difficulty=replace(difficulty_part(command, goal.number), name=AT_MOST if goal.sign == "<=" else None),
        outcome=Outcome.SUCCESS if goal.holds(roll.total) else Outcome.FAILURE,
    )


def odds(world: World[Any], command: Command) -> Fraction | None:
    """The chance that plain dice meet their difficulty or comparison, if they have one."""
    if not (expression := _expression(command)) or not (goal := _goal(command)):
        return None
    return plain.chance(expression.root, replace(goal, number=goal.number - _bonus(world, command)))


def _goal(command: Command) -> plain.Comparison | None:
    return plain.Comparison(">=", command[NEEDED]) if command.has(NEEDED) else command.subject.goal


PLAIN_DICE = Verb(
    "plain",
    ROLL,
    check=_check,
    resolve=_throw,
    subject=Formula(),
    clauses=(MODIFIER, NEEDED, SECRET_DIFFICULTY, ADVANTAGE, DISADVANTAGE),
    acting=Acting.MAYBE,
    example=Words("tirada 2d6+3", "roll 2d6+3"),
    claims=plain.looks_like_dice,
    unpack=unpack,
    doubt=doubt_reroll,
    requestable=True,
)

"""An entry's own roll: the system's check, with the clauses of whoever uses the entry."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.book import formulas
from rules.book.entries import Usable
from rules.common.clauses import DIFFICULTY, ROLL
from rules.common.plain_dice import AT_MOST
from rules.effects.scripts import read_in_entry, roll_values, sheets_read, with_owner
from rules.refusals import refused
from rules.results import Line, Note, Outcome, Result, Roll
from rules.system import System
from rules.tags.names import InEntry
from rules.tags.pieces import split
from rules.tags.verbs import MODIFIER, UNIVERSAL, Clause, Command
from rules.tags.vocabulary import after_keyword
from rules.world import World

_FALLS_BACK = {"exceptional": "success", "partial": "success", "botch": "failure"}


def script_for(scripts: Mapping[str, str], outcome: Outcome) -> str:
    return scripts[outcome.value].strip() or scripts[_FALLS_BACK.get(outcome.value, outcome.value)]


def roll_tag(world: World[Any], entry: Usable) -> str:
    casting = System.of(world).book.spell_verb
    return f"{casting.words.es if casting and entry.spell.strip() else ROLL.es} {entry.rolled}"


def passed_on(command: Command) -> list[Clause[Any]]:
    """The clauses of `[usar]` that are about its roll."""
    own = ("targets", "radius", "weapon", "reflexive", *(clause.key for clause in UNIVERSAL))
    return [clause for clause in command.values if clause.key not in own]


def roll_command(world: World[Any], entry: Usable, using: Command, whom: InEntry, *, first: bool = True) -> Command:
    """What a player pays for, such as Willpower or an aspect, goes on the first roll alone. Raises Refused."""
    command = read_in_entry(world, roll_tag(world, entry), whom, own_roll=True)
    values, clauses = dict(command.values), {clause.key: clause for clause in command.verb.clauses}
    for typed in passed_on(using):
        if not (clause := clauses.get(typed.key)):
            raise refused("use.clause", clause=typed.words or typed.kind.expected)
        if first or not clause.in_answers or clause.key in ("specialty", "unaided"):
            values[clause] = (*(command.all(clause) if clause is MODIFIER else ()), *using.all(typed))
    return replace(command, values=values)


def own_roll(result: Result) -> Roll:
    return next(roll for roll in result.rolls if roll.purpose is None)


def values_of(roll: Roll, rival: int | None = None) -> dict[str, int]:
    """What `éxitos`, `total` and `margen` are worth. `rival` is the total of the other side, if it has one."""
    passed = not roll.outcome or roll.outcome.passed
    successes = int(passed) if roll.successes is None else roll.successes
    total = successes if roll.total is None else roll.total
    if "margin" in roll.inputs:
        margin = roll.inputs["margin"]
    elif goal := roll.difficulty:
        margin = goal.value - total if goal.name == AT_MOST else total - goal.value
    else:
        margin = total - (int(roll.pool is not None) if rival is None else rival)
    return roll_values(successes, total, margin)


def concealed(result: Result, entry: Usable, whom: InEntry) -> Result:
    """The roll's result, with the numbers that its formulas took from a sheet marked as that sheet's."""
    if not sheets_read(entry.rolled, whom):
        return result
    # Stands in for each formula while the roll is split, since it may hold commas.
    texts = iter(found[0] for found in formulas.BRACES.finditer(entry.rolled))
    pieces = [
        formulas.BRACES.sub(lambda _: next(texts), piece) for piece in split(formulas.BRACES.sub("{}", entry.rolled))
    ]
    of_goal = sheets_read(" ".join(one for one in pieces if after_keyword(one, DIFFICULTY) is not None), whom)
    of_parts = sheets_read(" ".join(one for one in pieces if after_keyword(one, DIFFICULTY) is None), whom)
    roll = own_roll(result)
    marked = replace(with_owner(roll, of_parts), difficulty=with_owner(roll, of_goal).difficulty)

    def conceal(line: Line) -> Line:
        # Such as the successes left over, which give the difficulty away.
        if isinstance(line, Note) and not line.about and "count" in line.params:
            return replace(line, sources=of_goal)
        return marked if line is roll else line

    gist = tuple(replace(said, sources=of_parts) if said.code == "total" else said for said in result.gist)
    return replace(result, gist=gist, lines=tuple(map(conceal, result.lines)))

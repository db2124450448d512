"""`[tabla Rumores]`."""

from dataclasses import replace
from typing import Any

from rules import bearing, limits, plain
from rules.book import formulas
from rules.book.entries import Table
from rules.book.scripts import prose_in, span_of
from rules.common.clauses import check_not_empty
from rules.common.plain_dice import thrown
from rules.dice import Dice
from rules.effects.naming import OneEntry
from rules.effects.powers import FEW_TARGETS, ON, check_work, counted, targets_of
from rules.effects.scripts import Run, roll_values, sheets_read
from rules.refusals import Refusal, refusal
from rules.results import Figures, Note, Ref, Result, note
from rules.tags.names import InEntry
from rules.tags.verbs import Acting, Command, Verb
from rules.words import Name, Words, spell, spellings
from rules.world import World


def _check(world: World[Any], command: Command) -> Refusal | None:
    table: Table = command.subject
    if not command.has(ON):
        return check_work(world, command)
    if len(targets_of(world, command)) > limits.TARGETS:
        return refusal("use.too_many_targets", name=table.name, count=limits.TARGETS)
    return check_not_empty(world, command[ON]) or check_work(world, command)


def _prose(world: World[Any], row: Name, whom: InEntry, values: dict[str, int]) -> list[Note]:
    read = bearing.lookup(world, whom.user, whom.target, values)
    es, en = (prose_in(spell(row, language)) for language in ("es", "en"))
    if sources := sheets_read(f"{es} {en}", whom):
        # The row is for everyone, and its figures for those who see the sheets.
        blank = Words(*(formulas.BRACES.sub("?", text) for text in (es, en)))  # type: ignore[arg-type]
        figures = tuple(str(formula.value(read)) for formula in formulas.formulas_in(es))
        return [note("table.row", text=blank), replace(note("table.figures", figures=figures), sources=sources)]
    return [note("table.row", text=Words(formulas.fill(es, read), formulas.fill(en, read)))] if es or en else []


def _roll(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
    """One roll, for all the targets."""
    table: Table = command.subject
    targets, run = targets_of(world, command), Run.start(counted(world, command), command, dice)
    roll = thrown(command.actor_id, plain.parse(table.dice), run.dice)
    total = roll.total or 0
    row = next(row for span, row in table.rows.items() if total in span_of(span))
    whoms = [InEntry(command.actor_id, target) for target in targets] or [InEntry(command.actor_id)]
    values = roll_values(roll.successes or 0, total, 0)
    roll = replace(roll, successes=None)  # the card shows the total that chose the row
    run.lines.append(roll)
    run.gist += _prose(world, row, whoms[0], values)
    run.brief = len(targets) > FEW_TARGETS
    run.play_for_each(spellings(row)[0], whoms, values)
    params: dict[str, Any] = {"name": bearing.veiled(table)}
    if targets:
        params["targets"] = tuple(map(Ref, targets))
    title, figures = note("table.on" if targets else "table", **params), Figures.of(roll, run.damage)
    return run.world, Result(title, tuple(run.gist), tuple(run.lines), figures, offers=tuple(run.offers))


ROLL_TABLE = Verb(
    "table",
    Words("tabla", "table"),
    _check,
    _roll,
    subject=OneEntry(Table, lambda names, table: names.author.gm or (table.players and not table.secret)),
    clauses=(ON,),
    acting=Acting.MAYBE,
    example=Words("tabla Rumores", "table Rumours"),
    even_dead=True,
    runs_entry=True,
)

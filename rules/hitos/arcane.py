"""`[arcano]`: a power, what it costs its caster, and what it does to those who see it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.common.clauses import check_alive
from rules.common.turns import check_may_act
from rules.dice import Dice
from rules.hitos.drama import check_declared
from rules.hitos.news import new_states, who_sees_totals
from rules.hitos.rolling import RULED_ROLL, roll_action, roll_test, ruled_difficulty
from rules.hitos.sanity import FEAR, SHOCK, UNEASE, Exposure
from rules.hitos.sheet import HitosWorld, Sheet
from rules.hitos.stakes import PowerCost
from rules.hitos.throws import Amount
from rules.hitos.tracks import Side
from rules.hitos.traits import WILLPOWER, Family, Traits, arcane_skill
from rules.refusals import Refusal, refusal
from rules.results import Line, Ref, Result, note
from rules.tags.kinds import Choice, Flag, OneOf
from rules.tags.names import Names, matching, nearest, pick
from rules.tags.pieces import find, quote_if_needed, unquote
from rules.tags.verbs import Clause, Command, Verb
from rules.tags.who import Group, Who
from rules.words import Words

WITNESSING = Words("Terror al presenciarlo", "Terror at the sight")
_USE_FOLLOWS = re.compile(r"\s(?:uso|use)\b", re.IGNORECASE)


@dataclass(frozen=True)
class PowerLevel:
    name: Words
    difficulty: int
    cost: Amount
    with_aspect: int
    # These are not the terror table's rows, although they share names: two of them have other figures.
    witnesses: Exposure
    # Witnesses with any Degeneración do not test.
    spares_the_marked: bool = False


USES = (
    PowerLevel(Words("menor", "minor"), 10, "m", 1, Exposure(UNEASE, 10, 0, 1), spares_the_marked=True),
    PowerLevel(Words("intermedio", "intermediate"), 15, "C", 2, Exposure(SHOCK, 12, 1, "m")),
    PowerLevel(Words("mayor", "major"), 20, "M", 3, Exposure(FEAR, 15, "m", "mC")),
)


class ArcaneSkill:
    widget = "one"
    expected = Words("una habilidad arcana de la ficha", "an arcane skill on the sheet")

    def parse(self, text: str, names: Names[Sheet]) -> str:
        options = [(name, name) for name in (names.sheet.arcane if names.sheet else ())]
        # With `forzar` the GM may name a skill that the sheet lacks, so that is left for the verb to refuse.
        if names.author.gm and unquote(text) and not matching(text, options) and not find(_USE_FOLLOWS, text):
            return unquote(text)
        return pick(text, options, self.expected)

    def write(self, value: str, language: str) -> str:
        return quote_if_needed(value)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        skills = names.sheet.arcane.items() if names.sheet else ()
        return [Choice(name, Family.ARCANE.value, rating) for name, rating in skills if rating > 0]


USE: Clause[PowerLevel] = Clause(
    "use",
    Words("uso", "use"),
    OneOf(Words("menor, intermedio o mayor", "minor, intermediate or major"), lambda names: USES, lambda use: use.name),
    required=True,
)
WITNESSES: Clause[Group] = Clause(
    "witnesses", Words("testigos", "witnesses", ("testigo", "witness")), Who(), ruling=True
)
NO_WITNESSES: Clause[bool] = Clause("no_witnesses", Words("sin testigos", "no witnesses"), Flag(), ruling=True)


def _check(world: HitosWorld, command: Command) -> Refusal | None:
    arcane = world[command.actor].sheet.arcane
    if arcane.get(command.subject, 0) < 1 and not command.forced:
        if command.subject not in arcane and (close := nearest(command.subject, arcane)):
            return refusal("hitos.no_arcane.nearest", who=Ref(command.actor), name=command.subject, nearest=close)
        return refusal("hitos.no_arcane", who=Ref(command.actor), name=command.subject)
    if command.has(WITNESSES) and command.has(NO_WITNESSES):
        return refusal("hitos.either", one=WITNESSES.words, other=NO_WITNESSES.words)
    named = command[WITNESSES].named if command.has(WITNESSES) else ()
    return (
        (None if command.entry else check_may_act(world, command))
        or check_alive(world, *(one.id for one in named))
        or check_declared(world, command)
    )


def _witnesses(world: HitosWorld, command: Command) -> list[str]:
    if command.has(WITNESSES):
        present = command[WITNESSES].of(world)
    else:
        present = () if command.secret or command.has(NO_WITNESSES) else world.players
    spared = command[USE].spares_the_marked
    return [
        character.id
        for character in present
        if character.id != command.actor and not character.sheet.down and not (spared and character.sheet.degeneration)
    ]


def _cast(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    before, id, use = world, command.actor, command[USE]
    traits, toll = Traits(WILLPOWER, arcane_skill(command.subject)), PowerCost(id, Side.MIND, use.cost, use.with_aspect)
    world, applied = roll_action(world, command, traits, ruled_difficulty(command, use.difficulty), toll, dice)
    lines: list[Line] = [*applied.lines]
    for witness in _witnesses(world, command):
        world, seen = roll_test(world, use.witnesses.for_(witness), WITNESSING, use.witnesses.difficulty, dice)
        lines += seen.lines
    power = note("hitos.power", id, who_sees_totals(world, id), name=command.subject)
    gist = (power, *applied.gist, *new_states(before, world))
    title = note("hitos.arcane", id, use=use.name)
    return world, Result(title, gist, tuple(lines), applied.figures, offers=applied.offers)


ARCANE = Verb(
    "arcane",
    Words("arcano", "arcane"),
    _check,
    _cast,
    subject=ArcaneSkill(),
    clauses=(USE, *RULED_ROLL, WITNESSES, NO_WITNESSES),
    example=Words("arcano Nigromancia, uso menor", "arcane Nigromancia, use minor"),
)

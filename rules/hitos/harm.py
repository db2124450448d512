"""`[daño]` and `[curar]`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any

from rules import bearing
from rules.common.clauses import DAMAGE, HEAL, check_all_alive, check_own_characters, refs
from rules.common.danger import warn_of_losses
from rules.dice import Dice
from rules.hitos import hazards
from rules.hitos.drama import check_declared_among
from rules.hitos.kinds import Points
from rules.hitos.news import new_states, set_track
from rules.hitos.risks import warn_of_resistance_test
from rules.hitos.rolling import RULED_ROLL, roll_test
from rules.hitos.scores import HARMS, immunity, rd_of
from rules.hitos.sheet import HitosWorld, Sheet
from rules.hitos.stakes import ResistanceTest, damage_taken, through_rd
from rules.hitos.throws import NAMES, SIDES, Amount, Throw
from rules.hitos.tracks import TRACK_NAMES, Side
from rules.refusals import Refusal, refusal, refused
from rules.results import Die, Figures, Line, Note, Part, Result, Roll, note
from rules.tags.kinds import Flag, Kind, Number, OneOf
from rules.tags.names import Names
from rules.tags.verbs import Acting, Clause, Command, GmVerb, Verb
from rules.tags.who import Who
from rules.text import fold
from rules.words import Words

EXTRA_DICE = Words("Dados extra", "Extra dice")


class Height(Kind[int]):
    widget = "number"
    expected = Words("una altura, como 9 metros", "a height, such as 9 metres")

    def parse(self, text: str, names: Names[Sheet]) -> int:
        match = re.fullmatch(
            r"(?:(?:de|desde|of|from) )?([0-9]+)(?:\.[0-9]+)? ?(?:m|metros?|metres?|meters?)?", fold(text)
        )
        if not match:
            raise refused("tag.expected", typed=text, expected=self.expected)
        return Number(least=0).parse(match[1], names)

    def write(self, value: int, language: str) -> str:
        return f"{value} m"


def _table(expected: Words, rows: Sequence[Any]) -> OneOf[Any]:
    return OneOf(expected, lambda names: rows, attrgetter("name"))


AMOUNT: Clause[Amount] = Clause("amount", None, Points(), usual=True)
HEALED: Clause[Amount] = replace(AMOUNT, required=True)
MENTAL: Clause[bool] = Clause("mental", Words("mental", "mental"), Flag(), usual=True)
FALL: Clause[int] = Clause("fall", Words("caída", "fall"), Height())
POISON: Clause[hazards.Poison] = Clause(
    "poison", Words("veneno", "poison"), _table(Words("un veneno", "a poison"), hazards.POISONS)
)
EXPLOSION: Clause[hazards.Explosion] = Clause(
    "explosion", Words("explosión", "explosion"), _table(Words("un explosivo", "an explosive"), hazards.EXPLOSIONS)
)
FIRE: Clause[hazards.Fire] = Clause(
    "fire", Words("fuego", "fire"), _table(Words("menor, medio o mayor", "minor, medium or major"), hazards.FIRES)
)
PARTIAL: Clause[bool] = Clause("partial", Words("parcial", "partial"), Flag())
TOTAL: Clause[bool] = Clause("total", Words("total", "total"), Flag())
MINIMUM: Clause[bool] = Clause("minimum", Words("mínimo", "minimum"), Flag())
MAXIMUM: Clause[bool] = Clause("maximum", Words("máximo", "maximum"), Flag())

SOURCES: tuple[Clause[Any], ...] = (AMOUNT, FALL, POISON, EXPLOSION, FIRE)
# Each of these clauses makes sense with one source of harm only.
GOES_WITH: dict[Clause[Any], Clause[Any]] = {
    MENTAL: AMOUNT,
    PARTIAL: EXPLOSION,
    TOTAL: EXPLOSION,
    MINIMUM: FIRE,
    MAXIMUM: FIRE,
    **dict.fromkeys(RULED_ROLL, POISON),
}


def _word(clause: Clause[Any]) -> Words:
    return clause.words or clause.kind.expected


def _check_damage(world: HitosWorld, command: Command) -> Refusal | None:
    if sum(map(command.has, SOURCES)) != 1:
        return refusal("hitos.one_harm")
    for clause, source in GOES_WITH.items():
        if command.has(clause) and not command.has(source):
            return refusal("hitos.goes_with", clause=_word(clause), source=_word(source))
    for one, other in ((PARTIAL, TOTAL), (MINIMUM, MAXIMUM)):
        if command.has(one) and command.has(other):
            return refusal("hitos.either", one=one.words, other=other.words)
    return (
        check_own_characters(world, command, command.subject)
        or check_all_alive(world, command.subject)
        or check_declared_among(world, command, [character.id for character in command.subject.of(world)])
    )


def _warn(world: HitosWorld, command: Command) -> Refusal | None:
    if not (poison := command.get(POISON)):
        return warn_of_losses(world, command)
    exposed = (one.id for one in command.subject.of(world) if not _immunity(world, command, one.id))
    stakes = (ResistanceTest(id, Side.BODY, poison.success, poison.failure) for id in exposed)
    return warn_of_resistance_test(world, command, stakes, poison.difficulty)


def _source(command: Command) -> tuple[Amount, int, Note]:
    """The amount, its extra dice, and what does the harm."""
    if command.has(FALL):
        return hazards.fall(command[FALL]), 0, note("hitos.fall", metres=command[FALL])
    if blast := command.get(EXPLOSION):
        if command.has(PARTIAL):
            return blast.partial, 0, note("hitos.explosion", name=blast.name, degree=PARTIAL.words)
        return blast.total, blast.extra_dice, note("hitos.explosion", name=blast.name, degree=TOTAL.words)
    if fire := command.get(FIRE):
        amount, degree = (fire.maximum, MAXIMUM) if command.has(MAXIMUM) else (fire.minimum, MINIMUM)
        return amount, 0, note("hitos.fire", name=fire.name, degree=degree.words)
    return command[AMOUNT], 0, note("hitos.amount.lost", amount=command[AMOUNT], name=TRACK_NAMES[_side(command)])


def _side(command: Command) -> Side:
    return Side.MIND if command.has(MENTAL) else Side.BODY


def _immunity(world: HitosWorld, command: Command, id: str) -> Note | None:
    sources = (clause.words for clause in SOURCES if clause.words and command.has(clause))
    return immunity(world, id, HARMS[_side(command)], *sources)


def _draw(id: str, amount: Amount, extra: int, dice: Dice) -> tuple[int, list[Line]]:
    """Dice drawn only for an amount are not a roll that an aspect could change."""
    if isinstance(amount, int):
        return amount, []
    throw = Throw.draw(dice)
    faces = [Die(face, name=name, counts=name in amount) for name, face in zip(NAMES, throw.faces, strict=True)]
    parts = [Part(name, throw.amount(name), from_dice=True) for name in amount]
    if added := [dice.roll(SIDES) for _ in range(extra)]:
        faces += [Die(face, counts=True, extra=True) for face in added]
        parts.append(Part(EXTRA_DICE, sum(added), from_dice=True))
    total = sum(part.value for part in parts)
    return total, [Roll(id, tuple(faces), parts=tuple(parts), total=total)]


def _poison(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    before, poison = world, command[POISON]
    lines: list[Line] = [note("hitos.route", routes=poison.routes)]
    figures = Figures()
    for character in command.subject.of(world):
        if immune := _immunity(world, command, character.id):
            lines.append(immune)
            continue
        stake = ResistanceTest(character.id, Side.BODY, poison.success, poison.failure)
        world, applied = roll_test(world, stake, poison.name, poison.difficulty, dice, command)
        lines, figures = [*lines, *applied.lines], applied.figures
    gist = (note("hitos.poison", name=poison.name), *new_states(before, world, points=True))
    return world, Result(note("hitos.harm", targets=refs(before, command.subject)), gist, tuple(lines), figures)


def _damage(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    if command.has(POISON):
        return _poison(world, command, dice)
    before, side, damage = world, _side(command), 0
    amount, extra, source = _source(command)
    # Inside a power's card, what each one takes says it all.
    rolled = command.has(AMOUNT) and not isinstance(amount, int)
    gist = [] if command.entry and rolled and side is Side.BODY else [source]
    lines: list[Line] = []
    for character in command.subject.of(world):
        id, sheet = character.id, character.sheet
        if sheet.track(side).ended:
            damage = 0
            lines.append(note("hitos.beyond_reach", id))
            continue
        if immune := _immunity(world, command, id):
            damage = 0
            gist.append(immune)
            continue
        damage, drawn = _draw(id, amount, extra, dice)
        taken, absorbed = through_rd(id, damage, rd_of(world, id) if command.has(EXPLOSION) else 0)
        drawn += bearing.score_notes(world, id, "armour") if command.has(EXPLOSION) else []
        world, changes = set_track(world, id, side, sheet.track(side).hurt(taken, sheet.size(side)))
        lines += (*drawn, *absorbed, *(changes or [note("hitos.unchanged", id)]))
        # A plain number is on the line already, and nothing reduces it.
        if damage and not (command.has(AMOUNT) and isinstance(amount, int)):
            gist += damage_taken(id, taken)
    title = note("hitos.harm", targets=refs(before, command.subject))
    return world, Result(title, (*gist, *new_states(before, world)), tuple(lines), Figures(damage=damage))


def _heal(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    before, side = world, _side(command)
    lines: list[Line] = []
    for character in command.subject.of(world):
        id, sheet = character.id, character.sheet
        if sheet.track(side).ended:
            lines.append(note("hitos.beyond_reach", id))
            continue
        points, drawn = _draw(id, command[HEALED], 0, dice)
        track = replace(sheet.track(side).healed(points, sheet.size(side)), unconscious=False)
        world, changes = set_track(world, id, side, track)
        lines += (*drawn, *(changes or [note("hitos.unchanged", id)]))
    gist = (
        note("hitos.amount", amount=command[HEALED], name=TRACK_NAMES[side]),
        *new_states(before, world, points=True),
    )
    return world, Result(note("hitos.heal", targets=refs(before, command.subject)), gist, tuple(lines))


HARM = Verb(
    "damage",
    DAMAGE,
    _check_damage,
    _damage,
    subject=Who(),
    clauses=(*SOURCES, *GOES_WITH),
    warning=_warn,
    acting=Acting.MAYBE,
    example=Words("daño Luis, caída 9 metros", "damage Luis, fall 9 metres"),
    even_dead=True,
    requestable=True,
)
MEND = GmVerb(
    "heal",
    HEAL,
    lambda world, command: check_all_alive(world, command.subject),
    _heal,
    subject=Who(),
    clauses=(HEALED, MENTAL),
    example=Words("curar Luis, 5", "heal Luis, 5"),
)

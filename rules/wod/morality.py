"""Morality, as a state machine: sins take dots and redemption gives them back."""

from dataclasses import replace
from enum import StrEnum

from rules.common.clauses import check_alive
from rules.dice import Dice
from rules.modifiers import Purpose, RollContext, modifiers
from rules.refusals import Refusal, refusal
from rules.results import Figures, Line, Note, Part, Ref, Result, Sight, note
from rules.tags.kinds import Number
from rules.tags.verbs import MODIFIER, Clause, Command, GmVerb
from rules.tags.who import Someone
from rules.wod import pools
from rules.wod.sheet import Sheet, WodWorld
from rules.wod.throws import judged, successes, throw
from rules.wod.traits import MORALITY, Pool
from rules.words import Words
from rules.world import Character


class Standing(StrEnum):
    SOUND = "sound"
    FRAGILE = "fragile"  # a dot lost to here risks a derangement
    LOST = "lost"  # so does this one, and the GM takes the character


HIGHEST = 10
STANDINGS = ((range(6, 11), Standing.SOUND), (range(1, 6), Standing.FRAGILE), (range(1), Standing.LOST))
# The dice that each level of sin rolls.
SIN_DICE = {10: 5, 9: 5, 8: 4, 7: 4, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}

LEVEL: Clause[int] = Clause("level", Words("nivel", "level"), Number(1, HIGHEST), required=True)
DERANGEMENT = Words("Trastorno", "Derangement")


def standing(morality: int) -> Standing:
    return next(standing for dots, standing in STANDINGS if morality in dots)


def with_morality(character: Character[Sheet], morality: int) -> Character[Sheet]:
    """Each dot regained cures its derangement. The GM takes the character at 0, and hands it back above 0."""
    sheet = character.sheet
    kept = tuple(dot for dot in sheet.derangements if not sheet.morality < dot <= morality)
    seized = standing(morality) is Standing.LOST and not character.npc
    return replace(character.with_sheet(morality=morality, derangements=kept), seized=seized)


def _move(world: WodWorld, id: str, dots: int) -> tuple[WodWorld, list[Line]]:
    before = world[id]
    was, name = before.sheet.morality, before.sheet.name_of(MORALITY)
    after = with_morality(before, was + dots)
    lines: list[Line] = [note("score", id, sight=Sight.SCORES, name=name, before=was, after=was + dots)]
    if after.sheet.derangements != before.sheet.derangements:
        lines.append(note("wod.derangement_cured", id, sight=Sight.SCORES))
    if after.seized != before.seized:
        lines.append(note("wod.seized" if after.seized else "wod.handed_back", id))
    return world.put(after), lines


def _sin_parts(world: WodWorld, command: Command) -> list[Part]:
    roll = RollContext(command.subject.id, None, Purpose.DEGENERATION, given=pools.typed_modifiers(command))
    return [Part(Words("Reserva base", "Base pool"), SIN_DICE[command[LEVEL]]), *modifiers(world, roll)]


def _check_sin(world: WodWorld, command: Command) -> Refusal | None:
    return check_alive(world, command.subject.id) or pools.within_limit(command, _sin_parts(world, command))


def _sin(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    id = command.subject.id
    title = note("wod.sin", id, level=command[LEVEL])
    if command[LEVEL] > world[id].sheet.morality:
        return world, Result(title, (note("wod.sin.beneath", id),))
    roll = judged(world, throw(id, _sin_parts(world, command), dice))
    if successes(roll):
        return world, Result(title, (pools.gist(roll), note("wod.sin.remorse")), (roll,), Figures.of(roll))
    world, lines = _move(world, id, -1)
    sheet = world[id].sheet
    # The score's name (Sabiduría) would reveal that a non-player character is a mage.
    lost = note("wod.sin.falls") if world[id].npc else note("wod.sin.loses", name=sheet.name_of(MORALITY))
    gist: list[Note] = [pools.gist(roll), lost]
    if standing(sheet.morality) is Standing.SOUND:
        lines.append(note("wod.sin.no_derangement", id, sight=Sight.SCORES, name=sheet.name_of(MORALITY)))
    else:
        parts = pools.pool_parts(world, id, Pool((MORALITY,)), Purpose.DEGENERATION)
        test = judged(world, throw(id, parts, dice, purpose=DERANGEMENT))
        lines.append(test)
        if not successes(test):
            world = world.change(id, derangements=(*sheet.derangements, sheet.morality + 1))
            gist.append(note("wod.deranged"))
            lines.append(note("wod.derangement", id, sight=Sight.SCORES, dot=sheet.morality + 1))
    return world, Result(title, tuple(gist), (roll, *lines), Figures.of(roll))


def _check_redeem(world: WodWorld, command: Command) -> Refusal | None:
    id = command.subject.id
    return check_alive(world, id) or (
        refusal("wod.blameless", who=Ref(id)) if world[id].sheet.morality >= HIGHEST else None
    )


def _redeem(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    world, lines = _move(world, command.subject.id, 1)
    return world, Result(note("wod.redeemed", command.subject.id), lines=tuple(lines))


VERBS = (
    GmVerb(
        "sin",
        Words("pecado", "sin"),
        _check_sin,
        _sin,
        subject=Someone(),
        clauses=(LEVEL, MODIFIER),
        example=Words("pecado Ana, nivel 4", "sin Ana, level 4"),
        requestable=True,
    ),
    GmVerb(
        "redeem",
        Words("redimir", "redeem"),
        _check_redeem,
        _redeem,
        subject=Someone(),
        example=Words("redimir Ana", "redeem Ana"),
    ),
)

"""`[hechizo Fuerzas, vulgar]`: Gnosis and an Arcanum, with Paradox first if the magic is plain to see."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules import bearing, limits
from rules.book.entries import Being
from rules.common.counters import check_round_limit, spend
from rules.dice import Dice
from rules.modifiers import Purpose, RollContext, modifiers
from rules.refusals import Refusal, refusal, refused
from rules.results import HAZARD, LOWERED_BY, Line, Note, Part, Ref, Result, Roll, Sight, note
from rules.tags.kinds import Choice, Flag, Number
from rules.tags.names import Names, pick
from rules.tags.pieces import quote_if_needed
from rules.tags.verbs import Clause, Command, Verb
from rules.wod import checks, pools
from rules.wod.harm import state_changes, strike, wound_words
from rules.wod.health import Wound
from rules.wod.kinds import Traits
from rules.wod.sheet import Sheet, WodWorld
from rules.wod.throws import successes, throw, with_odds
from rules.wod.traits import Pool, Trait, free_trait
from rules.words import Name, Words, same_name, spell
from rules.world import Character, Counter

ROTE: Clause[Pool] = Clause("rote", Words("rutina", "rote"), Traits())
# A power that is rolled for each of several targets risks Paradox once, as it takes Willpower once.
VULGAR: Clause[bool] = Clause("vulgar", Words("vulgar", "vulgar"), Flag(), usual=True, in_answers=True)
_of_paradox: Callable[..., Clause[Any]] = partial(Clause, usual=True, in_answers=True, only_with=VULGAR)
WITNESSES: Clause[bool] = _of_paradox("sleepers", Words("testigos", "witnesses", ("con testigos", "testigo")), Flag())
TOOL: Clause[bool] = _of_paradox("tool", Words("herramienta", "tool", ("con herramienta",)), Flag())
MANA: Clause[int] = _of_paradox("mana", Words("maná", "mana"), Number(0, limits.DICE_A_TAG))
CONTAIN: Clause[bool] = _of_paradox("contain", Words("contener", "contain"), Flag())
ONLY_IF_VULGAR: tuple[Clause[Any], ...] = (WITNESSES, TOOL, MANA, CONTAIN)
CLAUSES: tuple[Clause[Any], ...] = (ROTE, VULGAR, *ONLY_IF_VULGAR)

PARADOX = Words("Paradoja", "Paradox")
EARLIER = Words("paradojas anteriores", "earlier Paradox")
WITNESSES_DICE = 2
# By successes, from 1 up.
PARADOXES = (
    Words("Estrago", "Havoc"),
    Words("Locura", "Bedlam"),
    Words("Anomalía", "Anomaly"),
    Words("Marca", "Branding"),
    Words("Manifestación", "Manifestation"),
)


def _arcana(being: Being | None) -> list[Name]:
    return [one.name for one in being.traits_in(being.spells)] if being and being.spells else []


class Arcanum:
    widget = "one"
    expected = Words("un Arcano", "an Arcanum")

    def parse(self, text: str, names: Names[Sheet]) -> Name:
        own = _arcana(names.actor.being) if names.actor and names.sheet else []
        known = bearing.known_beings(names.world, names.author)
        if not (options := own or [name for being in known for name in _arcana(being)]):
            raise refused("wod.no_spells")
        return pick(text, ((name, name) for name in options), self.expected)

    def write(self, value: Name, language: str) -> str:
        return quote_if_needed(spell(value, language))

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        if not (names.actor and (sheet := names.sheet)):
            return ()
        rated = ((name, sheet.rating(free_trait(name))) for name in _arcana(names.actor.being))
        return [Choice(name, rating=rating) for name, rating in rated if rating]


def _gnosis(character: Character[Sheet]) -> Trait:
    being = character.being
    assert being
    trait = being.trait(being.fuels[0].rules.trait)
    assert trait
    return free_trait(trait.name)


def _mana(character: Character[Sheet]) -> Counter:
    assert character.being
    counter = character.counter(character.being.fuels[0].name)
    assert counter
    return counter


def _as_a_check(world: WodWorld, command: Command) -> Command:
    base = command.get(ROTE) or Pool((_gnosis(world[command.actor]),))
    return replace(command, subject=replace(base, traits=(*base.traits, free_trait(command.subject))))


def _paradox_parts(world: WodWorld, command: Command) -> list[Part]:
    id, sheet, gnosis = command.actor, world[command.actor].sheet, _gnosis(world[command.actor])
    half = Words(f"½ {spell(gnosis.name, 'es')}", f"½ {spell(gnosis.name, 'en')}")
    changes = (
        Part(EARLIER, sheet.paradoxes),
        Part(WITNESSES.words, WITNESSES_DICE * command.has(WITNESSES)),
        Part(TOOL.words, -command.has(TOOL)),
        Part(ROTE.words, -command.has(ROTE)),
        Part(_mana(world[id]).label, -(command.get(MANA) or 0), id, private=True),
    )
    roll = RollContext(id, None, Purpose.SURVIVAL, given=tuple(part for part in changes if part.value))
    return [Part(half, (sheet.rating(gnosis) + 1) // 2, id, private=True), *modifiers(world, roll)]


def _check(world: WodWorld, command: Command) -> Refusal | None:
    caster, who = world[command.actor], Ref(command.actor)
    if not (arcana := _arcana(caster.being)):
        return refusal("wod.no_caster", who=who)
    if not any(same_name(command.subject, name) for name in arcana) or not caster.sheet.rating(
        free_trait(command.subject)
    ):
        return refusal("wod.no_arcanum", who=who, name=command.subject)
    if not command.has(VULGAR) and (idle := next(filter(command.has, ONLY_IF_VULGAR), None)):
        return refusal("wod.not_vulgar", clause=idle.words)
    if command.has(ROTE) and any(same_name(trait.name, command.subject) for trait in command[ROTE].traits):
        return refusal("wod.rote_has_arcanum", name=command.subject)
    mana, points = _mana(caster), command.get(MANA) or 0
    if points > mana.value:
        return refusal("use.cost", who=who, name=mana.label, cost=points, left=mana.value)
    return (check_round_limit(world, command, mana, points) if points else None) or checks.check_roll(
        world, _as_a_check(world, command)
    )


def _paradox(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Roll, list[Note], list[Line]]:
    """The roll, the notes for the card's one line, and the lines that go before the spell's."""
    id, gist, lines = command.actor, list[Note](), list[Line]()
    roll = with_odds(throw(id, _paradox_parts(world, command), dice, purpose=PARADOX), 1, None)
    if points := command.get(MANA):
        gist.append(note("use.spends", id, Sight.SCORES, count=points, name=_mana(world[id]).label))
        world, paid = spend(world, id, _mana(world[id]), points)
        lines.append(paid)
    if not (count := successes(roll)):
        gist.append(note("wod.paradox.none"))
    elif command.has(CONTAIN):
        gist.append(note("wod.paradox.contained", wounds=wound_words({Wound.BASHING: count})))
    else:
        gist.append(note("wod.paradox", name=PARADOXES[min(count, len(PARADOXES)) - 1]))
    roll = replace(roll, inputs={**roll.inputs, HAZARD: True})
    return world.change(id, paradoxes=world[id].sheet.paradoxes + 1), roll, gist, [*lines, roll]


def _cast(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    id, check = command.actor, _as_a_check(world, command)
    versus = command.get(checks.OPPOSED) or command.get(checks.RESISTED)
    title = note("wod.casts.on", id, target=Ref(versus[0].id)) if versus else note("wod.casts", id)
    # The Arcanum is from the sheet, like any power's name.
    named = note("wod.arcanum", id, Sight.SCORES, name=command.subject)
    if not command.has(VULGAR):
        world, result = checks.make_roll(world, check, dice)
        return world, replace(result, title=title, gist=(named, *result.gist))
    world, paradox, told, first = _paradox(world, command, dice)
    count, after = successes(paradox), list[Line]()
    if command.has(CONTAIN):
        world, result = checks.make_roll(world, check, dice)
        world, after = strike(world, id, {Wound.BASHING: count}) if count else (world, [])
        lines = list(result.lines)
    else:
        world, result = checks.make_roll(world, check, dice, [Part(PARADOX, -count, from_dice=True, against=True)])
        lines = [_lowered(line, paradox) for line in result.lines]
    gist = (named, *result.gist, *told, *state_changes(after))
    return world, replace(result, title=title, gist=gist, lines=(*first, *lines, *after))


def _lowered(line: Line, paradox: Roll) -> Line:
    if not isinstance(line, Roll) or line.purpose is not None:
        return line
    return replace(line, inputs={**line.inputs, LOWERED_BY: paradox.pool})


CAST = Verb(
    "cast",
    Words("hechizo", "cast"),
    _check,
    _cast,
    subject=Arcanum(),
    clauses=(*CLAUSES, *checks.CHECK.clauses),
    example=Words("hechizo Fuerzas, vulgar", "cast Forces, vulgar"),
    doubt=pools.doubt_difficulty,
    runs_entry=True,
    needs_being=lambda being: bool(being.spells),
)

"""`[estado Ana, Cegado, 3 turnos]`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import inf
from typing import Any

from rules import bearing, limits
from rules.belongings import Borne, Secrecy
from rules.book.entries import Condition
from rules.common.clauses import check_all_alive, check_not_empty, check_own_characters
from rules.common.fights import END
from rules.dice import Dice
from rules.effects.naming import written
from rules.refusals import Refusal, refusal, refused
from rules.results import Note, Ref, Result, note
from rules.tags.kinds import Choice, Flag, Number, Span, wait_words
from rules.tags.names import Names, exact, matching, pick
from rules.tags.pieces import is_quoted, unquote
from rules.tags.verbs import MODIFIER, Acting, Clause, Command, Verb
from rules.tags.who import Who
from rules.text import fold
from rules.words import Words, spell, spellings
from rules.world import World

ROUND = Words("turno", "round", ("asalto", "ronda", "turn"))
ROUNDS = Words("turnos", "rounds", ("asaltos", "rondas", "turns"))
# How like a known name an unknown one must be to be taken for it, misspelt.
_A_TYPO = 0.7
_IN_ROUNDS = re.compile(rf"(?:([+-]?[0-9]+) ?|(?:un|una|a|one) )?(?:{'|'.join(ROUND.spellings + ROUNDS.spellings)})")


@dataclass(frozen=True)
class Duration:
    rounds: int | None = None
    minutes: int | None = None


def time_left(lasting: Borne | Duration) -> Words | None:
    if (rounds := lasting.rounds) is not None:
        unit = ROUND if rounds == 1 else ROUNDS
        return Words(f"{rounds} {unit.es}", f"{rounds} {unit.en}")
    return None if lasting.minutes is None else wait_words(lasting.minutes)


class Lasts:
    widget = "span"
    expected = Words("una duración, como 3 turnos o 2 horas", "a duration, such as 3 rounds or 2 hours")

    def parse(self, text: str, names: Names[Any]) -> Duration:
        text = re.sub(r"^(?:durante|por|for) ", "", fold(text))
        if not (found := _IN_ROUNDS.fullmatch(text)):
            return Duration(minutes=Span().parse(text, names))
        rounds = Number(most=limits.NUMBER if names.entry else limits.ROUNDS).parse(found[1] or "1", names)
        return Duration(rounds=min(rounds, limits.ROUNDS))

    def write(self, value: Duration, language: str) -> str:
        return Span().write(value.minutes, language) if value.minutes else spell(time_left(value) or "", language)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        return [Choice(ROUNDS), *Span().choices(names)]


class Conditions:
    """One of the book's, or one that someone here bears. The GM improvises another by putting it in quotes."""

    widget = "one"
    expected = Condition.noun

    def parse(self, text: str, names: Names[Any]) -> Borne:
        typed, world = unquote(text), names.world
        entry = world.book.named(Condition, typed)
        if entry and bearing.knows_entry(world, names.author, entry):
            return Borne(entry.name, entry.key)
        improvised = [(one.name, one) for one in self._improvised(names)]
        if found := exact(text, improvised):
            return found[0][1]
        if is_quoted(text) and names.author.gm and fold(typed):
            if len(typed) > limits.ENTRY_NAME:
                raise refused("book.name_length", limit=limits.ENTRY_NAME)
            return Borne(typed)
        options = [*((one.name, Borne(one.name, one.key)) for one in self._known(names)), *improvised]
        spelt = (fold(spelling) for name, _ in options for spelling in spellings(name))
        if names.author.gm and not (matching(text, options) or get_close_matches(fold(typed), spelt, cutoff=_A_TYPO)):
            raise refused("condition.unknown", typed=typed)
        return pick(text, options, self.expected, prefixes=not names.entry)

    def write(self, value: Borne, language: str) -> str:
        return written(value.name, language) if value.entry else f'"{spell(value.name, language)}"'

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        own = (one.name for one in self._known(names) if names.author.gm or one.players)
        return [*map(Choice, own), *(Choice(one.name) for one in self._improvised(names) if names.author.gm)]

    def _known(self, names: Names[Any]) -> Iterator[Condition]:
        return (one for one in names.world.book.all(Condition) if bearing.knows_entry(names.world, names.author, one))

    def _improvised(self, names: Names[Any]) -> list[Borne]:
        world = names.world
        found = (
            Borne(borne.name, borne.entry)
            for named in names.cast
            for borne, entry in bearing.conditions_of(world, named.id)
            if not entry and bearing.knows_condition(world, names.author, named.id, borne)
        )
        return list(dict.fromkeys(found))


WHICH: Clause[Borne] = Clause("condition", None, Conditions(), required=True)
DURATION: Clause[Duration] = Clause("duration", None, Lasts(), usual=True)
ENDING: Clause[bool] = Clause("end", END, Flag(), usual=True)
BEARER_ONLY: Clause[bool] = Clause(
    "bearer_only", Words("solo portador", "bearer only", ("solo el portador", "solo portadora")), Flag()
)


def _identity(borne: Borne) -> str:
    return borne.entry or fold(spell(borne.name, "es"))


def _borne(world: World[Any], id: str, which: Borne) -> Borne | None:
    return next((one for one in world[id].conditions if _identity(one) == _identity(which)), None)


def _check_player(world: World[Any], command: Command) -> Refusal | None:
    which = command[WHICH]
    if reason := check_own_characters(world, command, command.subject):
        return reason
    for character in command.subject.of(world):
        borne = _borne(world, character.id, which)
        if borne and not borne.own and bearing.knows_condition(world, command.author, character.id, borne):
            return refusal("condition.not_yours", who=Ref(character.id), name=which.name)
    entry = world.book.get(Condition, which.entry)
    allowed = command.has(ENDING) or (entry and entry.players)
    return None if allowed else refusal("condition.gm_only", name=which.name)


def _check(world: World[Any], command: Command) -> Refusal | None:
    which, group = command[WHICH], command.subject
    if not command.author.gm and (reason := _check_player(world, command)):
        return reason
    if command.has(ENDING):
        if command.has(DURATION) or command.has(MODIFIER):
            return refusal("condition.end_alone")
        bearers = [
            one.id
            for one in group.of(world)
            if (borne := _borne(world, one.id, which)) and bearing.knows_condition(world, command.author, one.id, borne)
        ]
        lacking = tuple(Ref(one.id) for one in group.of(world))
        return check_not_empty(world, group) or (
            None if bearers else refusal("condition.not_borne", targets=lacking, name=which.name)
        )
    if which.entry and command.has(MODIFIER):
        return refusal("condition.has_modifiers", name=which.name)
    for one in group.of(world):
        if len(one.conditions) >= limits.CONDITIONS and not _borne(world, one.id, which):
            return refusal("condition.too_many", who=Ref(one.id), limit=limits.CONDITIONS)
    return check_all_alive(world, group)


def _secrecy(command: Command, id: str) -> Secrecy:
    """Whoever cannot read the tag must not learn of the condition from a sheet."""
    if command.secret and id not in command.witnesses and not command.has(BEARER_ONLY):
        return Secrecy.BEARER
    return Secrecy.TABLE if command.secret or command.has(BEARER_ONLY) else Secrecy.NONE


def _length(borne: Borne) -> tuple[float, float]:
    """Time ends a count of rounds at once, so any number of minutes is longer."""
    return (0, borne.rounds) if borne.rounds is not None else (borne.minutes or inf, 0)


def put_on(world: World[Any], id: str, new: Borne) -> World[Any]:
    """One that is borne already keeps its place and the longer duration."""
    conditions = world[id].conditions
    if not (old := _borne(world, id, new)):
        return world.put(replace(world[id], conditions=(*conditions, new)))
    kept = replace(
        max(old, new, key=_length),
        modifier=new.modifier or old.modifier,
        own=old.own and new.own,
        secrecy=min(old.secrecy, new.secrecy, key=list(Secrecy).index),
    )
    return world.put(replace(world[id], conditions=tuple(kept if one is old else one for one in conditions)))


def take_off(world: World[Any], id: str, borne: Borne) -> tuple[World[Any], Note]:
    said = Note(
        "condition.over", {"name": bearing.name_of(world, borne)}, id, among=bearing.witnesses(world, id, borne)
    )
    return world.put(replace(world[id], conditions=tuple(one for one in world[id].conditions if one != borne))), said


def _set(world: World[Any], command: Command, id: str) -> tuple[World[Any], Note]:
    lasts, fighter = command.get(DURATION) or Duration(), world.fighter(id)
    # The present round is no loss to a bearer who has acted in it.
    rounds = lasts.rounds and lasts.rounds + bool(fighter and fighter.acted)
    new = replace(
        command[WHICH],
        rounds=rounds,
        minutes=lasts.minutes,
        modifier=command.modifier,
        own=not command.author.gm,
        secrecy=_secrecy(command, id),
    )
    params: dict[str, Any] = {"name": new.name}
    if new.modifier:
        params["name"] = f"{spell(new.name, 'es')} ({new.modifier:+})".replace("(-", "(−")
    if span := time_left(lasts):
        params["span"] = span
    # The tag's own secrecy is left to its card's audience, which the GM can widen.
    told = replace(new, secrecy=Secrecy.TABLE if command.has(BEARER_ONLY) else Secrecy.NONE)
    code = "condition.set.after" if rounds != lasts.rounds else "condition.set.for" if span else "condition.set"
    said = Note(code, params, id, among=bearing.witnesses(world, id, told))
    # A player who sets one that they bear without knowing it must notice nothing, and change nothing.
    old = _borne(world, id, new)
    return world if old and new.own and not old.own else put_on(world, id, new), said


def _resolve(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
    notes = []
    for character in command.subject.of(world):
        if not command.has(ENDING):
            world, said = _set(world, command, character.id)
            notes.append(said)
        elif borne := _borne(world, character.id, command[WHICH]):
            world, said = take_off(world, character.id, borne)
            notes.append(said)
    title = note("condition.ends" if command.has(ENDING) else "condition")
    if any(said.among is None for said in notes):
        return world, Result(title, tuple(notes))
    # The card itself would tell that there is a secret.
    readers = tuple(id for said in notes for id in said.among or ())
    return world, Result(title, tuple(notes), readers=readers, hidden=True)


SET_CONDITION = Verb(
    "condition",
    Words("estado", "condition"),
    _check,
    _resolve,
    subject=Who(),
    clauses=(WHICH, DURATION, ENDING, MODIFIER, BEARER_ONLY),
    acting=Acting.NEVER,
    example=Words('estado Ana, "Borracha", -1, 2 horas', 'condition Ana, "Drunk", -1, 2 hours'),
)

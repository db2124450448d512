"""Counters that the GM puts on a sheet, and experience."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from rules.common.clauses import SPEND, check_all_alive, check_not_empty, refs
from rules.dice import Dice
from rules.refusals import Refusal, refusal
from rules.results import Note, Ref, Result, Sight, note
from rules.tags.kinds import SIGNED, Choice, Number, OneOf
from rules.tags.names import Names
from rules.tags.verbs import Clause, Command, GmVerb, Verb
from rules.tags.who import Who
from rules.text import fold
from rules.words import Name, Words
from rules.world import Counter, World

A_COUNTER = Words("un contador de la ficha", "a counter on the sheet")


class _OwnCounter(OneOf[Name]):
    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        """One with room for no points is one that the character does not have."""
        return [Choice(one.label) for one in names.actor.counters if one.maximum] if names.actor else []


def _own_counters(names: Names[Any]) -> Iterable[Name]:
    return [counter.label for counter in names.actor.counters] if names.actor else []


def _cast_counters(names: Names[Any]) -> Iterable[Name]:
    readable = (character for character in names.world.cast if names.author.may_read(character.id))
    counters = sorted((one for character in readable for one in character.counters), key=lambda one: bool(one.words))
    return {fold(counter.name): counter.label for counter in counters}.values()


def _itself(name: Name) -> Name:
    return name


POINTS: Clause[int] = Clause("points", None, Number(), usual=True)
COUNTER: Clause[Name] = Clause("counter", None, OneOf(A_COUNTER, _cast_counters, _itself), required=True)
CHANGE: Clause[int] = Clause("change", None, SIGNED, required=True)


def shift(world: World[Any], id: str, counter: Counter, points: int) -> tuple[World[Any], Note]:
    shifted = counter.moved(points)
    line = note("score", id, sight=Sight.SCORES, name=counter.label, before=counter.value, after=shifted.value)
    return world.put(world[id].with_counter(counter, shifted)), line


def check_round_limit(world: World[Any], command: Command, counter: Counter, points: int) -> Refusal | None:
    """In a fight, a being's counter gives only so many points a round."""
    if counter.per_round is None or command.forced or not world.fighter(command.actor):
        return None
    if counter.spent + points <= counter.per_round:
        return None
    figures = {"most": counter.per_round, "spent": counter.spent}
    return refusal("counter.per_round", who=Ref(command.actor), name=counter.label, **figures)


def spend(world: World[Any], id: str, counter: Counter, points: int) -> tuple[World[Any], Note]:
    """Points that count towards the round's limit."""
    if counter.per_round is not None and world.fighter(id):
        counted = replace(counter, spent=counter.spent + points)
        world, counter = world.put(world[id].with_counter(counter, counted)), counted
    return shift(world, id, counter, -points)


def with_nothing_spent(world: World[Any], id: str) -> World[Any]:
    counters = world[id].counters
    if not any(counter.spent for counter in counters):
        return world
    return world.put(replace(world[id], counters=tuple(replace(counter, spent=0) for counter in counters)))


def _check_spend(world: World[Any], command: Command) -> Refusal | None:
    counter = world[command.actor].counter(command.subject)
    assert counter
    # Run by a rulebook's entry, the tag spends whatever is left instead of being refused.
    if counter.value < (1 if command.entry else command.get(POINTS) or 1):
        return refusal("counter.short", who=Ref(command.actor), name=counter.label, left=counter.value)
    return None if command.entry else check_round_limit(world, command, counter, command.get(POINTS) or 1)


def _spend(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
    counter, points = world[command.actor].counter(command.subject), command.get(POINTS) or 1
    assert counter
    points = min(points, counter.value)
    id = command.actor
    world, line = shift(world, id, counter, -points) if command.entry else spend(world, id, counter, points)
    # A counter's name is from the sheet too: "Vitae" would tell the players what they are facing.
    spent = note("counter.change", command.actor, Sight.SCORES, name=counter.label, change=f"−{points}")
    return world, Result(note("spend", command.actor), (spent,), (line,))


def _check_regain(world: World[Any], command: Command) -> Refusal | None:
    """`todos` means those who have the counter; someone named must have it."""
    for named in command.subject.named:
        if not world[named.id].counter(command[COUNTER]):
            return refusal("counter.none", who=Ref(named.id), name=command[COUNTER])
    return check_all_alive(world, command.subject)


def _regain(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
    points, lines, targets = command.get(POINTS) or 1, [], []
    for character in command.subject.of(world):
        if counter := character.counter(command[COUNTER]):
            world, line = shift(world, character.id, counter, points)
            lines.append(line)
            targets.append(Ref(character.id))
    first = next((target.id for target in targets if not world[target.id].npc), targets[0].id if targets else None)
    regained = note("counter.change", first, Sight.SCORES, name=command[COUNTER], change=f"+{points}")
    return world, Result(note("regain", targets=tuple(targets)), (regained,), tuple(lines))


SPEND_COUNTER = Verb(
    "spend",
    SPEND,
    _check_spend,
    _spend,
    subject=_OwnCounter(A_COUNTER, _own_counters, _itself),
    clauses=(POINTS,),
    example=Words("gastar Vitae, 2", "spend Vitae, 2"),
)
REGAIN_COUNTER = GmVerb(
    "regain",
    Words("recuperar", "regain"),
    _check_regain,
    _regain,
    subject=Who(),
    clauses=(COUNTER, POINTS),
    example=Words("recuperar Ana, Vitae, 2", "regain Ana, Vitae, 2"),
)
EXPERIENCE = Words("Experiencia", "Experience")


def experience_verb(*, stops_at_zero: bool) -> Verb:
    """Taking more than there is either stops at 0 or is refused."""

    def check(world: World[Any], command: Command) -> Refusal | None:
        for character in () if stops_at_zero else command.subject.of(world):
            if character.xp + command[CHANGE] < 0:
                return refusal("counter.short", who=Ref(character.id), name=EXPERIENCE, left=character.xp)
        return check_not_empty(world, command.subject)

    def resolve(world: World[Any], command: Command, dice: Dice) -> tuple[World[Any], Result]:
        lines = []
        for character in command.subject.of(world):
            xp = max(0, character.xp + command[CHANGE])
            lines.append(
                note("score", character.id, sight=Sight.SCORES, name=EXPERIENCE, before=character.xp, after=xp)
            )
            world = world.put(replace(character, xp=xp))
        title = note("xp", targets=refs(world, command.subject), change=f"{command[CHANGE]:+}")
        return world, Result(title, lines=tuple(lines))

    return GmVerb(
        "xp",
        Words("px", "xp", ("experiencia", "experience")),
        check,
        resolve,
        subject=Who(),
        clauses=(CHANGE,),
        example=Words("px todos, +2", "xp all, +2"),
    )

"""`[tirada]` from the sheet, opposed or not, and the blind roll behind `[percibir]`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rules import bearing, reach
from rules.book.entries import Condition
from rules.common.checks import check_other, is_action, notice_verb
from rules.common.clauses import AGAINST, DIFFICULTY, REFLEXIVE, ROLL, difficulty_part
from rules.common.turns import check_able, check_may_act, take_action
from rules.custom.dice import split_clauses
from rules.custom.game import Check, Way, names_in
from rules.custom.kinds import A_WAY, Difficulty, Sum, Traits
from rules.custom.points import move
from rules.custom.sheet import CustomWorld, adds
from rules.custom.throws import Stakes, opposed, throw_check, without_its_target
from rules.dice import Dice
from rules.modifiers import Purpose, RollContext, keys_of, modifiers, number
from rules.refusals import Refusal, Refused, refusal
from rules.results import Figures, Line, Note, Part, Ref, Result, Roll, Sight, note
from rules.tags.names import Named
from rules.tags.verbs import MODIFIER, SECRET_DIFFICULTY, Acting, Clause, Command, Verb
from rules.tags.who import Versus
from rules.words import Words, same_name

DIF: Clause[int] = Clause("difficulty", DIFFICULTY, Difficulty(), usual=True, bare=r"(?:vs\.?|contra) ?([0-9]+)")
OPPOSED: Clause[tuple[Named, Sum]] = Clause("opposed", AGAINST, Versus(Traits()))
WAY: Clause[Way] = Clause("way", None, A_WAY, repeats=True, usual=True, in_answers=True)


@dataclass(frozen=True)
class Attempt:
    """One character's check, before its dice fall."""

    world: CustomWorld
    command: Command
    roller: str | None
    traits: Sum
    purpose: Purpose = Purpose.CHECK
    target: str | None = None

    @property
    def check(self) -> Check:
        check: Check = self.world.house.check
        return check

    @cached_property
    def context(self) -> RollContext:
        own = self.purpose is not Purpose.OPPOSITION
        given = number(self.traits.bonus + own * self.command.modifier)
        names = tuple(name for _sign, trait in self.traits.traits for name in dict.fromkeys(trait.words.spellings))
        return RollContext(self.roller, self.target, self.purpose, names, given, self.command if own else None)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        traits = (
            Part(trait.words, sign * adds(self.world[self.roller], trait), self.roller, against=sign < 0)
            for sign, trait in self.traits.traits
            if self.roller
        )
        return (*traits, *modifiers(self.world, self.context))

    @cached_property
    def ways(self) -> list[tuple[Way, Note]]:
        """Those typed, then those that the roller's entries and the target's bring, each with its note."""
        typed = dict.fromkeys(self.command.all(WAY)) if self.context.command else {}
        found = [(way, note("custom.way", self.roller, way=way.name)) for way in typed]
        for id, scores, traits in keys_of(self.world, self.context):
            for held in bearing.holdings(self.world, id):
                named = [name for key, name in held.entry.ways.items() if bearing.matches(key, scores, traits)]
                for way in (way for way in self.check.ways if any(same_name(way.name, name) for name in named)):
                    # Anyone can see a condition. Powers and items belong to the sheet.
                    sight = Sight.ALL if isinstance(held.entry, Condition) else Sight.SCORES
                    params = {"way": way.name, "source": held.entry.name}
                    found.append((way, Note("custom.way.from", params, id, sight, held.among)))
        return found

    @property
    def goal(self) -> Part | None:
        needed = self.command[DIF] if self.command.has(DIF) else self.check.difficulty
        if needed is None:
            return None
        # A name would tell a number that is secret, or that an entry has read from a sheet.
        told = () if self.command.has(SECRET_DIFFICULTY) or self.command.entry else self.check.difficulties
        return replace(
            difficulty_part(self.command, needed), name=next((name for name, n in told if n == needed), None)
        )

    @property
    def stakes(self) -> Stakes:
        dice = self.check.dice_for([way for way, _said in self.ways])
        return Stakes(self.check, dice, sum(part.value for part in self.parts), self.goal.value if self.goal else 0)

    def refusal(self) -> Refusal | None:
        if self.traits.traits and not self.roller:
            return refusal("actor.needed", word=ROLL)
        if not self.goal and "difficulty" in self.check.names and not self.command.has(OPPOSED):
            return refusal("tag.missing_clause", clause=DIFFICULTY)
        try:
            _ = self.stakes.expression
        except Refused as error:
            return error.refusal
        return None

    def roll(self, dice: Dice) -> Roll:
        # Where the dice are read against the value, the usual difficulty is no news.
        shown = None if self.check.rolls_under and not self.command.has(DIF) else self.goal
        roll = throw_check(self.roller, self.stakes, self.parts, shown, dice)
        # An entry may have read the difficulty from its target's sheet.
        secret = self.command.has(SECRET_DIFFICULTY) or (self.command.entry and self.command.has(DIF))
        return without_its_target(roll) if secret and "difficulty" in names_in(self.stakes.dice) else roll


def cover(world: CustomWorld, roll: RollContext) -> Iterator[Part]:
    """A blow has walked up by the time it rolls, and nothing lies between neighbours."""
    if roll.purpose is Purpose.ATTACK:
        yield from reach.cover_part(world, roll, -world.house.check.cover)


def _attempts(world: CustomWorld, command: Command) -> list[Attempt]:
    purpose = Purpose.ATTACK if command.entry and command.entry.attack else Purpose.CHECK
    if not command.has(OPPOSED):
        target = command.entry.target if command.entry else None
        return [Attempt(world, command, command.actor_id, command.subject, purpose, target)]
    other, traits = command[OPPOSED]
    return [
        Attempt(world, command, command.actor_id, command.subject, purpose, other.id),
        Attempt(world, command, other.id, traits, Purpose.OPPOSITION, command.actor_id),
    ]


def _costs(command: Command) -> list[str]:
    return list(dict.fromkeys(way.cost for way in command.all(WAY) if way.cost)) if command.actor_id else []


def _check_roll(world: CustomWorld, command: Command) -> Refusal | None:
    may_act = check_may_act if is_action(command) else check_able
    if command.actor_id and (reason := may_act(world, command)):
        return reason
    if (versus := command.get(OPPOSED)) and (reason := check_other(world, command, versus[0].id)):
        return reason
    for name in _costs(command):
        if not (counter := world[command.actor].counter(name)) or not counter.value:
            return refusal("counter.short", who=Ref(command.actor), name=name, left=0)
    return next(filter(None, (attempt.refusal() for attempt in _attempts(world, command))), None)


def _doubt(world: CustomWorld, command: Command) -> Refusal | None:
    return refusal("custom.doubt.difficulty") if command.has(DIF) and not world.house.check.has_difficulty else None


def _totals(check: Check, rolls: Sequence[Roll]) -> list[Note]:
    """Beside the dice, a total would give the roller's scores away."""
    notes = []
    for code, roll in zip(("custom.total", "custom.rival"), rolls, strict=False):
        total, sight = roll.total or 0, Sight.SCORES if roll.roller else Sight.ALL
        if code == "custom.total" and roll.successes is not None:
            notes.append(note("successes", count=roll.successes))
        else:
            notes.append(note(code, roll.roller, sight, total=total, rung=check.rung(total)))
        if check.rolls_under and roll.difficulty and roll.difficulty.name:
            # The die alone does not tell why a 23 fails a skill of 25.
            notes.append(note("custom.way", way=roll.difficulty.name))
    return notes


def _roll(world: CustomWorld, command: Command, dice: Dice) -> tuple[CustomWorld, Result]:
    attempts, id = _attempts(world, command), command.actor_id
    check, rolls = attempts[0].check, [attempt.roll(dice) for attempt in attempts]
    title = note("custom.roll" if id else "custom.roll.nobody", id, what=command.subject.words)
    if command.has(OPPOSED):
        rolls = list(opposed(check, *rolls))
        title = note("custom.opposed", id, what=command.subject.words, target=Ref(command[OPPOSED][0].id))
    lines: list[Line] = [*rolls, *(said for rival in attempts[1:] for _way, said in rival.ways)]
    if command.entry and command.entry.attack and command.entry.target:
        lines += bearing.score_notes(world, command.entry.target, "defense")
    for name in _costs(command):
        world, paid = move(world, command.actor, name, -1)
        lines += paid
    world = take_action(world, command.actor) if is_action(command) else world
    gist = (*_totals(check, rolls), *(said for _way, said in attempts[0].ways))
    return world, Result(title, gist, tuple(lines), Figures.of(rolls[0]))


def _noticing(world: CustomWorld, command: Command, id: str) -> Attempt:
    return Attempt(world, command, id, command.subject, Purpose.PERCEPTION)


CHECK = Verb(
    "check",
    ROLL,
    _check_roll,
    _roll,
    subject=Traits(),
    clauses=(WAY, MODIFIER, DIF, SECRET_DIFFICULTY, OPPOSED, REFLEXIVE),
    acting=Acting.MAYBE,
    unpack=split_clauses,
    doubt=_doubt,
    example=Words("tirada Sigilo + 2, dif 15", "roll Stealth + 2, difficulty 15"),
    requestable=True,
)
NOTICING = notice_verb(
    lambda world, command, id: _noticing(world, command, id).refusal(),
    lambda world, command, id, dice: _noticing(world, command, id).roll(dice),
    subject=Traits(),
    clauses=(WAY, MODIFIER, DIF),
    example=Words("percibir Percepción, dif 15", "notice Perception, difficulty 15"),
)

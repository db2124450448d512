"""Building a pool from a sheet and a tag's clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules import bearing, limits
from rules.book.entries import SCORES
from rules.common.clauses import DIFFICULTY, difficulty_part
from rules.dice import Dice
from rules.extras import pool_for
from rules.modifiers import UNMODIFIED, Purpose, RollContext, keys_of, modifiers, number
from rules.refusals import Refusal, refusal
from rules.results import Line, Note, Part, Ref, Roll, Sight, note
from rules.tags.kinds import Flag, Number
from rules.tags.verbs import MODIFIER, SECRET_DIFFICULTY, Clause, Command
from rules.wod import willpower
from rules.wod.health import PENALTIES
from rules.wod.kinds import Specialties
from rules.wod.sheet import WodWorld
from rules.wod.throws import NEVER_AGAIN, successes, throw
from rules.wod.traits import PERCEPTION, UNTRAINED, Pool, TraitKind
from rules.wod.willpower import WILL
from rules.words import Words

SPECIALTY: Clause[str] = Clause(
    "specialty", Words("especialidad", "specialty", ("speciality",)), Specialties(), in_answers=True
)
AGAIN: Clause[int] = Clause("again", Words("repetir", "again"), Number(8, 10), bare=r"([0-9]+) ?-? ?again")
NO_AGAIN: Clause[bool] = Clause("no_again", Words("sin repetir", "no again", ("no-again",)), Flag())
UNAIDED: Clause[bool] = Clause("unaided", Words("sin ayuda", "unaided"), Flag(), in_answers=True)
NEEDED: Clause[int] = Clause("difficulty", DIFFICULTY, Number(), usual=True)

# For any tag in which the actor rolls a pool.
POOL_CLAUSES: tuple[Clause[Any], ...] = (MODIFIER, WILL, SPECIALTY, AGAIN, NO_AGAIN, UNAIDED)
DIFFICULTY_CLAUSES: tuple[Clause[Any], ...] = (NEEDED, SECRET_DIFFICULTY)

UNSKILLED = Words("sin entrenar", "untrained")
WOUNDED = Words("heridas", "wounds")
TEAMWORK = Words("ayuda", "help")


def pool_parts(
    world: WodWorld,
    id: str | None,
    pool: Pool,
    purpose: Purpose,
    extra: Sequence[Part] = (),
    *,
    target: str | None = None,
    command: Command | None = None,
) -> list[Part]:
    """The traits of a pool, with what being untrained takes, and then all its modifiers."""
    parts = []
    if id and (whole := _whole_pool(world[id].sheet.pools, pool, purpose)):
        parts.append(Part(*whole, id, private=True))
    elif id:
        sheet = world[id].sheet
        for trait in pool.traits:
            # A being's name for Morality would tell what the character is.
            private = trait.kind is TraitKind.FREE or (trait.kind is TraitKind.MORALITY and bool(sheet.morality_name))
            parts.append(Part(sheet.name_of(trait), sheet.rating(trait), id, private=private))
            if trait.kind is TraitKind.SKILL and trait.category and not sheet.rating(trait):
                parts.append(Part(UNSKILLED, UNTRAINED[trait.category], id, private=True))
    bonus = number(pool.bonus) if parts else (Part(None, pool.bonus),)
    keys = tuple(trait.key for trait in pool.traits)
    return [*parts, *modifiers(world, RollContext(id, target, purpose, keys, (*bonus, *extra), command))]


def _whole_pool(pools: str, pool: Pool, purpose: Purpose) -> tuple[str, int] | None:
    if not pools or not pool.traits:
        return None
    if purpose is Purpose.INITIATIVE:
        return pool_for(pools, [SCORES["initiative"]])
    names = [PERCEPTION] if set(pool.traits) == set(Pool.of("wits", "composure").traits) else []
    return pool_for(pools, [*names, *(trait.name for trait in pool.traits)], attack=purpose is Purpose.ATTACK)


def lowest_again(world: WodWorld, roll: RollContext, default: int = 10) -> tuple[int, list[Line]]:
    """The lowest `again` of the entries that bear on the roll, and a line that names its entry."""
    lines: list[Line] = []
    for id, scores, traits in keys_of(world, roll):
        for held in bearing.holdings(world, id):
            for key, face in held.entry.again.items():
                if face < default and bearing.matches(key, scores, traits):
                    said = {"name": held.entry.name, "face": face}
                    default, lines = face, [Note("modifier.again", said, id, Sight.SCORES, held.among)]
    return default, lines


def again_for(world: WodWorld, id: str, pool: Pool, purpose: Purpose) -> int:
    return lowest_again(world, RollContext(id, None, purpose, tuple(trait.key for trait in pool.traits)))[0]


def wound_penalty(world: WodWorld, roll: RollContext) -> Iterator[Part]:
    if roll.actor and roll.traits and roll.purpose not in UNMODIFIED and world.option("wound_penalties"):
        sheet = world[roll.actor].sheet
        if penalty := PENALTIES.get(sheet.boxes - len(sheet.health.track)):
            yield Part(WOUNDED, penalty, roll.actor, private=True)


def waiting_help(world: WodWorld, roll: RollContext) -> list[Part]:
    helps = world[roll.actor].sheet.helps if roll.actor and roll.command and not roll.command.has(UNAIDED) else ()
    return [Part(TEAMWORK, help.dice, from_dice=help.fresh) for help in helps if help.dice]


def typed_modifiers(command: Command) -> tuple[Part, ...]:
    return tuple(Part(None, value) for value in command.all(MODIFIER))


def again_of(command: Command, default: int = 10) -> int:
    return NEVER_AGAIN if command.has(NO_AGAIN) else command.get(AGAIN) or default


def difficulty_of(command: Command) -> Part | None:
    return (
        difficulty_part(command, command.get(NEEDED) or 1)
        if command.has(NEEDED) or command.has(SECRET_DIFFICULTY)
        else None
    )


def within_limit(command: Command, *pools: Sequence[Part]) -> Refusal | None:
    """Counts only parts that the author knows, so a refusal reveals no die or score. `throw` caps the rest."""

    def known(part: Part) -> bool:
        readable = not part.owner or command.author.may_read(part.owner)
        return readable and not part.from_dice and bearing.is_among(command.author, part.among)

    asked = sum(max(0, sum(part.value for part in parts if known(part))) for parts in pools)
    too_many = asked > limits.DICE_A_TAG and not command.entry
    return refusal("wod.too_many_dice", limit=limits.DICE_A_TAG) if too_many else None


def doubt_difficulty(world: WodWorld, command: Command) -> Refusal | None:
    """In the older game, difficulty was a target number from 6 to 10."""
    needed = command.get(NEEDED) or 1
    return refusal("wod.doubt.difficulty", needed=needed) if 6 <= needed <= 10 else None


def surplus(roll: Roll) -> list[Line]:
    needed = roll.difficulty.value if roll.difficulty else 1
    secret = roll.difficulty and roll.difficulty.owner
    if successes(roll) <= needed:
        return []
    return [note("wod.surplus", sight=Sight.GM if secret else Sight.ALL, count=successes(roll) - needed)]


def gist(roll: Roll) -> Note:
    return note("successes", count=successes(roll))


@dataclass(frozen=True)
class Attempt:
    """The pool that a tag's actor rolls. `check` and `resolve` build the same one."""

    world: WodWorld
    command: Command
    pool: Pool
    purpose: Purpose = Purpose.CHECK
    # When the tag's subject is not the target.
    opponent: str | None = None
    extra: Sequence[Part] = ()
    # What holds unless the tag says otherwise: a weapon's, or an extended action's.
    again: int = 10
    specialty: str = ""

    def parts(self, *, boosted: bool = True) -> list[Part]:
        """Willpower and waiting help are left out unless it is `boosted`."""
        world, command, id = self.world, self.command, self.command.actor_id
        extra = [*typed_modifiers(command), *self.extra]
        specialty = command.get(SPECIALTY) or self.specialty
        if id and world[id].sheet.has_specialty(specialty, self.pool):
            extra.insert(0, Part(specialty, 1, id, private=True))
        target = self.opponent or command.target
        return pool_parts(
            world, id, self.pool, self.purpose, extra, target=target, command=command if boosted else None
        )

    def refusal(self, against: Sequence[Part] = ()) -> Refusal | None:
        command = self.command
        if command.has(AGAIN) and command.has(NO_AGAIN):
            return refusal("wod.clauses_clash", one=AGAIN.words, other=NO_AGAIN.words)
        if not command.actor_id and (self.pool.traits or command.has(WILL) or not command.author.gm):
            return refusal("actor.needed", word=command.verb.words)
        specialty = command.get(SPECIALTY)
        if specialty and not self.world[command.actor].sheet.has_specialty(specialty, self.pool):
            return refusal("wod.specialty_unfit", who=Ref(command.actor), name=specialty)
        unpaid = willpower.can_pay(self.world, command) if command.has(WILL) else None
        return unpaid or within_limit(command, self.parts(), against)

    def roll(self, dice: Dice) -> tuple[WodWorld, Roll, list[Line]]:
        """Pay, use up waiting help, and throw. The lines go before the roll's."""
        world, command = self.world, self.command
        lines: list[Line] = []
        if command.has(WILL):
            world, paid = willpower.pay(world, command.actor)
            lines.append(paid)
        if command.actor_id and not command.has(UNAIDED):
            world = world.change(command.actor, helps=())
        keys, target = tuple(trait.key for trait in self.pool.traits), self.opponent or command.target
        context = RollContext(command.actor_id, target, self.purpose, keys, command=command)
        lowest, named = lowest_again(self.world, context, self.again)
        roll = throw(command.actor_id, self.parts(), dice, again=again_of(command, lowest))
        if not roll.pool:
            lines.append(note("wod.chance_die"))
        if named and roll.pool and not (command.has(AGAIN) or command.has(NO_AGAIN)):
            lines += named
        elif (again := roll.inputs["again"]) != 10:
            lines.append(note("wod.no_again") if again == NEVER_AGAIN else note("wod.again", face=again))
        return world, roll, lines

"""Willpower: spending it, guarding with it, and getting it back."""

from collections.abc import Iterator

from rules.common.clauses import SPEND, check_alive
from rules.common.turns import check_able
from rules.dice import Dice
from rules.modifiers import Purpose, RollContext
from rules.refusals import Refusal, refusal
from rules.results import Note, Part, Ref, Result, Sight, note
from rules.tags.kinds import DAY, HOUR, Flag, OneOf, wait_words
from rules.tags.names import exact, matching
from rules.tags.verbs import Clause, Command, GmVerb, Verb
from rules.tags.who import Someone
from rules.wod.kinds import Resistance
from rules.wod.sheet import WodWorld
from rules.wod.traits import RESISTANCES, WILLPOWER, Pool
from rules.words import Words

WORD = Words("voluntad", "willpower", ("fuerza de voluntad", "punto de voluntad"))
WILL: Clause[bool] = Clause("willpower", WORD, Flag(), in_answers=True)
GUARD = Words("guardia", "guard")
BONUS, RESISTING_BONUS, GUARD_BONUS = 3, 2, 2


def spent_point(world: WodWorld, roll: RollContext) -> Iterator[Part]:
    """A point spent on this roll, or earlier on a dodge."""
    if roll.command and roll.command.has(WILL):
        resisting = roll.traits and set(roll.traits) <= {trait.key for trait in RESISTANCES}
        yield Part(WILLPOWER, RESISTING_BONUS if resisting else BONUS)
    elif roll.actor and roll.purpose is Purpose.DODGE and world[roll.actor].sheet.dodge_willpower:
        yield Part(WILLPOWER, BONUS)


def waiting_guard(world: WodWorld, roll: RollContext) -> Iterator[Part]:
    defending = roll.purpose in (Purpose.OPPOSITION, Purpose.SURVIVAL)
    if defending and roll.actor and (times := roll.traits.count(world[roll.actor].sheet.guard)):
        yield Part(GUARD, times * GUARD_BONUS, roll.actor, private=True)


def can_pay(world: WodWorld, command: Command) -> Refusal | None:
    sheet = world[command.actor].sheet
    if sheet.willpower < 1:
        return refusal("wod.no_willpower", who=Ref(command.actor))
    if sheet.spent_willpower and world.fighter(command.actor) and not command.forced:
        return refusal("wod.willpower_twice", who=Ref(command.actor))
    return None


def pay(world: WodWorld, id: str) -> tuple[WodWorld, Note]:
    return shift(world.change(id, spent_willpower=True) if world.fighter(id) else world, id, -1)


def shift(world: WodWorld, id: str, points: int) -> tuple[WodWorld, Note]:
    sheet = world[id].sheet
    left = min(sheet.max_willpower, sheet.willpower + points)
    line = note("score", id, sight=Sight.SCORES, name=WILLPOWER, before=sheet.willpower, after=left)
    return world.change(id, willpower=left), line


def is_guarding(world: WodWorld, id: str, pool: Pool) -> bool:
    return any(trait.key == world[id].sheet.guard for trait in pool.traits)


def use_guard(world: WodWorld, id: str, pool: Pool) -> WodWorld:
    """A guard ends with the first pool that holds its attribute."""
    return world.change(id, guard="") if is_guarding(world, id, pool) else world


def _names_willpower(subject: str) -> bool:
    """Its name or a prefix, but not `punto` or `fuerza` alone, which may be counters."""
    return bool(exact(subject, [(WORD, True)]) or matching(subject, [(WILLPOWER, True)]))


def _spend(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    world, line = pay(world, command.actor)
    return world, Result(note("wod.spends_willpower", command.actor), lines=(line,))


def _check_resist(world: WodWorld, command: Command) -> Refusal | None:
    if world[command.actor].sheet.guard:
        return refusal("wod.already_guarding", who=Ref(command.actor))
    return check_able(world, command) or can_pay(world, command)


def _resist(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    world, line = pay(world.change(command.actor, guard=command.subject.key), command.actor)
    return world, Result(note("wod.guards", command.actor, name=command.subject.name), lines=(line,))


def _check_wait(code: str, world: WodWorld, command: Command, last: int | None, wait: int) -> Refusal | None:
    id = command.subject.id
    left = 0 if last is None or command.forced else last + wait - world[id].sheet.clock
    return check_alive(world, id) or (refusal(code, who=Ref(id), span=wait_words(left)) if left > 0 else None)


def _check_vice(world: WodWorld, command: Command) -> Refusal | None:
    sheet = world[command.subject.id].sheet
    return _check_wait(
        "wod.vice_wait", world, command, sheet.vice_at if sheet.vice_scene == world.scene else None, HOUR
    )


def _vice(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    id = command.subject.id
    world, line = shift(world.change(id, vice_at=world[id].sheet.clock, vice_scene=world.scene), id, 1)
    return world, Result(note("wod.vice", id), lines=(line,))


def _check_virtue(world: WodWorld, command: Command) -> Refusal | None:
    return _check_wait("wod.virtue_wait", world, command, world[command.subject.id].sheet.virtue_at, DAY)


def _virtue(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    id = command.subject.id
    sheet = world[id].sheet
    world, line = shift(world.change(id, virtue_at=sheet.clock), id, sheet.max_willpower)
    return world, Result(note("wod.virtue", id), lines=(line,))


VERBS = (
    Verb(
        "spend_willpower",
        SPEND,
        can_pay,
        _spend,
        subject=OneOf(WORD, lambda names: (WORD,), lambda word: word),
        example=Words("gastar voluntad", "spend willpower"),
        claims=_names_willpower,
    ),
    Verb(
        "resist",
        Words("resistir", "resist"),
        _check_resist,
        _resist,
        subject=Resistance(),
        example=Words("resistir Aplomo", "resist Resolve"),
    ),
    GmVerb(
        "vice",
        Words("vicio", "vice"),
        _check_vice,
        _vice,
        subject=Someone(),
        example=Words("vicio Ana", "vice Ana"),
    ),
    GmVerb(
        "virtue",
        Words("virtud", "virtue"),
        _check_virtue,
        _virtue,
        subject=Someone(),
        example=Words("virtud Ana", "virtue Ana"),
    ),
)

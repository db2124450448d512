"""What every check and test shares: its parts, its clauses and the action that it takes."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common.clauses import DIFFICULTY, difficulty_part
from rules.common.turns import take_action
from rules.dice import Dice
from rules.extras import pool_for
from rules.hitos.attempts import Attempt
from rules.hitos.drama import DECLARED, check_declared, pay_declared
from rules.hitos.effects import AppliedRoll, apply
from rules.hitos.kinds import Difficulty
from rules.hitos.news import new_states
from rules.hitos.sheet import TEST_OF, HitosWorld
from rules.hitos.stakes import Helping, TrackStake
from rules.hitos.throws import Lean, Throw
from rules.hitos.traits import TESTS, Family, Traits
from rules.modifiers import Purpose, RollContext, modifiers, number
from rules.refusals import Refusal, refusal
from rules.results import Note, Part, Ref, Result
from rules.tags.verbs import MODIFIER, SECRET_DIFFICULTY, Clause, Command
from rules.words import Name, Words
from rules.world import Author

PENALTY = Words("Penalización", "Penalty")
HELP = Words("Ayuda", "Help")

DIF: Clause[int] = Clause("difficulty", DIFFICULTY, Difficulty(), usual=True)
# Where the rules set the difficulty, only the GM may change it.
GM_DIF: Clause[int] = replace(DIF, gm_only=True, usual=False)
RULED_ROLL = (MODIFIER, GM_DIF, SECRET_DIFFICULTY, *DECLARED)


def ruled_difficulty(command: Command, by_the_rules: int) -> Part:
    return difficulty_part(command, command.get(GM_DIF) or by_the_rules)


def roll_parts(
    world: HitosWorld,
    id: str,
    traits: Traits,
    purpose: Purpose,
    modifier: int = 0,
    *,
    target: str | None = None,
    command: Command | None = None,
) -> tuple[Part, ...]:
    """All that is added to the dice: the traits, and then the modifiers."""
    sheet, private = world[id].sheet, (Family.ARCANE, Family.CULT)
    ratings = [Part(trait.name, sheet.rating(trait), id, private=trait.family in private) for trait in traits.named]
    if whole := pool_for(sheet.pools, (trait.name for trait in traits.named), attack=purpose is Purpose.ATTACK):
        ratings = [Part(*whole, id, private=True)]
    keys = tuple(trait.key for trait in traits.named)
    roll = RollContext(id, target, purpose, keys, number(modifier + traits.modifier), command)
    return (*ratings, *modifiers(world, roll))


def is_test(roll: RollContext) -> bool:
    return any(roll.traits == (test.key,) for test in TESTS)


def state_penalty(world: HitosWorld, roll: RollContext) -> Iterator[Part]:
    """A hurt body or mind lowers every roll from the sheet except the tests of Aguante and Entereza."""
    applies = roll.purpose is not Purpose.PLAIN_DICE and not is_test(roll)
    if applies and roll.actor and (penalty := world[roll.actor].sheet.penalty):
        yield Part(PENALTY, penalty, owner=roll.actor)


def waiting_help(world: HitosWorld, roll: RollContext) -> Iterator[Part]:
    if roll.command and not is_test(roll) and (waiting := world[roll.command.actor].sheet.help):
        yield Part(HELP, sum(help.bonus for help in waiting))


def check_cult(world: HitosWorld, author: Author, id: str, traits: Traits) -> Refusal | None:
    """Only a member rolls a cult's attribute. Whether an NPC is one is not for a player to find out."""
    if traits.base.family is not Family.CULT:
        return None
    if world[id].npc and not author.may_read(id):
        return refusal("hitos.cult_unknown", name=traits.base.name)
    return None if world[id].sheet.cult else refusal("hitos.no_cult", who=Ref(id), name=traits.base.name)


def check_roll(world: HitosWorld, command: Command, traits: Traits) -> Refusal | None:
    return check_cult(world, command.author, command.actor, traits) or check_declared(world, command)


def act(world: HitosWorld, id: str) -> HitosWorld:
    """Take the round's action, which ends being unaware."""
    return take_action(world, id).change(id, unaware=False) if world.fighter(id) else world


def start_roll(
    world: HitosWorld, command: Command, traits: Traits, purpose: Purpose, target: str | None, dice: Dice
) -> tuple[HitosWorld, Attempt, tuple[Note, ...]]:
    """The actor's roll: its declared aspect is paid for, and a check uses all the help that was waiting."""
    id = command.actor
    parts = roll_parts(world, id, traits, purpose, command.modifier, target=target, command=command)
    if not traits.is_test and world[id].sheet.help:
        world = world.change(id, help=())
    world, lean, paid = pay_declared(world, command, id)
    return world, Attempt(id, Throw.draw(dice), parts, lean=lean), paid


def roll_action(
    world: HitosWorld, command: Command, traits: Traits, difficulty: Part, stake: Helping | TrackStake, dice: Dice
) -> tuple[HitosWorld, AppliedRoll]:
    # An entry's roll takes no action of its own.
    world = world if command.entry else act(world, command.actor)
    world, attempt, paid = start_roll(world, command, traits, stake.purpose, command.target, dice)
    world, applied = apply(world, replace(attempt, difficulty=difficulty, stake=stake))
    return world, replace(applied, notes=paid + applied.notes)


def roll_test(
    world: HitosWorld, stake: TrackStake, name: Name, difficulty: int, dice: Dice, command: Command | None = None
) -> tuple[HitosWorld, AppliedRoll]:
    """A test of Aguante or Entereza. If a command calls for it, that command's clauses apply."""
    world, attempt, paid = start_test(world, stake, name, difficulty, dice, command)
    world, applied = apply(world, attempt)
    return world, replace(applied, notes=paid + applied.notes)


def start_test(
    world: HitosWorld, stake: TrackStake, name: Name, difficulty: int, dice: Dice, command: Command | None
) -> tuple[HitosWorld, Attempt, tuple[Note, ...]]:
    """Pay for the aspect and roll the test, without applying its effect."""
    id, lean, against = stake.patient, Lean.NONE, Part(None, difficulty)
    paid: tuple[Note, ...] = ()
    if command:
        world, lean, paid = pay_declared(world, command, id)
        against = ruled_difficulty(command, difficulty)
    parts = roll_parts(world, id, Traits(TEST_OF[stake.side]), stake.purpose, command.modifier if command else 0)
    return world, Attempt(id, Throw.draw(dice), parts, against, name, lean, stake), paid


def card(title: Note, before: HitosWorld, after: HitosWorld, applied: AppliedRoll, *, points: bool = False) -> Result:
    """The result of a tag that is about one roll."""
    return Result(
        title,
        applied.gist + new_states(before, after, points=points),
        applied.lines,
        applied.figures,
        offers=applied.offers,
    )

"""Initiative: by the sheet's formula, by the dice that a player types, or in the order named."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules import plain
from rules.book.entries import Usable
from rules.common.fights import INITIATIVE, FightVerbs, order_note
from rules.common.plain_dice import thrown
from rules.custom import attacks
from rules.custom.kinds import AnyDice, DiceWithTraits
from rules.custom.sheet import CustomWorld, Sheet, filled, value_of
from rules.custom.throws import expression_of, summed
from rules.dice import Dice
from rules.modifiers import Purpose, RollContext, modifiers, number
from rules.refusals import Refusal, Refused, refusal
from rules.results import Figures, Line, Part, Result, Roll, note
from rules.system import FightRules
from rules.tags.verbs import MODIFIER, Clause, Command
from rules.world import NOT_ROLLED

OWN_DICE: Clause[plain.Expression] = Clause("own_dice", None, AnyDice(), usual=True)


@dataclass(frozen=True)
class Fights(FightRules[Sheet]):
    typed: plain.Expression | None = None
    initiative_clauses = (OWN_DICE, MODIFIER)

    def roll_initiative(self, world: CustomWorld, id: str, modifier: int, dice: Dice) -> tuple[Roll, int]:
        expression = self.typed or _by_the_sheet(world, id)
        if not expression:
            return Roll(id, (), INITIATIVE, total=modifier), NOT_ROLLED
        # Only what is typed with no trait in it is for everyone to read.
        owner = id if not self.typed or isinstance(self.typed, DiceWithTraits) else None
        roll = summed(thrown(id, expression, dice), Part(INITIATIVE, 0, owner))
        parts = (*roll.parts, *modifiers(world, RollContext(id, None, Purpose.INITIATIVE, given=number(modifier))))
        return replace(roll, purpose=INITIATIVE, parts=parts, total=sum(part.value for part in parts)), 0

    def worth(self, world: CustomWorld, id: str, weapon: Usable) -> float:
        return attacks.worth(world, id, weapon)

    def end_round(self, world: CustomWorld, id: str, dice: Dice) -> tuple[CustomWorld, Sequence[Line]]:
        return self.leave(world, id), ()

    def leave(self, world: CustomWorld, id: str) -> CustomWorld:
        after = filled(world[id], "round")
        return world if after == world[id] else world.put(after)


def _by_the_sheet(world: CustomWorld, id: str) -> plain.Expression | None:
    formula = world.house.sheet_table.initiative
    try:
        return expression_of(formula, lambda variable: value_of(world[id], variable.name)) if formula else None
    except Refused:  # this sheet's values make no dice, as with a die of no sides
        return None


FIGHTS = Fights()
_SHARED = {verb.key: verb for verb in FightVerbs(FIGHTS).verbs()}


def _check_join(world: CustomWorld, command: Command) -> Refusal | None:
    if command.has(OWN_DICE):
        if world.house.sheet_table.initiative:
            return refusal("custom.has_initiative")
        if (fighter := world.fighter(command.actor)) and fighter.tiebreak == NOT_ROLLED:
            return None
    return _SHARED["initiative"].check(world, command)


def _join(world: CustomWorld, command: Command, dice: Dice) -> tuple[CustomWorld, Result]:
    verbs = FightVerbs(Fights(command.get(OWN_DICE)))
    if not (fighter := world.fighter(command.actor)):
        return verbs.join(world, command, dice)
    world, roll = verbs.place(world, fighter, command.modifier, dice)
    return world, Result(note("custom.initiative", command.actor), (order_note(world),), (roll,), Figures.of(roll))


VERBS = (_SHARED | {"initiative": replace(_SHARED["initiative"], check=_check_join, resolve=_join)}).values()

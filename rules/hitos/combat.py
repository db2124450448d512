"""Initiative, being unaware, and the attack."""

from collections.abc import Sequence
from dataclasses import replace

from rules import bearing
from rules.board import Reach
from rules.common.checks import check_other
from rules.common.clauses import ATTACK, DAMAGE, USING, WITH, not_on_the_sheet
from rules.common.fights import INITIATIVE
from rules.common.turns import check_joined, check_may_act
from rules.dice import Dice
from rules.extras import pool_for
from rules.hitos.attempts import Attempt
from rules.hitos.gear import UNARMED, WEAPONS, Bonus, Weapon, first_of_each
from rules.hitos.kinds import Points, TraitSum
from rules.hitos.news import new_states
from rules.hitos.recovery import face_crises
from rules.hitos.rolling import GM_DIF, RULED_ROLL, card, check_roll, roll_action, ruled_difficulty
from rules.hitos.scores import defense_of, rd_of
from rules.hitos.sheet import HitosWorld, Sheet
from rules.hitos.stakes import Blow
from rules.hitos.throws import Amount, Throw
from rules.hitos.tracks import Side, Stage, Track
from rules.hitos.traits import COMBAT, REFLEXES, Traits
from rules.modifiers import Purpose, RollContext, modifiers, number
from rules.refusals import Refusal, refused
from rules.results import Line, Note, Part, Ref, Result, Roll, note
from rules.system import FightRules
from rules.tags.kinds import ON_THE_SHEET, Choice
from rules.tags.names import Names, pick
from rules.tags.pieces import quote_if_needed
from rules.tags.verbs import MODIFIER, Clause, Command, Verb
from rules.tags.who import Someone
from rules.words import Words, same_name, spell
from rules.world import Character

DEFENSE = Words("Defensa", "Defense")
USUAL_THROW = Throw((3, 5, 8))


def unharmed(character: Character[Sheet]) -> Character[Sheet]:
    return replace(character, conditions=()).with_sheet(body=Track(), mind=Track(), unaware=False)


def why_down(character: Character[Sheet]) -> Note:
    id, sheet = character.id, character.sheet
    for side in Side:
        if sheet.stage(side) >= Stage.CRISIS:
            return note("hitos.condition", id, state=sheet.state(side).name)
    return note("hitos.condition.unconscious", id)


class Fights(FightRules[Sheet]):
    surprised_roll_at_once = False
    latecomers_are_surprised = False
    initiative_clauses = (MODIFIER,)

    def roll_initiative(self, world: HitosWorld, id: str, modifier: int, dice: Dice) -> tuple[Roll, int]:
        sheet = world[id].sheet
        gathered = modifiers(world, RollContext(id, None, Purpose.INITIATIVE))
        # On this card, the typed modifier comes after the penalty.
        whole = pool_for(sheet.pools, [INITIATIVE])
        parts = (Part(INITIATIVE, whole[1] if whole else sheet.initiative, owner=id), *gathered, *number(modifier))
        return Attempt(id, Throw.draw(dice), parts, purpose=INITIATIVE).as_roll(), sheet.rating(REFLEXES)

    def worth(self, world: HitosWorld, id: str, weapon: Weapon) -> float:
        """Every weapon is rolled alike, so only its damage counts."""
        return USUAL_THROW.amount(weapon.kind.amount) + world[id].sheet.damage_bonus(weapon.kind.bonus)

    def end_round(self, world: HitosWorld, id: str, dice: Dice) -> tuple[HitosWorld, Sequence[Line]]:
        return face_crises(world, id, dice)

    def news(self, before: HitosWorld, after: HitosWorld) -> tuple[Note, ...]:
        return new_states(before, after)

    def enter(self, world: HitosWorld, id: str) -> HitosWorld:
        return world.change(id, unaware=True)

    def leave(self, world: HitosWorld, id: str) -> HitosWorld:
        return world.change(id, unaware=False)

    def give_up_action(self, world: HitosWorld, id: str) -> HitosWorld:
        return world.change(id, unaware=False)

    def highest_first(self, world: HitosWorld) -> bool:
        return bool(world.option("initiative_order") == "descending")


class AnyWeapon:
    """Anyone may name any weapon."""

    widget = "one"
    expected = Words("un arma", "a weapon")

    def parse(self, text: str, names: Names[Sheet]) -> Weapon:
        if not text:
            raise refused("tag.missing", expected=self.expected)
        return pick(text, ((weapon.name, weapon) for weapon in self._weapons(names)), self.expected)

    def write(self, value: Weapon, language: str) -> str:
        return quote_if_needed(spell(value.name, language))

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        carried = self._carried(names)
        return [Choice(one.name, ON_THE_SHEET if one in carried else one.kind.name) for one in self._weapons(names)]

    def _carried(self, names: Names[Sheet]) -> tuple[Weapon, ...]:
        return names.sheet.weapons if names.sheet else ()

    def _weapons(self, names: Names[Sheet]) -> list[Weapon]:
        house = names.world.house.weapons if names.world.house else ()
        return first_of_each((*self._carried(names), *house, *WEAPONS))


WEAPON: Clause[Weapon] = Clause("weapon", WITH, AnyWeapon(), usual=True, bare="(sin armas|unarmed)")
OTHER_TRAITS: Clause[Traits] = Clause("using", USING, TraitSum(), ruling=True)
OTHER_DAMAGE: Clause[Amount] = Clause("damage", Words(DAMAGE.es, DAMAGE.en), Points(), ruling=True)


def _traits(command: Command) -> Traits:
    return command.get(OTHER_TRAITS) or Traits(REFLEXES, COMBAT)


def _check_attack(world: HitosWorld, command: Command) -> Refusal | None:
    target = command.subject.id
    return (
        check_other(world, command, target)
        or check_may_act(world, command)
        or check_joined(world, command)
        or check_roll(world, command, _traits(command))
    )


def _attack(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    attacker, target = world[command.actor], world[command.subject.id]
    weapon = command.get(WEAPON) or UNARMED
    amount = command[OTHER_DAMAGE] if command.has(OTHER_DAMAGE) else weapon.kind.amount
    bonus = attacker.sheet.damage_bonus(weapon.kind.bonus) + bearing.bonus(world, attacker.id, "damage")
    blow = Blow(target.id, Side.BODY, attacker.id, amount, bonus, rd_of(world, target.id))
    defense = Part(DEFENSE, defense_of(world, target.id), owner=target.id)
    difficulty = ruled_difficulty(command, defense.value) if command.has(GM_DIF) else defense
    after, applied = roll_action(world, command, _traits(command), difficulty, blow, dice)
    named = [*bearing.forbidding_notes(world, target.id), *bearing.score_notes(world, target.id, "defense")]
    if applied.roll.outcome and applied.roll.outcome.passed:
        named += [*bearing.score_notes(world, attacker.id, "damage"), *bearing.score_notes(world, target.id, "armour")]
    applied = replace(applied, notes=(*named, *applied.notes))

    code = "hitos.attack" if weapon == UNARMED else "hitos.attack.with"
    result = card(note(code, attacker.id, target=Ref(target.id), weapon=weapon.name), world, after, applied)
    carried = any(same_name(weapon.name, own.name) for own in (UNARMED, *attacker.sheet.weapons))
    return after, result if carried or command.author.gm else replace(result, rulings=(not_on_the_sheet(weapon.name),))


def _reach(world: HitosWorld, command: Command) -> Reach:
    return Reach((command.subject.id,), close=(command.get(WEAPON) or UNARMED).kind.bonus is not Bonus.RANGED)


STRIKE = Verb(
    "attack",
    ATTACK,
    _check_attack,
    _attack,
    subject=Someone(),
    clauses=(WEAPON, *RULED_ROLL, OTHER_TRAITS, OTHER_DAMAGE),
    example=Words("ataque Matón, con pistola", "attack Matón, with pistol"),
    reach=_reach,
)

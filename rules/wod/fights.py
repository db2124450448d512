"""Initiative, and what the end of each round does to the badly hurt."""

from dataclasses import replace

from rules import bearing
from rules.common.fights import INITIATIVE
from rules.dice import Dice
from rules.modifiers import Purpose
from rules.results import Die, Line, Part, Roll, note
from rules.system import FightRules
from rules.wod import attacks
from rules.wod.actions import leave_fight, new_round
from rules.wod.gear import Weapon
from rules.wod.harm import set_health
from rules.wod.health import Health, State, Wound, hurt
from rules.wod.pools import pool_parts
from rules.wod.sheet import Sheet, Stance, WodWorld, has_body
from rules.wod.throws import judged, successes, throw
from rules.wod.traits import Pool
from rules.wod.willpower import use_guard
from rules.words import Words
from rules.world import Character

STAYING_CONSCIOUS = Words("Seguir consciente", "Staying conscious")
INITIATIVE_POOL = Pool.of("dexterity", "composure")
CONSCIOUSNESS_POOL = Pool.of("stamina", "resolve")


def unharmed(character: Character[Sheet]) -> Character[Sheet]:
    at_ease = {"stance": Stance.NONE, "aim": 0, "prone": False, "held_by": None, "holds": None, "wear": 0}
    return replace(character, conditions=()).with_sheet(health=Health(), injuries=(), **at_ease)


class Fights(FightRules[Sheet]):
    def roll_initiative(self, world: WodWorld, id: str, modifier: int, dice: Dice) -> tuple[Roll, int]:
        face = dice.roll(10)
        parts = (
            Part(Words("Dado", "Die"), face, from_dice=True),
            *pool_parts(world, id, INITIATIVE_POOL, Purpose.INITIATIVE),
        )
        roll = Roll(id, (Die(face, counts=True),), INITIATIVE, parts, total=sum(part.value for part in parts))
        return roll, world[id].sheet.initiative + bearing.bonus(world, id, "initiative")

    def worth(self, world: WodWorld, id: str, weapon: Weapon) -> float:
        return attacks.worth(world, id, weapon)

    def end_round(self, world: WodWorld, id: str, dice: Dice) -> tuple[WodWorld, list[Line]]:
        world = new_round(world, id)
        sheet = world[id].sheet
        if sheet.health.state is State.DYING:
            world, lines = set_health(world, id, hurt(sheet.health, sheet.boxes, {Wound.AGGRAVATED: 1}))
            return world, [note("wod.bleeds", id), *lines]
        if sheet.health.state is not State.REELING or has_body(world[id], "never_faints"):
            return world, []
        parts = pool_parts(world, id, CONSCIOUSNESS_POOL, Purpose.SURVIVAL)
        world = use_guard(world, id, CONSCIOUSNESS_POOL)
        roll = judged(world, throw(id, parts, dice, purpose=STAYING_CONSCIOUS))
        if successes(roll):
            return world, [roll, note("wod.stays_conscious", id)]
        world, lines = set_health(world, id, replace(sheet.health, state=State.UNCONSCIOUS))
        return world, [roll, *lines]

    def leave(self, world: WodWorld, id: str) -> WodWorld:
        return leave_fight(world, id)

    def finish(self, world: WodWorld) -> WodWorld:
        """Someone who never joined may still have been knocked down."""
        for character in world.cast:
            if character.id not in world.fighting_elsewhere:
                world = leave_fight(world, character.id)
        return world

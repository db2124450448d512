"""`[ataque]`, and the two attacks that deal no damage: `[derribar]` and `[apresar]`."""

from dataclasses import dataclass, replace
from typing import Any

from rules.common.clauses import ATTACK, USING, WITH, alive, not_on_the_sheet, not_oneself
from rules.common.wounds import taken
from rules.dice import Dice
from rules.refusals import Refusal, refusal
from rules.results import Figures, Line, Note, Part, Ref, Result, Roll, Sight, note
from rules.tags.kinds import Flag, OneOf
from rules.tags.verbs import Clause, Order, Verb
from rules.tags.who import Someone
from rules.wod import pools, willpower
from rules.wod.actions import act, has_defense, hold, may_fight, worn_defense
from rules.wod.gear import ZONES, Reach, Weapon, Zone, through
from rules.wod.harm import falls, lot_words, strike
from rules.wod.health import Lot, Wound
from rules.wod.kinds import Amount, Traits, Weapons, Wounds
from rules.wod.pools import POOL_CLAUSES, Attempt
from rules.wod.sheet import Scene, Stance
from rules.wod.throws import outcome, successes, throw, with_odds
from rules.wod.traits import DEFENSE, WILLPOWER, Pool
from rules.words import Words

WEAPON: Clause[Weapon] = Clause("weapon", WITH, Weapons(), usual=True)
ALL_OUT: Clause[bool] = Clause("all_out", Words("impetuoso", "all-out", ("impetuosa", "all out")), Flag(), usual=True)
POINT_BLANK: Clause[bool] = Clause(
    "point_blank", Words("a bocajarro", "point-blank", ("bocajarro", "a quemarropa", "point blank")), Flag()
)
THROW: Clause[bool] = Clause("thrown", Words("arrojar", "thrown", ("arrojado", "arrojada", "throw")), Flag())
ZONE: Clause[Zone] = Clause(
    "zone",
    Words("zona", "aim at", ("zone",)),
    OneOf(Words("una parte del cuerpo", "a part of the body"), lambda names: ZONES, lambda zone: zone.name),
)
PIERCING: Clause[bool] = Clause("piercing", Words("penetrante", "piercing"), Flag(), ruling=True)
NO_DEFENSE: Clause[bool] = Clause(
    "no_defense", Words("sin defensa", "no defense", ("no defence",)), Flag(), ruling=True
)
TRAITS: Clause[Pool] = Clause("using", USING, Traits(), ruling=True)
BLOW: Clause[Amount] = Clause("weapon_damage", Words("daño", "damage"), Wounds(least=0), ruling=True)

AIM = Words("apuntar", "aim")
PRONE = Words("en el suelo", "prone")
DODGE = Words("Esquiva", "Dodge")
DOUBLE_DEFENSE = Words("Defensa × 2", "Defense × 2")
GUNFIRE = Words("arma de fuego", "firearm")
ALL_OUT_BONUS, PRONE_BONUS, GUNFIRE_PENALTY = 2, 2, -2
FISTS = Weapon("", Reach.MELEE, 0, Wound.BASHING)


@dataclass(frozen=True)
class Style:
    pool: Pool
    close: bool = False


UNARMED = Style(Pool.of("strength", "brawl"), close=True)
MELEE = Style(Pool.of("strength", "weaponry"), close=True)
THROWN = Style(Pool.of("dexterity", "athletics"))
FIREARM = Style(Pool.of("dexterity", "firearms"))


def _style(order: Order) -> Style:
    if not (weapon := order.get(WEAPON)):
        return UNARMED
    if weapon.kind is Reach.FIREARM:
        return FIREARM
    return THROWN if weapon.kind is Reach.BOW or order.has(THROW) else MELEE


def _meets_defense(world: Scene, order: Order) -> bool:
    applies = _style(order) is not FIREARM or order.has(POINT_BLANK)
    return applies and not order.has(NO_DEFENSE) and has_defense(world, order.subject.id)


def _attempt(world: Scene, order: Order) -> Attempt:
    target, style, sheet = order.subject.id, _style(order), world[order.actor].sheet
    parts = []
    if order.has(ALL_OUT):
        parts.append(Part(ALL_OUT.words, ALL_OUT_BONUS))
    if sheet.aim and sheet.aim_at == target and not style.close:
        parts.append(Part(AIM, sheet.aim))
    if zone := order.get(ZONE):
        parts.append(Part(zone.name, zone.penalty))
    if world[target].sheet.prone:
        parts.append(Part(PRONE, PRONE_BONUS if style.close else -PRONE_BONUS))
    if _meets_defense(world, order):
        parts.append(Part(DEFENSE, -worn_defense(world, target), target, against=True))
    world = act(world, order.actor).change(order.actor, stance=Stance.ALL_OUT if order.has(ALL_OUT) else Stance.NONE)
    return Attempt(world, order, order.get(TRAITS) or style.pool, parts, (order.get(WEAPON) or FISTS).again)


def _check(world: Scene, order: Order, *, from_a_hold: bool = False) -> Refusal | None:
    target, weapon = order.subject.id, order.get(WEAPON)
    if order.has(THROW) and not (weapon and weapon.kind is Reach.MELEE):
        return refusal("wod.cannot_throw")
    if order.has(POINT_BLANK) and _style(order) is not FIREARM:
        return refusal("wod.not_a_firearm")
    if order.has(ALL_OUT) and not _style(order).close:
        return refusal("wod.not_close")
    return (
        not_oneself(order, target)
        or alive(world, target)
        or may_fight(world, order, all_out=order.has(ALL_OUT), at=target if from_a_hold else None)
        or _attempt(world, order).refusal()
    )


def _dodge(world: Scene, order: Order, attack: Roll, dice: Dice) -> tuple[Scene, Roll]:
    id = order.subject.id
    parts = [Part(DOUBLE_DEFENSE, 2 * worn_defense(world, id), id)]
    if _style(order) is FIREARM:
        parts.append(Part(GUNFIRE, GUNFIRE_PENALTY))
    if world[id].sheet.dodge_willpower:
        parts.append(Part(WILLPOWER, willpower.BONUS))
    return world.change(id, dodge_willpower=False), throw(id, parts, dice, purpose=DODGE, after=attack)


def _swing(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Roll, int, list[Line]]:
    """The attacker's dice, then a dodge's. Gives the net successes too."""
    target = order.subject.id
    met_defense = _meets_defense(world, order)
    world, roll, lines = _attempt(world, order).roll(dice)
    dodge = None
    if world[target].sheet.stance is Stance.DODGE:
        world, dodge = _dodge(world, order, roll, dice)
    if (met_defense or dodge) and world.option("defense_wear") and world.fighter(target):
        world = world.change(target, wear=world[target].sheet.wear + 1)
    net = max(0, successes(roll) - (successes(dodge) if dodge else 0))
    roll = replace(with_odds(roll, 1, dodge), outcome=outcome(world, roll, net, 1))
    lines += [roll, dodge, note("wod.net", count=net)] if dodge else [roll]
    if order.has(ALL_OUT):
        lines.append(note("wod.all_out", order.actor))
    return world, roll, net, lines


def _after_armour(world: Scene, order: Order, weapon: Weapon, lot: Lot) -> tuple[Lot, list[Line]]:
    id, zone = order.subject.id, order.get(ZONE)
    if not (armour := world[id].sheet.armour):
        return lot, []
    if zone and armour.covers not in zone.covered_by:
        return lot, [note("wod.armour.uncovered", id, sight=Sight.SCORES)]
    standard = 0 if weapon.piercing or order.has(PIERCING) else armour.standard
    ballistic = armour.ballistic if weapon.kind is Reach.FIREARM else 0
    left = through(lot, standard=standard, ballistic=ballistic)
    rating = f"{standard}/{ballistic}"
    if not any(left.values()):
        stopped = note("wod.armour.stops", id, sight=Sight.SCORES, rating=rating)
        return left, [stopped, note("wod.unharmed", id, sight=Sight.NO_SCORES)]
    return left, [note("wod.armour", id, sight=Sight.SCORES, rating=rating, wounds=lot_words(left))]


def _title(order: Order) -> Note:
    params: dict[str, Any] = {"target": Ref(order.subject.id)}
    if weapon := order.get(WEAPON):
        params["weapon"] = weapon.name
    return note("wod.attacks.armed" if weapon else "wod.attacks", order.actor, **params)


def _attack(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Result]:
    weapon, zone = order.get(WEAPON) or FISTS, order.get(ZONE)
    borrowed = order.has(WEAPON) and not order.author.gm and weapon not in world[order.actor].sheet.weapons
    if blow := order.get(BLOW):
        weapon = replace(weapon, damage=blow.count, wound=blow.wound or weapon.wound)
    world, roll, net, lines = _swing(world, order, dice)
    damage = net + weapon.damage if net else 0
    gist = [pools.gist(roll), *([note("wod.zone", name=zone.name)] if zone else [])]
    if damage:
        dealt = {weapon.wound: damage}
        lines.append(
            note("wod.blow", order.actor, sight=Sight.SCORES, net=net, weapon=weapon.damage, wounds=lot_words(dealt))
        )
        left, armour_lines = _after_armour(world, order, weapon, dealt)
        world, marked = strike(world, order.subject.id, left, weapon.name, zone)
        lines += [*armour_lines, *marked]
        wounds = note("wod.wounds", wounds=lot_words(left)) if any(left.values()) else None
        gist += [*taken(order.subject.id, wounds), *falls(marked)]
    elif successes(roll):
        gist.append(note("wod.dodged", order.subject.id))
    rulings = (not_on_the_sheet(weapon.name),) if borrowed else ()
    return world, Result(_title(order), tuple(gist), tuple(lines), Figures.of(roll, damage), rulings)


def _check_knockdown(world: Scene, order: Order) -> Refusal | None:
    prone = world[order.subject.id].sheet.prone
    return _check(world, order) or (refusal("wod.already_prone", who=Ref(order.subject.id)) if prone else None)


def _knockdown(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Result]:
    target = order.subject.id
    world, roll, net, lines = _swing(world, order, dice)
    gist = [pools.gist(roll)]
    if net:
        world = world.change(target, prone=True)
        gist.append(note("wod.knocked_down", target))
    title = note("wod.knockdown", order.actor, target=Ref(target))
    return world, Result(title, tuple(gist), tuple(lines), Figures.of(roll, 0))


def _check_grapple(world: Scene, order: Order) -> Refusal | None:
    taken = world[order.subject.id].sheet.in_hold_with and not order.forced
    return _check(world, order) or (refusal("wod.already_in_hold", who=Ref(order.subject.id)) if taken else None)


def _grapple(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Result]:
    target = order.subject.id
    world, roll, net, lines = _swing(world, order, dice)
    gist = [pools.gist(roll)]
    if net:
        world = hold(world, order.actor, target)
        gist.append(note("wod.held" if world[target].sheet.held_by == order.actor else "wod.no_hold", target))
    title = note("wod.grapple", order.actor, target=Ref(target))
    return world, Result(title, tuple(gist), tuple(lines), Figures.of(roll, 0))


def _open_up(world: Scene, order: Order) -> tuple[Scene, Note] | None:
    """In a declared round, going all out costs the Defensa against quicker foes too."""
    if not order.has(ALL_OUT):
        return None
    return world.change(order.actor, stance=Stance.ALL_OUT, dodge_willpower=False), note("wod.all_out", order.actor)


_ANY_ATTACK: tuple[Clause[Any], ...] = (*POOL_CLAUSES, ALL_OUT, NO_DEFENSE, TRAITS)
VERBS = (
    Verb(
        "attack",
        ATTACK,
        lambda world, order: _check(world, order, from_a_hold=True),
        _attack,
        subject=Someone(),
        clauses=(WEAPON, *_ANY_ATTACK, POINT_BLANK, THROW, ZONE, PIERCING, BLOW),
        example=Words("ataque Matón, con espada", "attack Matón, with sword"),
        opening=_open_up,
    ),
    Verb(
        "knockdown",
        Words("derribar", "knockdown", ("derribo", "knock down")),
        _check_knockdown,
        _knockdown,
        subject=Someone(),
        clauses=_ANY_ATTACK,
        example=Words("derribar Matón", "knockdown Matón"),
        opening=_open_up,
    ),
    Verb(
        "grapple",
        Words("apresar", "grapple", ("agarrar", "presa")),
        _check_grapple,
        _grapple,
        subject=Someone(),
        clauses=_ANY_ATTACK,
        example=Words("apresar Matón", "grapple Matón"),
        opening=_open_up,
    ),
)

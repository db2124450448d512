"""`[ataque]`, and the two attacks that deal no damage: `[derribar]` and `[apresar]`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules import bearing, reach
from rules.board import Reach, metres
from rules.common.checks import check_other
from rules.common.clauses import ATTACK, USING, WITH, not_on_the_sheet
from rules.common.wounds import damage_notes
from rules.dice import Dice
from rules.modifiers import Purpose, RollContext, modifiers
from rules.refusals import Refusal, refusal
from rules.results import Figures, Line, Note, Part, Ref, Result, Roll, Sight, note
from rules.tags.kinds import Flag, OneOf
from rules.tags.verbs import Clause, Command, Verb
from rules.tags.who import Someone
from rules.wod import pools, ranges
from rules.wod.actions import act, check_may_fight, has_defense, hold, worn_defense
from rules.wod.gear import ZONES, Weapon, WeaponKind, Zone, after_armour
from rules.wod.harm import after_immunity, state_changes, strike, wound_words
from rules.wod.health import Wound, WoundCounts
from rules.wod.kinds import Amount, Traits, Weapons, Wounds
from rules.wod.pools import POOL_CLAUSES, Attempt
from rules.wod.sheet import Stance, WodWorld, has_body
from rules.wod.throws import outcome, successes, throw, with_odds
from rules.wod.traits import DEFENSE, Pool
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
FISTS = Weapon("", WeaponKind.MELEE, 0, Wound.BASHING)


@dataclass(frozen=True)
class Style:
    pool: Pool
    close: bool = False


UNARMED = Style(Pool.of("strength", "brawl"), close=True)
MELEE = Style(Pool.of("strength", "weaponry"), close=True)
THROWN = Style(Pool.of("dexterity", "athletics"))
FIREARM = Style(Pool.of("dexterity", "firearms"))


def _style(command: Command) -> Style:
    weapon = command.get(WEAPON)
    return _style_of(weapon, thrown=command.has(THROW)) if weapon else UNARMED


def _style_of(weapon: Weapon, *, thrown: bool = False) -> Style:
    if weapon.kind is WeaponKind.FIREARM:
        return FIREARM
    return THROWN if weapon.kind is WeaponKind.BOW or thrown else MELEE


def worth(world: WodWorld, id: str, weapon: Weapon) -> float:
    """A die gives a third of a success, and the weapon's damage is added only to a hit."""
    dice = max(0, sum(part.value for part in pools.pool_parts(world, id, _style_of(weapon).pool, Purpose.ATTACK)))
    return dice / 3 + weapon.damage * (1 - 0.7**dice)


def _reach(world: WodWorld, command: Command) -> Reach:
    if _style(command).close:
        return Reach((command.subject.id,), close=True, hurried=command.has(ALL_OUT))
    return Reach((command.subject.id,), range=ranges.LONGEST * _short_range(world, command))


def _short_range(world: WodWorld, command: Command) -> int:
    return ranges.short_range(command[WEAPON], world[command.actor].sheet)


def _distance(world: WodWorld, command: Command) -> int | None:
    return reach.distance_between(world, command.author, command.actor, command.subject.id)


def _is_point_blank(world: WodWorld, command: Command) -> bool:
    distance = _distance(world, command)
    return command.has(POINT_BLANK) or (distance is not None and distance <= ranges.POINT_BLANK_RANGE)


def _check_point_blank(world: WodWorld, command: Command) -> Refusal | None:
    distance = _distance(world, command) if command.has(POINT_BLANK) and not command.forced else None
    if distance is None or distance <= ranges.POINT_BLANK_RANGE:
        return None
    most = metres(ranges.POINT_BLANK_RANGE)
    return refusal("map.not_point_blank", target=Ref(command.subject.id), distance=metres(distance), most=most)


def _meets_defense(world: WodWorld, command: Command) -> bool:
    applies = _style(command) is not FIREARM or _is_point_blank(world, command)
    return applies and not command.has(NO_DEFENSE) and has_defense(world, command.subject.id)


def attack_modifiers(world: WodWorld, roll: RollContext) -> Iterator[Part]:
    """The attacker's stance and aim, the zone, and the target's posture and Defense."""
    command, target = roll.command, roll.target
    if roll.purpose is not Purpose.ATTACK or not command or not target:
        return
    close, sheet = _style(command).close, world[command.actor].sheet
    if command.has(ALL_OUT):
        yield Part(ALL_OUT.words, ALL_OUT_BONUS)
    if sheet.aim and sheet.aim_at == target and not close:
        yield Part(AIM, sheet.aim)
    if zone := command.get(ZONE):
        yield Part(zone.name, zone.penalty)
    if world[target].sheet.prone:
        yield Part(PRONE, PRONE_BONUS if close else -PRONE_BONUS)
    distance = None if close else _distance(world, command)
    if distance and (band := ranges.band(distance, _short_range(world, command))):
        yield reach.map_part(world, roll, *band)
    if _meets_defense(world, command):
        yield Part(DEFENSE, -worn_defense(world, target), target, against=True)


def _attempt(world: WodWorld, command: Command) -> Attempt:
    pool, weapon = command.get(TRAITS) or _style(command).pool, command.get(WEAPON) or FISTS
    return Attempt(world, command, pool, Purpose.ATTACK, again=weapon.again)


def _check(world: WodWorld, command: Command, *, from_a_hold: bool = False) -> Refusal | None:
    target, weapon = command.subject.id, command.get(WEAPON)
    if command.has(THROW) and not (weapon and weapon.kind is WeaponKind.MELEE):
        return refusal("wod.cannot_throw")
    if command.has(POINT_BLANK) and _style(command) is not FIREARM:
        return refusal("wod.not_a_firearm")
    if command.has(ALL_OUT) and not _style(command).close:
        return refusal("wod.not_close")
    return (
        check_other(world, command, target)
        or _check_point_blank(world, command)
        or check_may_fight(world, command, all_out=command.has(ALL_OUT), at=target if from_a_hold else None)
        or _attempt(world, command).refusal()
    )


def _dodge(world: WodWorld, command: Command, attack: Roll, dice: Dice) -> tuple[WodWorld, Roll]:
    id = command.subject.id
    gunfire = (Part(GUNFIRE, GUNFIRE_PENALTY),) if _style(command) is FIREARM else ()
    parts = [Part(DOUBLE_DEFENSE, 2 * worn_defense(world, id), id)]
    parts += modifiers(world, RollContext(id, command.actor, Purpose.DODGE, given=gunfire))
    return world.change(id, dodge_willpower=False), throw(id, parts, dice, purpose=DODGE, after=attack)


def _roll_attack(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Roll, int, list[Line]]:
    """The attacker's dice, then a dodge's. Gives the net successes too."""
    target = command.subject.id
    met_defense = _meets_defense(world, command)
    world, roll, lines = _attempt(world, command).roll(dice)
    # After the roll, since acting ends the aim that it used.
    world = act(world, command.actor).change(
        command.actor, stance=Stance.ALL_OUT if command.has(ALL_OUT) else Stance.NONE
    )
    dodge = None
    if world[target].sheet.stance is Stance.DODGE and not bearing.forbids(world, target, "defense"):
        world, dodge = _dodge(world, command, roll, dice)
    if (met_defense or dodge) and world.option("defense_wear") and world.fighter(target):
        world = world.change(target, wear=world[target].sheet.wear + 1)
    net = max(0, successes(roll) - (successes(dodge) if dodge else 0))
    roll = replace(with_odds(roll, 1, dodge), outcome=outcome(world, roll, net, 1))
    lines += [roll, dodge, note("wod.net", count=net)] if dodge else [roll]
    if met_defense or dodge:
        lines += bearing.forbidding_notes(world, target) or bearing.score_notes(world, target, "defense")
    if command.has(ALL_OUT):
        lines.append(note("wod.all_out", command.actor))
    return world, roll, net, lines


def _after_armour(
    world: WodWorld, command: Command, weapon: Weapon, wounds: WoundCounts
) -> tuple[WoundCounts, list[Line]]:
    id, zone = command.subject.id, command.get(ZONE)
    worn, named = world[id].sheet.armour, bearing.score_notes(world, id, "armour")
    armour = worn if worn and (not zone or worn.covers in zone.covered_by) else None
    if not armour and not named:
        return wounds, [note("wod.armour.uncovered", id, sight=Sight.SCORES)] if worn else []
    standard = bearing.modified(world, id, "armour", armour.standard if armour else 0)
    standard = 0 if weapon.piercing or command.has(PIERCING) else standard
    ballistic = armour.ballistic if armour and weapon.kind is WeaponKind.FIREARM else 0
    left = after_armour(wounds, standard=standard, ballistic=ballistic)
    rating = f"{standard}/{ballistic}"
    if not any(left.values()):
        stopped = note("wod.armour.stops", id, sight=Sight.SCORES, rating=rating)
        return left, [*named, stopped, note("wod.unharmed", id, sight=Sight.NO_SCORES)]
    return left, [*named, note("wod.armour", id, sight=Sight.SCORES, rating=rating, wounds=wound_words(left))]


def _title(command: Command) -> Note:
    params: dict[str, Any] = {"target": Ref(command.subject.id)}
    if weapon := command.get(WEAPON):
        params["weapon"] = weapon.name
    return note("wod.attacks.armed" if weapon else "wod.attacks", command.actor, **params)


def _attack(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    weapon, zone = command.get(WEAPON) or FISTS, command.get(ZONE)
    borrowed = command.has(WEAPON) and not command.author.gm and weapon not in world[command.actor].sheet.weapons
    if blow := command.get(BLOW):
        weapon = replace(weapon, damage=blow.count, wound=blow.wound or weapon.wound)
    world, roll, net, lines = _roll_attack(world, command, dice)
    added = weapon.damage + bearing.bonus(world, command.actor, "damage")
    damage = max(0, net + added) if net else 0
    lines += bearing.score_notes(world, command.actor, "damage") if net else []
    gist = [pools.gist(roll), *([note("wod.zone", name=zone.name)] if zone else [])]
    if damage:
        bullet = weapon.kind is WeaponKind.FIREARM and weapon.wound is Wound.LETHAL
        bruises = bullet and has_body(world[command.subject.id], "bullets_bruise")
        dealt = {Wound.BASHING if bruises else weapon.wound: damage}
        lines.append(
            note("wod.blow", command.actor, sight=Sight.SCORES, net=net, weapon=added, wounds=wound_words(dealt))
        )
        # Armour cannot turn a blow into a kind that the target does feel.
        felt = any(after_immunity(world, command.subject.id, dealt).values())
        left, armour_lines = _after_armour(world, command, weapon, dealt) if felt else (dealt, [])
        world, marked = strike(world, command.subject.id, left, weapon.name, zone)
        left = after_immunity(world, command.subject.id, left)
        lines += [*armour_lines, *marked]
        wounds = note("wod.wounds", wounds=wound_words(left)) if any(left.values()) else None
        gist += [*(damage_notes(command.subject.id, wounds) if felt else ()), *state_changes(marked)]
    elif net:
        gist.append(note("takes.unharmed", command.subject.id))
    elif successes(roll):
        gist.append(note("wod.dodged", command.subject.id))
    rulings = (not_on_the_sheet(weapon.name),) if borrowed else ()
    return world, Result(_title(command), tuple(gist), tuple(lines), Figures.of(roll, damage), rulings)


def _check_knockdown(world: WodWorld, command: Command) -> Refusal | None:
    prone = world[command.subject.id].sheet.prone
    return _check(world, command) or (refusal("wod.already_prone", who=Ref(command.subject.id)) if prone else None)


def _knockdown(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    target = command.subject.id
    world, roll, net, lines = _roll_attack(world, command, dice)
    gist = [pools.gist(roll)]
    if net:
        world = world.change(target, prone=True)
        gist.append(note("wod.knocked_down", target))
    title = note("wod.knockdown", command.actor, target=Ref(target))
    return world, Result(title, tuple(gist), tuple(lines), Figures.of(roll, 0))


def _check_grapple(world: WodWorld, command: Command) -> Refusal | None:
    taken = world[command.subject.id].sheet.in_hold_with and not command.forced
    return _check(world, command) or (refusal("wod.already_in_hold", who=Ref(command.subject.id)) if taken else None)


def _grapple(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    target = command.subject.id
    world, roll, net, lines = _roll_attack(world, command, dice)
    gist = [pools.gist(roll)]
    if net:
        world = hold(world, command.actor, target)
        gist.append(note("wod.held" if world[target].sheet.held_by == command.actor else "wod.no_hold", target))
    title = note("wod.grapple", command.actor, target=Ref(target))
    return world, Result(title, tuple(gist), tuple(lines), Figures.of(roll, 0))


def _start_all_out(world: WodWorld, command: Command) -> tuple[WodWorld, Note] | None:
    """In a declared round, going all out costs the Defensa against quicker foes too."""
    if not command.has(ALL_OUT):
        return None
    world = reach.hurry(world, command.actor)
    return world.change(command.actor, stance=Stance.ALL_OUT, dodge_willpower=False), note("wod.all_out", command.actor)


_ANY_ATTACK: tuple[Clause[Any], ...] = (*POOL_CLAUSES, ALL_OUT, NO_DEFENSE, TRAITS)
VERBS = (
    Verb(
        "attack",
        ATTACK,
        lambda world, command: _check(world, command, from_a_hold=True),
        _attack,
        subject=Someone(),
        clauses=(WEAPON, *_ANY_ATTACK, POINT_BLANK, THROW, ZONE, PIERCING, BLOW),
        example=Words("ataque Matón, con espada", "attack Matón, with sword"),
        opening=_start_all_out,
        reach=_reach,
    ),
    Verb(
        "knockdown",
        Words("derribar", "knockdown", ("derribo", "knock down")),
        _check_knockdown,
        _knockdown,
        subject=Someone(),
        clauses=_ANY_ATTACK,
        example=Words("derribar Matón", "knockdown Matón"),
        opening=_start_all_out,
        reach=_reach,
    ),
    Verb(
        "grapple",
        Words("apresar", "grapple", ("agarrar", "presa")),
        _check_grapple,
        _grapple,
        subject=Someone(),
        clauses=_ANY_ATTACK,
        example=Words("apresar Matón", "grapple Matón"),
        opening=_start_all_out,
        reach=_reach,
    ),
)

"""`[ataque Orco, con Espada]`: the use of an entry, which counts as an attack."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules import bearing, plain
from rules.book import formulas
from rules.book.entries import Item, Usable
from rules.book.scripts import names_target, tags_in
from rules.common.clauses import ATTACK, DAMAGE, ROLL, WITH, check_not_self
from rules.common.turns import check_joined
from rules.custom.checks import CHECK, Attempt
from rules.custom.odds import chances
from rules.custom.points import move
from rules.custom.sheet import CustomWorld, Sheet, value_of
from rules.custom.throws import Stakes
from rules.dice import Dice
from rules.effects.areas import RADIUS, reach_of_use
from rules.effects.powers import ON, Usables, check_use, use, use_verb
from rules.effects.scripts import read_in_entry
from rules.modifiers import Purpose
from rules.plain.bounds import bounds
from rules.refusals import Refusal, Refused, refusal
from rules.results import Note, Ref, Result, note
from rules.tags.kinds import ON_THE_SHEET, Choice
from rules.tags.names import InEntry, Names
from rules.tags.pieces import split
from rules.tags.verbs import Clause, Command, Verb
from rules.tags.vocabulary import after_keyword
from rules.tags.who import Group, Someone
from rules.words import Words


def _damage_tag(entry: Usable) -> str | None:
    hurting = (tag for tag in tags_in(entry.success) if after_keyword(tag, DAMAGE) is not None and names_target(tag))
    return next(hurting, None)


def is_weapon(entry: Usable) -> bool:
    """It hurts its one target."""
    return entry.targets == 1 and _damage_tag(entry) is not None


def weapons_of(world: CustomWorld, id: str) -> list[Usable]:
    """Items come before powers."""
    return sorted(filter(is_weapon, bearing.usable(world, id)), key=lambda entry: entry.kind)


def figures(world: CustomWorld, id: str, weapon: Usable) -> Words:
    """`1d20 + 5 · daño 1d8 + 3`, without whatever depends on the target or on the dice."""
    roll = damage = ""
    with suppress(Refused):
        roll, damage = _roll_of(world, id, weapon), _damage_of(world, id, weapon)
    return Words.each(lambda language: " · ".join(filter(None, (roll, damage and f"{DAMAGE.of(language)} {damage}"))))


def worth(world: CustomWorld, id: str, weapon: Usable) -> float:
    """Its chance against the usual difficulty, times its middling damage. One that spends something comes last."""
    if weapon.cost or (isinstance(weapon, Item) and weapon.consumed) or not (damage := _damage_of(world, id, weapon)):
        return 0
    stakes = _stakes_of(world, id, weapon)
    verdicts = chances(stakes) if isinstance(stakes, Stakes) else None
    chance = sum(share for verdict, share in verdicts.items() if verdict.outcome.passed) if verdicts else 0.5
    return float(chance) * sum(bounds(plain.parse(damage).root)) / 2


def _stakes_of(world: CustomWorld, id: str, weapon: Usable) -> Stakes | str:
    """If it is not rolled with the game's check, its plain dice as text."""
    if not weapon.roll.strip() or names_target(traits := split(weapon.roll)[0]):
        return ""
    command = read_in_entry(world, f"{ROLL.es} {traits}", InEntry(id, attack=True))
    if command.verb is not CHECK:
        return str(command.subject)
    return Attempt(world, command, id, command.subject, Purpose.ATTACK).stakes


def _roll_of(world: CustomWorld, id: str, weapon: Usable) -> str:
    if isinstance(stakes := _stakes_of(world, id, weapon), str):
        return stakes
    return f"{stakes.expression} ≤ {stakes.value}" if stakes.check.rolls_under else str(stakes.expression)


def _damage_of(world: CustomWorld, id: str, weapon: Usable) -> str:
    amount, own = split(_damage_tag(weapon) or "")[-1], bearing.scores_of(world, id)
    if any(one.of_target or one.name not in own for each in formulas.formulas_in(amount) for one in each.variables):
        return ""
    more = bearing.bonus(world, id, "damage")
    filled = formulas.fill(amount, bearing.lookup(world, id)).removesuffix(" + 0")
    return str(plain.parse(f"{filled} {more:+}" if more else filled))


class Weapons(Usables):
    """Anything usable may be named. The builder lists only what hurts."""

    expected = Words("un arma o un poder de la ficha", "a weapon or a power on the sheet")

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        own = weapons_of(names.world, names.actor_id) if names.actor_id and names.sheet else ()
        return [Choice(entry.name, ON_THE_SHEET) for entry in own]


WEAPON: Clause[Usable] = Clause("weapon", WITH, Weapons(), usual=True)
_USE = use_verb(CHECK, False)


def _as_use(world: CustomWorld, command: Command) -> Command | None:
    """With no weapon named, it is the first on the sheet."""
    if not (weapon := command.get(WEAPON) or next(iter(weapons_of(world, command.actor)), None)):
        return None
    values: dict[Clause[Any], Any] = {clause: value for clause, value in command.values.items() if clause is not WEAPON}
    return replace(command, verb=_USE, subject=weapon, values=values | {ON: (Group((command.subject,)),)})


def _readied(world: CustomWorld, using: Command) -> tuple[CustomWorld, list[Note]]:
    """Someone who has acted may attack again for a point of the game's `attacks`, unless the weapon has a cost."""
    further, id = world.house.attacks, using.actor
    if not further or using.subject.cost or not value_of(world[id], further.name):
        return world, []
    reason = check_use(world, using, attack=True)
    return (
        move(world.acted(id, False), id, further.name, -1) if reason and reason.code == "fight.acted" else (world, [])
    )


def _check(world: CustomWorld, command: Command) -> Refusal | None:
    if not (using := _as_use(world, command)):
        return refusal("custom.no_weapon", who=Ref(command.actor))
    return (
        check_not_self(command, command.subject.id)
        or check_use(_readied(world, using)[0], using, attack=True)
        or check_joined(world, command)
    )


def _attack(world: CustomWorld, command: Command, dice: Dice) -> tuple[CustomWorld, Result]:
    using = _as_use(world, command)
    assert using
    world, paid = _readied(world, using)
    world, result = use(world, using, dice, attack=True)
    weapon = bearing.veiled(using.subject, command.actor)
    title = note("custom.attack", command.actor, target=Ref(command.subject.id), weapon=weapon)
    return world, replace(result, title=title, lines=(*result.lines, *paid))


STRIKE = Verb(
    "attack",
    ATTACK,
    _check,
    _attack,
    subject=Someone(),
    clauses=(WEAPON, *(clause for clause in _USE.clauses if clause not in (ON, RADIUS))),
    example=Words("ataque Orco, con Espada", "attack Orc, with Sword"),
    runs_entry=True,
    reach=lambda world, command: reach_of_use(world, using) if (using := _as_use(world, command)) else None,
)

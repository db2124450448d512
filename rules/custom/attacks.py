"""`[ataque Orco, con Espada]`: the use of an entry, which counts as an attack."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rules import bearing
from rules.book.entries import Usable
from rules.book.scripts import names_target, tags_in
from rules.common.clauses import ATTACK, DAMAGE, WITH, check_not_self
from rules.common.turns import check_joined
from rules.custom.checks import CHECK
from rules.custom.sheet import CustomWorld, Sheet
from rules.dice import Dice
from rules.effects.powers import ON, Usables, check_use, use, use_verb
from rules.refusals import Refusal, refusal
from rules.results import Ref, Result, note
from rules.tags.kinds import ON_THE_SHEET, Choice
from rules.tags.names import Names
from rules.tags.verbs import Clause, Command, Verb
from rules.tags.vocabulary import after_keyword
from rules.tags.who import Group, Someone
from rules.words import Words


def weapons_of(world: CustomWorld, id: str) -> list[Usable]:
    """The items, and then the powers, that hurt their target."""

    def hurts(entry: Usable) -> bool:
        return any(after_keyword(tag, DAMAGE) is not None and names_target(tag) for tag in tags_in(entry.success))

    return sorted(filter(hurts, bearing.usable(world, id)), key=lambda entry: entry.kind)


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
    weapon = command.get(WEAPON) or next(iter(weapons_of(world, command.actor)), None)
    values: dict[Clause[Any], Any] = {clause: value for clause, value in command.values.items() if clause is not WEAPON}
    return (
        replace(command, verb=_USE, subject=weapon, values=values | {ON: (Group((command.subject,)),)})
        if weapon
        else None
    )


def _check(world: CustomWorld, command: Command) -> Refusal | None:
    if not (using := _as_use(world, command)):
        return refusal("custom.no_weapon", who=Ref(command.actor))
    return (
        check_not_self(command, command.subject.id)
        or check_use(world, using, attack=True)
        or check_joined(world, command)
    )


def _attack(world: CustomWorld, command: Command, dice: Dice) -> tuple[CustomWorld, Result]:
    using = _as_use(world, command)
    assert using
    world, result = use(world, using, dice, attack=True)
    weapon = bearing.veiled(using.subject, command.actor)
    return world, replace(
        result, title=note("custom.attack", command.actor, target=Ref(command.subject.id), weapon=weapon)
    )


STRIKE = Verb(
    "attack",
    ATTACK,
    _check,
    _attack,
    subject=Someone(),
    clauses=(WEAPON, *(clause for clause in _USE.clauses if clause.key not in (ON.key, "radius"))),
    example=Words("ataque Orco, con Espada", "attack Orc, with Sword"),
    runs_entry=True,
)

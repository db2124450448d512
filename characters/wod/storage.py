"""Between a sheet's rows and the engine's frozen sheet."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from characters.models import Character, SheetRow
from characters.wod import models
from characters.wod.models.gear import house_of
from rules.wod.gear import House, armour_named
from rules.wod.health import Care, Health, State, Wound
from rules.wod.sheet import Help, Injury, Sheet, Specialty, Stance, Task
from rules.wod.traits import ATTRIBUTES, SKILLS, Pool
from rules.words import spell

R = TypeVar("R", bound=SheetRow)

# What a tag may change, and is the same in a column as in the engine.
PLAIN = (
    *("willpower", "morality", "clock", "vice_at", "vice_scene", "virtue_at", "guard"),
    *("dodge_willpower", "aim", "prone", "ran", "spent_willpower", "wear"),
)
OTHERS = ("aim_at", "held_by", "holds")
TASK_COLUMNS = ("label", "needed", "allowed", "minutes", "specialty", "again", "secret", "unseen", "made", "total")


def _rows(model: type[R], ids: list[int]) -> dict[int, list[R]]:
    found: dict[int, list[Any]] = defaultdict(list)
    for row in model.of(ids):
        found[row.about or 0].append(row)
    return found


def load(characters: Sequence[Character], house: House | None = None) -> dict[int, Sheet]:
    if not characters:
        return {}
    ids = [character.pk for character in characters]
    rows = list(models.Sheet.of(ids))
    extras, specialties = _rows(models.ExtraTrait, ids), _rows(models.Specialty, ids)
    weapons, injuries = _rows(models.Weapon, ids), _rows(models.Injury, ids)
    derangements, helps = _rows(models.Derangement, ids), _rows(models.WaitingHelp, ids)
    tasks = _rows(models.ExtendedAction, ids)

    house = house or house_of(characters[0].campaign_id)
    keys = {character.pk: character.key for character in characters}
    named = {getattr(row, f"{name}_id") for row in rows for name in OTHERS}
    if absent := (named | {help.helper_id for own in helps.values() for help in own}) - {None, *keys}:
        keys |= dict(Character.objects.filter(pk__in=absent).values_list("pk", "key"))

    def sheet(row: models.Sheet, id: int) -> Sheet:
        columns: dict[str, Any] = {name: getattr(row, name) for name in PLAIN}
        columns |= {name: keys.get(getattr(row, f"{name}_id")) for name in OTHERS}
        return Sheet(
            ratings={trait.key: getattr(row, trait.key) for trait in (*ATTRIBUTES, *SKILLS)},
            extras={extra.name: extra.rating for extra in extras[id]},
            specialties=tuple(Specialty(own.skill, own.name) for own in specialties[id]),
            size=row.size,
            mage=row.template == "mage",
            weapons=tuple(filter(None, (weapon.in_play(house) for weapon in weapons[id]))),
            armour=armour_named(row.armour, house),
            health=Health(row.health, State(row.state), Care(row.care), Fraction(row.progress)),
            injuries=tuple(Injury(Wound(one.wound), one.weapon, one.zone) for one in injuries[id]),
            derangements=tuple(one.dot for one in derangements[id]),
            helps=tuple(Help(keys[help.helper_id], help.dice) for help in helps[id]),
            tasks=tuple(_task(one) for one in tasks[id]),
            stance=Stance(row.stance),
            **columns,
        )

    return {row.character_id: sheet(row, row.character_id) for row in rows}


def _task(row: models.ExtendedAction) -> Task:
    pool = replace(Pool.of(*row.traits.splitlines()), bonus=row.bonus)
    return Task(pool=pool, **{name: getattr(row, name) for name in TASK_COLUMNS})


def store(row: models.Sheet, before: Sheet, after: Sheet) -> None:
    character = row.character

    def other(key: str) -> Character:
        return Character.objects.get(campaign=character.campaign_id, key=key)

    for name in PLAIN:
        setattr(row, name, getattr(after, name))
    for name in OTHERS:
        if (key := getattr(after, name)) != getattr(before, name):
            setattr(row, name, other(key) if key else None)
    health = after.health
    row.health, row.state, row.care = health.track, health.state.value, health.care.value
    row.progress, row.stance = str(health.progress), after.stance.value

    for injury in after.injuries[len(before.injuries) :]:
        weapon = spell(injury.weapon, "en")
        character.wod_injuries.create(wound=injury.wound.value, weapon=weapon, zone=injury.zone)
    if after.derangements != before.derangements:
        character.wod_derangements.exclude(dot__in=after.derangements).delete()
        for dot in after.derangements[character.wod_derangements.count() :]:
            character.wod_derangements.create(dot=dot)
    for gone in set(before.helps) - set(after.helps):
        character.wod_helps.filter(helper__key=gone.helper).delete()
    for help in (help for help in after.helps if help not in before.helps):
        character.wod_helps.create(helper=other(help.helper), dice=help.dice)
    if after.tasks != before.tasks:
        _store_tasks(character, after.tasks)


def _store_tasks(character: Character, tasks: Sequence[Task]) -> None:
    rows = {row.label: row for row in character.wod_tasks.all()}
    for task in tasks:
        row = rows.pop(task.label, None) or models.ExtendedAction(character=character)
        for name in TASK_COLUMNS:
            setattr(row, name, getattr(task, name))
        row.traits, row.bonus = "\n".join(trait.key for trait in task.pool.traits), task.pool.bonus
        row.save()
    for row in rows.values():
        row.delete()

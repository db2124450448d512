"""The parts of a World of Darkness sheet that are not one plain column each. `characters.storage` does the rest."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from characters.models import Character
from characters.shared_rows import name_on_sheets, store_counters
from characters.storage import Loader, id_of, plain_values, store_columns, store_gear, store_list
from characters.wod import models
from characters.wod.models.gear import house_of
from rules.book import Being
from rules.wod.beings import counter_for, with_starting_dots
from rules.wod.gear import House, armour_named
from rules.wod.health import Care, Health, State
from rules.wod.sheet import Help, Injury, Sheet, Specialty, Task
from rules.wod.traits import ATTRIBUTES, SKILLS, Pool
from rules.words import Name, same_name, spell
from rules.world import Counter


def load(characters: Sequence[Character], house: House | None = None) -> dict[int, Sheet]:
    loader, house = Loader(characters), house or house_of(characters[0].campaign_id)
    freeze, rows = loader.freeze, loader.rows
    return {
        id: freeze(
            Sheet,
            row,
            ratings={trait.key: getattr(row, trait.key) for trait in (*ATTRIBUTES, *SKILLS)},
            extras={one.name: one.rating for one in rows(models.ExtraTrait, id)},
            specialties=tuple(freeze(Specialty, one) for one in rows(models.Specialty, id)),
            mage=row.template == "mage",
            morality_name="",
            trait_names={},
            weapons=tuple(filter(None, (one.in_play(house) for one in rows(models.Weapon, id)))),
            armour=armour_named(row.armour, house),
            health=health_of(row),
            injuries=tuple(freeze(Injury, one) for one in rows(models.Injury, id)),
            derangements=tuple(one.dot for one in rows(models.Derangement, id)),
            helps=tuple(freeze(Help, one, fresh=False) for one in rows(models.WaitingHelp, id)),
            tasks=tuple(freeze(Task, one, pool=_pool_of(one)) for one in rows(models.ExtendedAction, id)),
        )
        for id in loader.ids
        for row in rows(models.Sheet, id)
    }


def health_of(row: models.Sheet) -> Health:
    return Health(row.health, State(row.state), Care(row.care), Fraction(row.progress))


def _pool_of(task: models.ExtendedAction) -> Pool:
    return replace(Pool.of(*task.traits.splitlines()), bonus=task.bonus)


def store(row: models.Sheet, before: Sheet, after: Sheet) -> None:
    character, health = row.character, after.health
    store_columns(row, before, after)
    row.health, row.state, row.care = health.track, health.state.value, health.care.value
    row.progress = str(health.progress)
    for name, rating in after.extras.items():
        if rating != before.extras.get(name):
            store_trait(character, after.trait_names.get(name, name), rating)
    if after.weapons != before.weapons:
        store_gear(character.wod_weapons.all(), character, after.weapons, house_of(character.campaign_id), plain_values)
    if after.armour != before.armour:
        worn = after.armour
        row.armour = (spell(worn.name, "es") or f"{worn.standard}/{worn.ballistic}") if worn else ""
    for injury in after.injuries[len(before.injuries) :]:
        character.wod_injuries.create(**plain_values(injury) | {"weapon": spell(injury.weapon, "en")})
    if after.derangements != before.derangements:
        store_list(character.wod_derangements, [{"dot": dot} for dot in after.derangements])
    if after.helps != before.helps:
        helps = [{"helper_id": id_of(help.helper, character), "dice": help.dice} for help in after.helps]
        store_list(character.wod_helps, helps)
    if after.tasks != before.tasks:
        store_list(character.wod_tasks, map(_task_columns, after.tasks), "label")


def store_trait(character: Character, name: Name, rating: int) -> None:
    row = next((one for one in character.wod_traits.all() if same_name(one.name, name)), None)
    row = row or models.ExtraTrait(character=character, name=name_on_sheets(name, character))
    row.rating = rating
    row.save()


def furnish(character: Character, being: Being) -> None:
    """The engine does as much whenever it loads the sheet. With the rows, the admin and the history agree with it."""
    ratings = {row.name: row.rating for row in character.wod_traits.all()}
    for one in being.own_traits:
        if one.rules.starts and not any(same_name(name, one.name) for name in ratings):
            store_trait(character, one.name, one.rules.starts)
    ratings, rows = with_starting_dots(being, ratings), character.counters.all()
    had = [Counter(row.name, row.value, row.maximum, row.spent) for row in rows]
    fuels = (
        counter_for(being, fuel, ratings, next((one for one in had if same_name(one.name, fuel.name)), None))
        for fuel in being.fuels
    )
    store_counters(character, fuels)


def _task_columns(task: Task) -> dict[str, Any]:
    return plain_values(task) | {"traits": "\n".join(trait.key for trait in task.pool.traits), "bonus": task.pool.bonus}

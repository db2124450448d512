"""A character's powers and items as the builder and the sheet offer them: cost, odds and text."""

from dataclasses import dataclass, replace
from typing import Any

from characters.belongings.display import effects_of, pick_of
from posts.wording import Wording
from posts.writing.forecast import Forecast, forecast
from rulebook.labels import localized
from rules.book.entries import Usable
from rules.book.scripts import names_target
from rules.dice import LowDice
from rules.effects import costs, rolls
from rules.effects.scripts import read_in_entry
from rules.play import DryRun, Step
from rules.refusals import Refused
from rules.results import DECLARATION
from rules.system import System
from rules.tags.names import InEntry
from rules.tags.pieces import split
from rules.tags.verbs import BLIND
from rules.world import World

# Odds are exact, and so slow. The builder gives those of any one that is picked.
MOST_WITH_ODDS = 20


@dataclass(frozen=True)
class Offered:
    entry: Usable
    name: str
    pick: str
    text: str
    cost: str
    effects: list[str]
    # What it rolls, in words where that depends on the target.
    roll: str
    odds: str
    # Why it cannot be paid for.
    reason: str
    is_weapon: bool


def offered(world: World[Any], id: str, entries: list[Usable], wording: Wording) -> list[Offered]:
    """The reader must be one who may read that character's sheet."""
    rolled = [entry for entry in entries if entry.rolled]
    forecasts = {entry.key: _forecast(world, id, entry, wording) for entry in rolled[:MOST_WITH_ODDS]}
    return [_offer(world, id, entry, forecasts.get(entry.key), wording) for entry in entries]


def _forecast(world: World[Any], id: str, entry: Usable, wording: Wording) -> Forecast | None:
    """Of the entry's own roll, whether or not its user may act now."""
    if names_target(entry.rolled):
        return _own_share(world, id, entry, wording)
    world, whom = costs.pay(world, id, entry)[0], InEntry(id)
    try:
        command = replace(
            read_in_entry(world, rolls.roll_tag(world, entry), whom, own_roll=True), answers=True, follows=DECLARATION
        )
    except Refused:
        return None
    if command.has(BLIND) or command.verb.check(world, command):
        return None
    result = command.verb.resolve(world, command, LowDice())[1]
    step = Step(command, world, world, replace(rolls.concealed(result, entry, whom), actor=id))
    return forecast(DryRun(step, lambda: step), wording)


def _own_share(world: World[Any], id: str, entry: Usable, wording: Wording) -> Forecast | None:
    """The odds of a resisted roll depend on its target, but what its user throws may not."""
    own = split(entry.roll)[0] if entry.roll.strip() else ""
    found = _forecast(world, id, replace(entry, roll=own), wording) if own and not names_target(own) else None
    return found and replace(found, odds="")


def _offer(world: World[Any], id: str, entry: Usable, odds: Forecast | None, wording: Wording) -> Offered:
    prices = (f"{points} {localized(costs.points_left(world, id, name)[0])}" for name, points in entry.cost.items())
    unpaid = costs.check_cost(world, id, entry)
    traits = split(entry.rolled)[0] if entry.rolled else ""
    rules = System.of(world).book
    figures = localized(rules.weapon_figures(world, id, entry)) if rules.is_weapon(entry) else ""
    return Offered(
        entry,
        localized(entry.name),
        pick_of(entry.name),
        localized(entry.text),
        ", ".join(prices),
        effects_of(world, id, entry),
        figures or (odds and odds.size) or ("" if "{" in traits else traits),
        odds.odds if odds else "",
        wording.refusal(unpaid) if unpaid else "",
        rules.is_weapon(entry),
    )

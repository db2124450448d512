"""What a tag will roll, and its chances. Of a dry run it reads the parts and inputs, never the faces."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.belongings.access import as_seen_by
from characters.roster import Roster
from posts.wording import Wording, as_text
from rules.common import plain_dice
from rules.common.requests import answers
from rules.declared import as_planned, must_wait
from rules.dice import Dice, HighDice, LowDice
from rules.effects.powers import roll_alone
from rules.play import DryRun, Step, dry_run, play
from rules.reach import without_unseen
from rules.results import DECLARATION, GM, HAZARD, LOWERED_BY, Part, Roll
from rules.system import System
from rules.tags.verbs import Command
from rules.words import spell
from rules.world import World


@dataclass(frozen=True)
class Forecast:
    title: str
    # "5 dice − Defense", "die + 9 against 15"
    size: str = ""
    # "Strength 3 + Brawl 2 − Defense"
    parts: str = ""
    odds: str = ""
    chance: int | None = None
    # An earlier die of the same post decides what it rolls, or whether it does.
    depends: bool = False
    # For a request or a perception passage: each character who rolls, and her own.
    asked: tuple[tuple[str, "Forecast"], ...] = ()
    # What is rolled first and may spoil it, such as Paradox. Its odds are those of its striking.
    hazard: "Forecast | None" = None

    @property
    def summary(self) -> str:
        if self.depends:
            return _("depends on an earlier roll of this post")
        hazard = f"{self.hazard.title} {self.hazard.odds or self.hazard.size}" if self.hazard else ""
        return " · ".join(filter(None, (self.size, self.odds, hazard)))


def forecast(run: DryRun, wording: Wording, *, of_each: bool = True) -> Forecast:
    """Without `of_each`, a request does not say what each of those asked would roll.

    The run must come from a world `as_last_seen_by` the reader.
    """
    run = _as_known(run, wording.roster)
    if run.declares:  # what it would roll as things stand
        [run] = dry_run(as_planned(run.low.before, run.low.command), [replace(run.low.command, follows=DECLARATION)])
    low, high = run.low, run.high
    title = wording.note((high if low.result.no_effect else low).result.title)
    if low.result.no_effect or high.result.no_effect:
        return Forecast(title, depends=not run.refusal)
    if low.command.verb.passes_on:
        return Forecast(title, asked=_asked(run, wording) if of_each else ())
    if low.command.verb is System.of(low.before).notice:
        return Forecast(title, asked=_noticing(run, wording))
    if low.command.verb.key in ("spawn", "condition", "handout"):  # their titles name nobody, and they roll nothing
        return Forecast(title, parts=wording.word([one for one in low.result.gist if wording.shows(one)]))
    if low.command.verb.key == "use":
        return _of_use(title, low, high, wording)
    return _of_roll(title, low, high, wording)


def _of_use(title: str, low: Step, high: Step, wording: Wording) -> Forecast:
    worst, best = roll_alone(low, LowDice()), roll_alone(high, HighDice())
    found = _of_roll(title, worst, best, wording) if worst and best else Forecast(title)
    spent = (wording.note(one) for one in low.result.gist if one.code == "use.spends" and wording.shows(one))
    return replace(found, parts=" · ".join(filter(None, (found.parts, *map(as_text, spent)))))


def _of_roll(title: str, low: Step, high: Step, wording: Wording) -> Forecast:
    if low.command.verb.key == plain_dice.PLAIN_DICE.key:
        told = is_open(low.result.rolls[0], wording)
        return _with_odds(Forecast(title), plain_dice.odds(low.before, low.command) if told else None)
    if low.result.revises is not None:
        fell = _as_it_fell(low, wording)
        return Forecast(title, parts=fell) if fell == _as_it_fell(high, wording) else Forecast(title, depends=True)
    return _of_own_roll(title, _carried_out(low, LowDice()), _carried_out(high, HighDice()), wording)


def _as_known(run: DryRun, reader: Roster) -> DryRun:
    """The same tag in a world without what is kept from this reader, which must not show in the odds."""
    command = run.low.command

    def known(world: World[Any]) -> World[Any]:
        return without_unseen(as_seen_by(world, reader), reader.author)

    low = known(run.low.before)
    if low is run.low.before:
        return run
    high = cache(lambda: play(known(run.high.before), [command], HighDice())[0])
    return DryRun(play(low, [command], LowDice())[0], high)


def _as_it_fell(step: Step, wording: Wording) -> str:
    """The roll that would be changed, since nothing else says which it is."""
    event, new = step.result.revises or "", step.result.rolls[0]
    index = wording.adapter.revised_roll(event, new.inputs)
    for past in step.before.past:
        if past.event == event and past.roll.roller == new.roller and index in (None, past.index):
            faces = " · ".join(f"{die.name} {die.face}".strip() for die in past.roll.dice)
            return _("The roll as it stands: %(faces)s") % {"faces": faces}
    return ""


def _of_own_roll(title: str, low: Step, high: Step, wording: Wording) -> Forecast:
    roll, other = _own_roll(low), _own_roll(high)
    if not roll or not other or not (parts := [part for part in roll.parts if not part.from_dice]):
        return Forecast(title)
    seen = [_as_seen(one, wording) for one in (roll, other)]
    if seen[0] != seen[1] or (roll.pool is not None and len(parts) + (LOWERED_BY in roll.inputs) < len(roll.parts)):
        return Forecast(title, depends=True)
    found = Forecast(title, _size(roll, parts, wording), _sum(roll, parts, wording), hazard=_hazard(low, wording))
    if not all(is_open(one, wording) for one in low.result.rolls):
        return found
    odds = System.of(low.before).odds
    chance = odds(low.result)
    if low.before != high.before and chance != odds(high.result):
        return found
    return _with_odds(found, chance)


def _hazard(step: Step, wording: Wording) -> Forecast | None:
    if not (roll := next((one for one in step.result.rolls if HAZARD in one.inputs), None)):
        return None
    parts = list(roll.parts)
    found = Forecast(
        spell(roll.purpose or "", wording.language), _size(roll, parts, wording), _sum(roll, parts, wording)
    )
    alone = replace(step.result, lines=(replace(roll, purpose=None),))
    return _with_odds(found, System.of(step.before).odds(alone) if is_open(roll, wording) else None)


def _with_odds(found: Forecast, chance: Fraction | None) -> Forecast:
    return found if chance is None else replace(found, odds=percentage(chance), chance=round(chance * 100))


def percentage(chance: Fraction) -> str:
    """Rounding never promises the certain or the impossible."""
    rounded = round(chance * 100)
    number = "<1" if chance and not rounded else ">99" if chance < 1 and rounded == 100 else rounded
    return _("%(number)s%%") % {"number": number}


def _asked(run: DryRun, wording: Wording) -> tuple[tuple[str, Forecast], ...]:
    world, found = run.low.before, []
    for answer in answers(world, run.low.command) if world == run.high.before else ():
        hers = forecast(_tried_once(world, answer.command), wording)
        if hers.summary and not hers.depends:
            found.append((wording.roster.name(answer.id) or "", hers))
    return tuple(found)


def _tried_once(world: World[Any], command: Command) -> DryRun:
    """A dry run with the low dice only. No earlier die affects it, so the high dice would give the same forecast."""
    [step] = play(world, [command], LowDice())
    return DryRun(step, lambda: step)


def _noticing(run: DryRun, wording: Wording) -> tuple[tuple[str, Forecast], ...]:
    found = []
    for roll in run.low.result.rolls if run.low.before == run.high.before else ():
        hers = replace(run.low, result=replace(run.low.result, actor=roll.roller, lines=(roll,)))
        found.append((wording.roster.name(roll.roller or "") or "", _of_own_roll("", hers, hers, wording)))
    return tuple(found)


def _carried_out(step: Step, dice: Dice) -> Step:
    """A declared action rolls nothing yet, so it is tried as things stand now."""
    if not must_wait(step.before, step.command):
        return step
    result = step.command.verb.resolve(step.before, step.command, dice)[1]
    return replace(step, result=replace(result, actor=step.command.actor_id))


def _own_roll(step: Step) -> Roll | None:
    result = step.result
    if step.command.verb.runs_entry:  # the others depend on its outcome
        return next((roll for roll in result.rolls if roll.purpose is None and roll.among is None), None)
    own = [roll for roll in result.rolls if roll.roller == result.actor]
    # A test that the GM calls for is the roll of whoever undergoes it.
    alone = len({roll.roller for roll in result.rolls}) == 1
    tests = result.rolls if step.command.verb.requestable and alone else ()
    return next(iter([*own, *tests]), None)


def _shown(part: Part, wording: Wording) -> bool:
    """Whether a preview shows this number. Stricter than a card, or free previews could probe another's sheet."""
    if part.owner is None:
        return True
    return wording.roster.reads_all if part.owner == GM else wording.roster.reads_sheet(part.owner)


def is_open(roll: Roll, wording: Wording) -> bool:
    return all(_shown(part, wording) for part in filter(None, (*roll.parts, roll.difficulty)))


def _as_seen(roll: Roll, wording: Wording) -> tuple[str, str, bool]:
    parts = [part for part in roll.parts if not part.from_dice]
    return _size(roll, parts, wording), _sum(roll, parts, wording), len(parts) == len(roll.parts)


def _name(part: Part, wording: Wording) -> str:
    return spell(part.name, wording.language) if part.name and (_shown(part, wording) or not part.private) else ""


def _sign(part: Part, roll: Roll) -> str:
    return "−" if part.value < 0 or part.against or (not part.value and part.owner not in (None, roll.roller)) else "+"


def _size(roll: Roll, parts: list[Part], wording: Wording) -> str:
    known = sum(part.value for part in parts if _shown(part, wording))
    hidden = [
        f"{_sign(part, roll)} {name}" for part in parts if not _shown(part, wording) and (name := _name(part, wording))
    ]
    if roll.formula:
        size = roll.formula if all(_shown(part, wording) for part in parts) else _("dice")
    elif roll.pool is None:
        size = _("die %(bonus)s") % {"bonus": f"{'−' if known < 0 else '+'} {abs(known)}"}
    elif known > 0 or hidden:
        size = ngettext("%(count)s die", "%(count)s dice", known) % {"count": max(known, 0)}
    else:
        size = _("chance die")
    size = " ".join([size, *hidden])
    goal = roll.difficulty
    if not goal or goal.from_dice:
        return size
    said = " ".join(filter(None, (_name(goal, wording), str(goal.value) if _shown(goal, wording) else "")))
    if not said:
        return size
    phrase = _("%(roll)s against %(goal)s") if roll.pool is None else _("%(roll)s, difficulty %(goal)s")
    return phrase % {"roll": size, "goal": said}


def _sum(roll: Roll, parts: list[Part], wording: Wording) -> str:
    terms = []
    for part in parts:
        value = str(abs(part.value)) if _shown(part, wording) else ""
        if term := " ".join(filter(None, (_name(part, wording), value))):
            terms.append(f"{_sign(part, roll)} {term}")
    return " ".join(terms).removeprefix("+ ")

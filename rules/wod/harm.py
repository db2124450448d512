"""Writing a change of health on a sheet, and `[daño]`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from rules import bearing
from rules.belongings import Borne
from rules.book.entries import Condition
from rules.common.clauses import DAMAGE, check_all_alive, check_own_characters, refs
from rules.common.danger import warn_of_losses
from rules.dice import Dice
from rules.effects.conditions import put_on
from rules.refusals import Refusal
from rules.results import Figures, Line, Note, Result, Sight, note
from rules.tags.verbs import Acting, Clause, Command, Verb
from rules.tags.who import Who
from rules.wod.actions import drop_stance, release
from rules.wod.gear import Zone
from rules.wod.health import WOUND_NAMES, Health, State, Wound, WoundCounts, condition, hurt
from rules.wod.kinds import Amount, Wounds
from rules.wod.sheet import Injury, Sheet, WodWorld, has_body
from rules.words import Name, Words
from rules.world import Character

WOUNDS: Clause[Amount] = Clause("wounds", None, Wounds(needs_kind=True), required=True, repeats=True)
EMPTY_BOX = "□"


def wound_words(wounds: WoundCounts) -> tuple[Words, ...]:
    """Worst first: `2 letal`, `1 contundente`."""
    counted = ((wounds.get(wound, 0), WOUND_NAMES[wound]) for wound in reversed(Wound))
    return tuple(Words(f"{count} {name.es}", f"{count} {name.en}") for count, name in counted if count)


def wounds_from_words(words: Iterable[Words]) -> WoundCounts:
    """The reverse of `lot_words`, for a stored card."""
    kinds = {name.en: wound for wound, name in WOUND_NAMES.items()}
    return {kinds[kind]: int(count) for count, kind in (one.en.split() for one in words)}


def as_borne_by(character: Character[Sheet], health: Health) -> Health:
    still = health.state is State.DYING and has_body(character, "never_bleeds")
    return replace(health, state=State.STABLE) if still else health


def fell_down(world: WodWorld, id: str, before: Health) -> tuple[WodWorld, list[Note]]:
    """A being whose track has just filled with lethal wounds takes the condition that its entry names."""
    being, down = world[id].being, (State.DYING, State.STABLE)
    just_now = world[id].sheet.health.state in down and before.state not in down
    if not (just_now and being and being.felled and (entry := world.book.named(Condition, being.felled))):
        return world, []
    borne = Borne(entry.name, entry.key)
    said = Note("condition.set", {"name": entry.name}, id, among=bearing.witnesses(world, id, borne))
    return put_on(world, id, borne), [said]


def set_health(world: WodWorld, id: str, health: Health) -> tuple[WodWorld, list[Line]]:
    """Whoever may see the scores gets the track; the rest, how the character looks."""
    sheet = world[id].sheet
    before, health = sheet.health, as_borne_by(world[id], health)
    world = world.change(id, health=health)
    lines: list[Line] = []
    if health.track != before.track:
        was, now = (one.track.ljust(sheet.boxes, EMPTY_BOX) for one in (before, health))
        lines.append(note("wod.track", id, sight=Sight.SCORES, before=was, after=now))
    if health.state is not before.state:
        # Someone who was not bleeding does not "stop".
        fell = health.state is State.STABLE and before.state is not State.DYING
        lines.append(note("wod.state.felled" if fell else f"wod.state.{health.state}", id))
        world, felled = fell_down(world, id, before)
        lines += felled
    if before.track and not health.track:
        lines.append(note("wod.looks.unhurt", id))
    elif health.state is before.state and health.track != before.track:
        lines.append(note(f"wod.looks.{condition(health, sheet.boxes)}", id, sight=Sight.NO_SCORES))
    if not world[id].sheet.can_act:
        world = release(drop_stance(world, id), id)
    return world, lines


def after_immunity(world: WodWorld, id: str, wounds: WoundCounts) -> WoundCounts:
    own = world[id].sheet.immune
    return {wound: 0 if bearing.is_immune(world, id, WOUND_NAMES[wound], own) else n for wound, n in wounds.items()}


def strike(
    world: WodWorld, id: str, wounds: WoundCounts, weapon: Name = "", zone: Zone | None = None
) -> tuple[WodWorld, list[Line]]:
    """One attack's wounds, after armour. As many as the target's Size make a severe injury."""
    sheet, felt = world[id].sheet, after_immunity(world, id, wounds)
    world, lines = set_health(world, id, hurt(sheet.health, sheet.boxes, felt))
    if felt != wounds:
        wounds, lines = felt, [note("immune", id), *lines]
    if sum(wounds.values()) >= sheet.size:
        worst = next(wound for wound in reversed(Wound) if wounds.get(wound))
        world = world.change(id, injuries=(*sheet.injuries, Injury(worst, weapon, zone.key if zone else "")))
        if world[id].sheet.health.state is not State.DEAD:
            lines.append(note("wod.injury", id))
    return world, lines


def state_changes(lines: list[Line]) -> list[Note]:
    """The changes of state that belong on a card's one line."""
    codes = {"immune", "condition.set", "wod.state.felled", *(f"wod.state.{state}" for state in State)}
    return [line for line in lines if isinstance(line, Note) and line.code in codes]


def _check(world: WodWorld, command: Command) -> Refusal | None:
    return check_own_characters(world, command, command.subject) or check_all_alive(world, command.subject)


def _damage(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    wounds: Counter[Wound] = Counter()
    for amount in command.all(WOUNDS):
        assert amount.wound
        wounds[amount.wound] += amount.count
    title = note("wod.damage", targets=refs(world, command.subject))
    lines: list[Line] = []
    for character in command.subject.of(world):
        world, marked = strike(world, character.id, wounds)
        lines += marked
    gist = (note("wod.wounds", wounds=wound_words(wounds)), *state_changes(lines))
    return world, Result(title, gist, tuple(lines), Figures(damage=wounds.total()))


HARM = Verb(
    "damage",
    DAMAGE,
    _check,
    _damage,
    subject=Who(),
    clauses=(WOUNDS,),
    acting=Acting.NEVER,
    example=Words("daño Ana, 3 letal", "damage Ana, 3 lethal"),
    warning=warn_of_losses,
)

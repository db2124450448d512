"""Medicine, hospital, and what the passing of time mends."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import ceil

from rules.common.clauses import FIRST_AID, HEAL, STABILISE, check_alive, check_all_alive, refs
from rules.common.time import FOR, time_verb
from rules.common.turns import check_may_act
from rules.dice import Dice
from rules.modifiers import Purpose
from rules.reach import next_to
from rules.refusals import Refusal, refusal
from rules.results import Figures, Line, Note, Ref, Result, Sight, note
from rules.tags.kinds import DAY, wait_words
from rules.tags.verbs import Clause, Command, GmVerb, Verb
from rules.tags.who import Someone, Who
from rules.wod import pools, willpower
from rules.wod.actions import act, leave_fight
from rules.wod.checks import check_once
from rules.wod.days import with_days
from rules.wod.harm import set_health, state_changes
from rules.wod.health import Care, Health, State, Wound, cleared, minutes_to_heal, minutes_to_next_box, rested
from rules.wod.kinds import Amount, Wounds
from rules.wod.pools import DIFFICULTY_CLAUSES, POOL_CLAUSES, Attempt
from rules.wod.sheet import Sheet, WodWorld, has_body
from rules.wod.traits import Pool
from rules.words import Words
from rules.world import Character

MEDICINE = Pool.of("dexterity", "medicine")
CLEARED: Clause[Amount] = Clause("cleared", None, Wounds(), required=True, repeats=True)


def wait_for_a_box(character: Character[Sheet], health: Health) -> Fraction | None:
    """Minutes. None if time is not healing the character."""
    return None if has_body(character, "never_heals") else minutes_to_next_box(health)


def _days_begun_awake(character: Character[Sheet], minutes: int) -> int:
    """Each day that begins while the character is awake restores a point of Willpower."""
    sheet = character.sheet
    asleep = 1 if sheet.can_act else wait_for_a_box(character, sheet.health)
    if asleep is None:
        return 0
    return max(0, (sheet.clock + minutes) // DAY - (sheet.clock + ceil(asleep) - 1) // DAY)


def rest(world: WodWorld, id: str, minutes: int, dice: Dice) -> tuple[WodWorld, list[Line]]:
    character, sheet = world[id], world[id].sheet
    world = leave_fight(world, id).change(id, clock=sheet.clock + minutes, helps=(), guard="", paradoxes=0)
    health = sheet.health if has_body(character, "never_heals") else rested(sheet.health, minutes)
    world, lines = set_health(world, id, health)
    if health.state is State.DYING:
        lines.append(note("wod.still_dying", id))
    if (wait := wait_for_a_box(character, health)) is not None:
        lines.append(note("wod.next_box", id, sight=Sight.SCORES, span=wait_words(ceil(wait))))
    if (mornings := _days_begun_awake(character, minutes)) and sheet.willpower < sheet.max_willpower:
        world, line = willpower.shift(world, id, mornings)
        lines.append(line)
    return world, lines


def _mended(before: WodWorld, after: WodWorld) -> tuple[Note, ...]:
    """Characters who are fully healed are left out: they have a note already."""
    tracks = ((one.id, one.sheet.health.track, after[one.id].sheet.health.track) for one in before.living)
    healed = {id: len(was) - len(now) for id, was, now in tracks if now and now != was}
    return tuple(note("wod.mended", id, sight=Sight.SCORES, count=count) for id, count in healed.items())


def prognosis(world: WodWorld, id: str) -> list[Note]:
    """The time to heal with the present care, and in hospital, since the same post may send the patient there."""
    sheet, health = world[id].sheet, world[id].sheet.health
    if not health.track:
        return []
    if has_body(world[id], "never_heals"):
        return [note("wod.never_heals", id, sight=Sight.SCORES)]
    said = note("wod.still_dying", id)
    if (first := minutes_to_next_box(health)) is not None:
        code = "wod.prognosis" if sheet.can_act else "wod.prognosis.waking"
        said = note(code, id, sight=Sight.SCORES, first=wait_words(ceil(first)), span=_time_to_heal(health))
    if (admitted := _admitted(health)) == health:
        return [said]
    return [note("wod.prognosis.hospital", id, sight=Sight.SCORES, said=said, span=_time_to_heal(admitted))]


def _time_to_heal(health: Health) -> Words:
    return wait_words(ceil(minutes_to_heal(health)))


def _admitted(health: Health) -> Health:
    return replace(_stabilised(health), care=Care.HOSPITAL)


def _treat(
    world: WodWorld, command: Command, dice: Dice, code: str, cure: Callable[[Health], Health]
) -> tuple[WodWorld, Result]:
    id = command.subject.id
    world, roll, lines = check_once(Attempt(act(world, command.actor), command, MEDICINE, Purpose.HEALING), dice)
    if roll.outcome and roll.outcome.passed:
        world, changed = set_health(world, id, cure(world[id].sheet.health))
        lines += changed or [note("wod.first_aid_given", id)]
    title = note(code, command.actor, target=Ref(id))
    return world, Result(title, (pools.gist(roll), *state_changes(lines)), tuple(lines), Figures.of(roll))


def _may_treat(world: WodWorld, command: Command, objection: str | None) -> Refusal | None:
    id = command.subject.id
    if reason := check_alive(world, id) or check_may_act(world, command):
        return reason
    return (
        refusal(objection, who=Ref(id)) if objection else Attempt(world, command, MEDICINE, Purpose.HEALING).refusal()
    )


def _check_first_aid(world: WodWorld, command: Command) -> Refusal | None:
    health = world[command.subject.id].sheet.health
    if health.state is State.DYING:
        return _may_treat(world, command, "wod.stabilise_first")
    if health.care is not Care.NONE:
        return _may_treat(world, command, "wod.already_cared_for")
    return _may_treat(world, command, None if health.track.strip(Wound.AGGRAVATED) else "wod.nothing_to_treat")


def _first_aid(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    return _treat(world, command, dice, "wod.first_aid", lambda health: replace(health, care=Care.FIRST_AID))


def _check_stabilise(world: WodWorld, command: Command) -> Refusal | None:
    dying = world[command.subject.id].sheet.health.state is State.DYING
    return _may_treat(world, command, None if dying else "wod.not_dying")


def _stabilise(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    return _treat(world, command, dice, "wod.stabilises", _stabilised)


def _stabilised(health: Health) -> Health:
    return replace(health, state=State.STABLE) if health.state is State.DYING else health


def _heal(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    lines: list[Line] = []
    for character in command.subject.of(world):
        health = character.sheet.health
        for amount in command.all(CLEARED):
            health = cleared(health, amount.count, amount.wound)
        world, changed = set_health(world, character.id, health)
        lines += changed or [note("wod.nothing_healed", character.id)]
    # What was asked for: how many there were to clear would tell of a sheet that the reader may not see.
    asked = tuple(Words(Wounds().write(one, "es"), Wounds().write(one, "en")) for one in command.all(CLEARED))
    gist = (note("wod.clears", wounds=asked), *state_changes(lines))
    return world, Result(note("wod.heals", targets=refs(world, command.subject)), gist, tuple(lines))


def _check_hospital(world: WodWorld, command: Command) -> Refusal | None:
    unhurt = (character.id for character in command.subject.of(world) if not character.sheet.health.track)
    return check_all_alive(world, command.subject) or next((refusal("wod.unhurt", who=Ref(id)) for id in unhurt), None)


def _hospital(world: WodWorld, command: Command, dice: Dice) -> tuple[WodWorld, Result]:
    lines: list[Line] = []
    for character in command.subject.of(world):
        health = _admitted(character.sheet.health)
        world, changed = set_health(world, character.id, health)
        said = note("wod.never_heals", character.id, sight=Sight.SCORES)
        if (wait := wait_for_a_box(character, health)) is not None:
            said = note("wod.next_box", character.id, sight=Sight.SCORES, span=wait_words(ceil(wait)))
        lines += [*changed, said]
    return world, Result(
        note("wod.hospital", targets=refs(world, command.subject)), tuple(state_changes(lines)), tuple(lines)
    )


def _warn_of_the_dying(world: WodWorld, command: Command) -> Refusal | None:
    resting = command[FOR].of(world) if command.has(FOR) else world.living
    dying = tuple(Ref(one.id) for one in resting if one.sheet.health.state is State.DYING)
    return refusal("wod.left_dying", targets=dying) if dying else None


VERBS = (
    Verb(
        "first_aid",
        FIRST_AID,
        _check_first_aid,
        _first_aid,
        subject=Someone(),
        clauses=(*POOL_CLAUSES, *DIFFICULTY_CLAUSES),
        example=Words("auxilio Luis", "first-aid Luis"),
        reach=next_to,
        doubt=pools.doubt_difficulty,
    ),
    Verb(
        "stabilise",
        STABILISE,
        _check_stabilise,
        _stabilise,
        subject=Someone(),
        clauses=(*POOL_CLAUSES, *DIFFICULTY_CLAUSES),
        example=Words("estabilizar Luis", "stabilise Luis"),
        reach=next_to,
        urgent=True,
        doubt=pools.doubt_difficulty,
    ),
    GmVerb(
        "heal",
        HEAL,
        lambda world, command: check_all_alive(world, command.subject),
        _heal,
        subject=Who(),
        clauses=(CLEARED,),
        example=Words("curar Luis, 2", "heal Luis, 2"),
    ),
    GmVerb(
        "hospital",
        Words("hospital", "hospital", ("hospitalizar",)),
        _check_hospital,
        _hospital,
        subject=Who(),
        example=Words("hospital Luis", "hospital Luis"),
    ),
    replace(with_days(rest, lambda resting: time_verb(resting, _mended, prognosis)), warning=_warn_of_the_dying),
)

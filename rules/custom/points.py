"""Damage, healing, the other counters, and rest."""

from collections.abc import Sequence
from dataclasses import replace

from rules import bearing, plain
from rules.common.clauses import DAMAGE, HEAL, check_not_empty, check_own_characters, refs
from rules.common.counters import COUNTER, REGAIN_COUNTER, SPEND_COUNTER
from rules.common.plain_dice import thrown
from rules.custom.game import Field, Sort
from rules.custom.kinds import Amount, DiceWithTraits
from rules.custom.sheet import CustomWorld, health_of, is_down, moved, starting_points
from rules.custom.throws import summed
from rules.dice import Dice, LowDice
from rules.refusals import Refusal, refusal
from rules.results import Figures, Line, Note, Part, Ref, Result, Roll, Sight, note
from rules.tags.kinds import HOUR, span_words
from rules.tags.verbs import Acting, Clause, Command, GmVerb, Verb
from rules.tags.who import Who
from rules.words import Name, Words

AMOUNT: Clause[plain.Expression] = Clause("amount", None, Amount(), required=True)
POINTS: Clause[plain.Expression] = Clause("points", None, Amount(), usual=True)
ONE = plain.Expression(1)
POINTS_ROLLED = Words("Puntos", "Points")


def move(world: CustomWorld, id: str, name: Name, points: int) -> tuple[CustomWorld, list[Note]]:
    """Add to a counter, if the sheet has it. The notes tell of the change, and of going down or getting up."""
    before = world[id]
    if not (counter := before.counter(name)):
        return world, []
    after, left = moved(before, counter, points), counter.moved(points).value
    notes = [note("custom.score", id, Sight.SCORES, name=counter.label, before=counter.value, after=left)]
    if is_down(after) != is_down(before):
        notes.append(note("custom.falls" if is_down(after) else "custom.rises", id))
    return world.put(after), notes


def _drawn(command: Command, amount: plain.Expression, purpose: Words, dice: Dice) -> tuple[int, list[Roll]]:
    """It is thrown once, however many it is for."""
    roller = command.entry.user if command.entry else command.actor_id
    owner = amount.parts[0].owner if isinstance(amount, DiceWithTraits) else None
    roll = replace(thrown(roller, amount, dice), purpose=purpose)
    if amount.simple:
        roll = summed(roll, Part(None, 0, owner))
    else:  # with a part, a card can keep the formula from those who may not see the sheet that it was read from
        roll = replace(roll, parts=(Part(None, roll.total or 0, owner),))
    return max(0, roll.total or 0), [roll] if roll.dice else []


def _check_health(world: CustomWorld, command: Command) -> Refusal | None:
    if not (health := world.house.health):
        return refusal("custom.no_health")
    lacking = next((one.id for one in command.subject.named if not health_of(world[one.id])), None)
    if lacking and command.author.may_read(lacking):
        return refusal("counter.none", who=Ref(lacking), name=health.words)
    return check_not_empty(world, command.subject) or check_own_characters(world, command, command.subject)


def _damage(world: CustomWorld, command: Command, dice: Dice) -> tuple[CustomWorld, Result]:
    points, rolls = _drawn(command, command[AMOUNT], Words("Daño", "Damage"), dice)
    lines: list[Line] = [*rolls]
    # In an attack, its maker's `damage` counts against others, and each victim's `armour` counts.
    attacker = command.entry.user if command.entry and command.entry.attack else None
    if attacker and all(one.id != attacker for one in command.subject.named):
        points = max(0, points + bearing.bonus(world, attacker, "damage"))
        lines += bearing.score_notes(world, attacker, "damage")
    taken = 0
    for id in (one.id for one in command.subject.of(world)):
        taken = max(0, points - bearing.bonus(world, id, "armour")) if attacker else points
        lines += bearing.score_notes(world, id, "armour") if attacker else ()
        world, notes = move(world, id, world.house.health.name, -taken)
        lines += notes
    title = note("custom.harm", targets=refs(world, command.subject))
    return world, Result(title, (note("custom.points", points=points),), tuple(lines), Figures(damage=taken))


def _heal(world: CustomWorld, command: Command, dice: Dice) -> tuple[CustomWorld, Result]:
    title = note("custom.heal", targets=refs(world, command.subject))
    return _give(world, command, world.house.health.name, command[AMOUNT], title, dice)


def _give(
    world: CustomWorld, command: Command, name: Name, amount: plain.Expression, title: Note, dice: Dice
) -> tuple[CustomWorld, Result]:
    points, rolls = _drawn(command, amount, POINTS_ROLLED, dice)
    lines: list[Line] = [*rolls]
    for target in command.subject.of(world):
        world, notes = move(world, target.id, name, points)
        lines += notes
    return world, Result(title, lines=tuple(lines))


def _regain(world: CustomWorld, command: Command, dice: Dice) -> tuple[CustomWorld, Result]:
    title = note("regain", targets=refs(world, command.subject))
    return _give(world, command, command[COUNTER], command.get(POINTS) or ONE, title, dice)


def _check_spend(world: CustomWorld, command: Command) -> Refusal | None:
    """A rolled amount is never refused: the refusal would depend on its dice."""
    counter, amount = world[command.actor].counter(command.subject), command.get(POINTS) or ONE
    assert counter
    if not command.entry and not amount.dice_count and counter.value < plain.throw(amount, LowDice()).total:
        return refusal("counter.short", who=Ref(command.actor), name=command.subject, left=counter.value)
    return None


def _spend(world: CustomWorld, command: Command, dice: Dice) -> tuple[CustomWorld, Result]:
    points, rolls = _drawn(command, command.get(POINTS) or ONE, POINTS_ROLLED, dice)
    world, notes = move(world, command.actor, command.subject, -points)
    return world, Result(note("spend", command.actor), lines=(*rolls, *notes))


def prognosis(world: CustomWorld, id: str) -> list[Note]:
    """How long each of a player character's spent counters takes to come back."""
    return [
        note("custom.rest", id, Sight.SCORES, name=one.words, span=span_words(one.options.rest * HOUR))
        for one, _lacking in _spent(world, id)
        if not world[id].npc
    ]


def minutes_to_heal(world: CustomWorld, id: str) -> int:
    """0 if health is full, or if rest does not bring it back."""
    return next((one.options.rest * HOUR for one, _lacking in _spent(world, id) if one is world.house.health), 0)


def _spent(world: CustomWorld, id: str) -> list[tuple[Field, int]]:
    """The counters that rest would bring back, and by how much."""
    held = ((one, world[id].counter(one.name)) for one in world.house.fields(Sort.COUNTER) if one.options.rest)
    lacking = (
        (one, starting_points(world[id], one, counter.maximum) - counter.value) for one, counter in held if counter
    )
    return [(one, points) for one, points in lacking if points > 0]


def rest(world: CustomWorld, id: str, minutes: int, dice: Dice) -> tuple[CustomWorld, Sequence[Line]]:
    """Each counter fills if enough time passes at once."""
    lines: list[Line] = []
    for one, lacking in _spent(world, id):
        if one.options.rest * HOUR <= minutes:
            world, notes = move(world, id, one.name, lacking)
            lines += notes
    return world, lines


HARM = Verb(
    "damage",
    DAMAGE,
    _check_health,
    _damage,
    subject=Who(),
    clauses=(AMOUNT,),
    acting=Acting.NEVER,
    example=Words("daño Ana, 1d8 + 3", "damage Ana, 1d8 + 3"),
)
MEND = GmVerb(
    "heal",
    HEAL,
    _check_health,
    _heal,
    subject=Who(),
    clauses=(AMOUNT,),
    example=Words("curar Ana, 2d4", "heal Ana, 2d4"),
)
SPEND = replace(
    SPEND_COUNTER,
    check=_check_spend,
    resolve=_spend,
    clauses=(POINTS,),
    example=Words("gastar Suerte, 1d6", "spend Luck, 1d6"),
)
REGAIN = replace(
    REGAIN_COUNTER,
    resolve=_regain,
    clauses=(COUNTER, POINTS),
    example=Words("recuperar Ana, Suerte, 1d6", "regain Ana, Luck, 1d6"),
)

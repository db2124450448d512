"""`[usar Mirada cegadora, sobre Matón]`, for a power or an item."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules import bearing, limits
from rules.book.entries import Item, Power, Usable
from rules.book.scripts import names_target, needs_target
from rules.common.clauses import REFLEXIVE, check_not_empty, check_not_self
from rules.common.turns import check_able, check_may_act
from rules.dice import Dice, LowDice
from rules.effects import costs, rolls
from rules.effects.areas import ON, RADIUS, area_notes, caught, check_area, is_area, reach_of_use
from rules.effects.naming import written
from rules.effects.replaying import play_outcome
from rules.effects.scripts import Run, narrowed, secret_readers, unseen_readers
from rules.effects.things import spend_one
from rules.play import Step
from rules.refusals import Refusal, Refused, refusal, refused
from rules.results import Figures, Line, Note, Outcome, Ref, Result, Roll, Sight, note
from rules.system import System
from rules.tags.kinds import Choice
from rules.tags.names import InEntry, Names, exact, pick
from rules.tags.pieces import unquote
from rules.tags.verbs import BLIND, Clause, Command, Verb
from rules.words import Words
from rules.world import World

USE = Words("usar", "use")
POWERS, ITEMS = Words("Poderes", "Powers"), Words("Objetos", "Items")
EACH_TARGET = Words("Objetivo", "Target")
# What happens to more targets than this is told inside the card.
FEW_TARGETS = 3
_THE_GMS = ("difficulty", "secret_difficulty", "against", "opposed", "resisted", "reflexive")


class Usables:
    """One of the actor's. Any other known entry is read by its whole name, since an earlier tag may hand it over."""

    widget = "one"
    expected = Words("un poder o un objeto de la ficha", "a power or an item on the sheet")

    def parse(self, text: str, names: Names[Any]) -> Usable:
        world, own = names.world, [(entry.name, entry) for entry in self._own(names)]
        if named := exact(text, own):
            return named[0][1]  # of a power and an item with one name, the power
        for kind in (Power, Item):
            entry = world.book.named(kind, unquote(text))
            if entry and bearing.knows_entry(world, names.author, entry):
                return entry
        carried = names.actor.things if names.actor and names.sheet else ()
        if found := exact(text, [(thing.name, thing.name) for thing in carried if not thing.entry]):
            raise refused("use.nothing", name=found[0][0])
        return pick(text, own, self.expected)

    def write(self, value: Usable, language: str) -> str:
        return written(value.name, language)

    def choices(self, names: Names[Any]) -> Sequence[Choice]:
        if not names.actor_id and names.author.gm:  # a request to several: any power that is only a roll
            rolled = (one for one in names.world.book.all(Power) if one.roll and not one.secret)
            return [Choice(power.name, POWERS) for power in rolled if not needs_target(power)]
        offered = (one for one in self._own(names) if not System.of(names.world).book.is_weapon(one))
        return [Choice(entry.name, POWERS if isinstance(entry, Power) else ITEMS) for entry in offered]

    def _own(self, names: Names[Any]) -> list[Usable]:
        return bearing.usable(names.world, names.actor_id) if names.actor_id and names.sheet is not None else []


def targets_of(world: World[Any], command: Command) -> list[str]:
    return caught(world, command).seen


def _is_active(command: Command) -> bool:
    reflexive = any(clause.key == REFLEXIVE.key for clause in command.values)
    return not (command.subject.reflexive or reflexive or command.answers)


def _check_has(world: World[Any], command: Command) -> Refusal | None:
    entry, id = command.subject, command.actor
    has = any(one.key == entry.key for one in (*bearing.powers_of(world, id), *bearing.items_of(world, id)))
    # The GM may ask anyone for a power's roll, but the request would name a secret one.
    if not (has or command.forced or (command.answers and isinstance(entry, Power) and not entry.secret)):
        return refusal("use.not_had", who=Ref(id), name=bearing.veiled(entry, *command.author.plays))
    return None if entry.can_be_used else refusal("use.nothing", name=bearing.veiled(entry, id))


def _check_targets(world: World[Any], command: Command) -> Refusal | None:
    entry, targets = command.subject, targets_of(world, command)
    name = bearing.veiled(entry, command.actor)
    if not command.has(ON):
        return refusal("use.needs_target", name=name) if needs_target(entry) else None
    if len(targets) > entry.targets:
        return refusal("use.too_many_targets", name=name, count=entry.targets)
    for id in targets if entry.subdued and not command.forced else ():
        if reason := check_not_self(command, id):
            return reason
        if bearing.can_act(world, id) and not System.of(world).book.holds(world, command.actor, id):
            return refusal("use.not_subdued", who=Ref(id))
    # An area may look empty and not be.
    return None if is_area(command) else check_not_empty(world, command[ON])


def counted(world: World[Any], command: Command) -> World[Any]:
    """With the most tags that this use may run, whatever its dice. Each declared one was counted in its own post."""
    most = max((script.count("[") for script in command.subject.scripts.values()), default=0)
    tags = 0 if command.follows else max(1, most) * max(1, len(targets_of(world, command)))
    return replace(world, entry_tags=world.entry_tags + tags)


def check_work(world: World[Any], command: Command) -> Refusal | None:
    too_many = counted(world, command).entry_tags > limits.ENTRY_TAGS_A_POST
    return refusal("entry.too_many_tags", limit=limits.ENTRY_TAGS_A_POST) if too_many else None


def _rounds(world: World[Any], command: Command) -> list[list[str | None]]:
    """The targets of each roll: one each if the roll names the target, and otherwise all at once."""
    targets: list[str | None] = [*targets_of(world, command)] or [None]
    return [[id] for id in targets] if names_target(command.subject.rolled) else [targets]


def _roll_command(run: Run, whom: InEntry, *, first: bool) -> Command:
    """Raises Refused."""
    command = rolls.roll_command(run.world, run.cause.subject, run.cause, whom, first=first)
    command = run.inherited(command)
    # `forzar` was added only to lift the rules of turns, which `answers` does for a check.
    plain = command if run.cause.forced else replace(command, values=_unforced(command))
    if reason := plain.verb.check(run.world, plain) or run.lacks_dice(command):
        raise Refused(reason)
    return command


def _unforced(command: Command) -> dict[Clause[Any], tuple[Any, ...]]:
    return {clause: value for clause, value in command.values.items() if clause.key != "force"}


def _check_roll(world: World[Any], command: Command, attack: bool) -> Refusal | None:
    """Refused only if the roll can be made for none of the targets."""
    if not command.subject.rolled:
        unused = rolls.passed_on(command)
        return refusal("use.no_roll", clause=unused[0].words or unused[0].kind.expected) if unused else None
    if is_area(command) and names_target(command.subject.rolled) and not targets_of(world, command):
        return None
    run, reasons = Run.start(costs.pay(world, command.actor, command.subject)[0], command, LowDice()), []
    for targets in _rounds(world, command):
        try:
            _roll_command(run, InEntry(command.actor, targets[0], attack), first=True)
        except Refused as error:
            reasons.append(error.refusal)
        else:
            return None
    return reasons[0]


def check_use(world: World[Any], command: Command, *, attack: bool = False) -> Refusal | None:
    return (
        _check_has(world, command)
        or check_area(world, command)
        or _check_targets(world, command)
        or check_work(world, command)
        or (check_may_act(world, command) if _is_active(command) else check_able(world, command))
        or costs.check_cost(world, command.actor, command.subject)
        or costs.check_round(world, command, command.subject)
        or _check_roll(world, command, attack)
    )


def use(world: World[Any], command: Command, dice: Dice, *, attack: bool = False) -> tuple[World[Any], Result]:
    entry, id, (targets, unseen) = command.subject, command.actor, caught(world, command)
    hidden = [InEntry(id, one, attack, unseen=True) for one in unseen if not entry.subdued]
    apart = names_target(entry.rolled)
    rounds = [] if apart and is_area(command) and not targets else _rounds(world, command)
    world = System.of(world).book.act(world, id) if _is_active(command) else world
    world, spent, paid = costs.pay(counted(world, command), id, entry)
    if isinstance(entry, Item) and entry.consumed:
        world, left = spend_one(world, id, entry)
        paid += left
    run, kept = Run.start(world, command, dice), bearing.keepers(entry, id)
    run.gist += area_notes(world, command)
    if is_area(command) and not targets:
        run.gist.append(note("map.area.empty"))
    run.gist += [narrowed(said, kept) for said in spent]
    run.lines += [narrowed(said, kept) for said in paid]
    run.brief = len(targets) > FEW_TARGETS
    figures, first = Figures(), True
    for some in rounds:
        whoms = [InEntry(id, target, attack) for target in some] + ([] if apart else hidden)
        if not entry.rolled:
            run.play_for_each(entry.success, whoms)
            rolled = any(isinstance(one, Roll) and not (hidden and one.among is not None) for one in run.lines)
            figures = Figures(outcome=None if rolled else Outcome.SUCCESS)
        elif made := _roll(run, entry, whoms, first=first, alone=len(some) == max(1, len(targets))):
            figures, first = made, False
    for whom in hidden if apart else ():
        _roll(run, entry, [whom], first=False, alone=False)
    run.gist += _verdicts(run.lines)
    params: dict[str, Any] = {"name": bearing.veiled(entry, id)}
    if others := [target for target in targets if targets != [id]]:
        params["targets"] = tuple(map(Ref, others))
    title = note("use.on" if others else "use", id, **params)
    figures = replace(figures, damage=run.damage)
    return run.world, Result(title, tuple(run.gist), tuple(run.lines), figures, offers=tuple(run.offers))


def _verdicts(lines: Sequence[Line]) -> Iterator[Note]:
    """For the one line of a card with many targets."""
    public = [line for line in lines if isinstance(line, Note) and line.among is None]
    for code in ("use.works", "use.fails"):
        if targets := tuple(Ref(said.about) for said in public if said.code == code and said.about):
            yield note(f"{code}.all", targets=targets)


def _roll(run: Run, entry: Usable, whoms: Sequence[InEntry], *, first: bool, alone: bool) -> Figures | None:
    whom = whoms[0]
    try:
        command = _roll_command(run, whom, first=first)
    except Refused as error:
        run.lines.append(
            note("entry.no_effect", sight=Sight.GM, tag=rolls.roll_tag(run.world, entry), reason=error.refusal)
        )
        return None
    run.world, result = command.verb.resolve(run.world, command, run.dice)
    among = unseen_readers(run.world, whom) if whom.unseen else secret_readers(command, result)
    roll = rolls.own_roll(result)
    at = len(run.lines) + [line is roll for line in result.lines].index(True)
    told = rolls.concealed(result, entry, whom)
    run.lines += [narrowed(line, among) for line in told.lines]
    if alone:
        run.gist += [narrowed(said, among) for said in told.gist]
    else:
        # No one roll is the card's, so each target gets its own verdict.
        own = run.lines[at]
        assert isinstance(own, Roll)
        run.lines[at] = replace(own, purpose=EACH_TARGET)
        passed = not roll.outcome or roll.outcome.passed
        run.tell([narrowed(note("use.works" if passed else "use.fails", whom.target), among)])
    rival = next((other.total for other in result.rolls if other is not roll), None)
    play_outcome(run, at, entry.scripts, whoms, rolls.values_of(roll, rival))
    return result.figures


def roll_alone(step: Step, dice: Dice) -> Step | None:
    """The roll of a legal use, for its first target and without its tags, whose odds are those of the use."""
    command, entry = step.command, step.command.subject
    run = Run.start(costs.pay(step.before, command.actor, entry)[0], command, dice)
    whom = InEntry(command.actor, next(iter(targets_of(run.world, command)), None))
    try:
        roll = _roll_command(run, whom, first=True) if entry.rolled else None
    except Refused:
        return None
    if not roll or roll.has(BLIND):
        return None
    after, result = roll.verb.resolve(run.world, roll, dice)
    return Step(roll, run.world, after, replace(rolls.concealed(result, entry, whom), actor=roll.actor_id))


def use_verb(check: Verb, requestable: bool) -> Verb:
    """It takes the clauses of the system's check."""
    clauses = [
        replace(clause, gm_only=True, usual=False) if clause.key in _THE_GMS else clause for clause in check.clauses
    ]
    return Verb(
        "use",
        USE,
        check_use,
        use,
        subject=Usables(),
        clauses=(ON, RADIUS, *clauses),
        reach=reach_of_use,
        example=Words("usar Mirada cegadora, sobre Matón", "use Blinding gaze, on Matón"),
        requestable=requestable,
        runs_entry=True,
    )

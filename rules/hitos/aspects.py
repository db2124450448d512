"""`[aspecto]`, in favour, against or narrative, and `[rechazar]`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.common.clauses import check_not_self
from rules.dice import Dice
from rules.hitos.attempts import AspectAgainst
from rules.hitos.drama import AN_ASPECT, ASPECT, EXHAUST, aspect_notes, can_pay, give_back, pay, shift_drama
from rules.hitos.effects import AppliedRoll
from rules.hitos.revision import A_LABEL, RevisedRoll, check_revisable, find_roll, revise, rolls_by
from rules.hitos.rolling import card
from rules.hitos.sheet import HitosWorld, Sheet
from rules.hitos.stakes import Blow
from rules.hitos.throws import NAMES, SIDES, Lean, Throw
from rules.refusals import Refusal, Refused, refusal, refused
from rules.results import Note, Ref, Result, note
from rules.tags.kinds import Choice, Flag
from rules.tags.names import Named, Names, matching, pick
from rules.tags.pieces import quote, quote_if_needed, unquote
from rules.tags.verbs import Acting, Clause, Command, Verb
from rules.tags.who import Someone
from rules.words import Words
from rules.world import Author

# The point that the aspect gave, and one more.
REFUSING_COSTS = 2


def visible_aspects(world: HitosWorld, author: Author, id: str | None) -> tuple[str, ...]:
    if id is None or (world[id].npc and not author.may_read(id)):
        return ()
    return world[id].sheet.aspects


class AnyAspect:
    """Kept as typed: whose aspects it is picked from depends on the clauses that follow."""

    widget = "one"
    expected = AN_ASPECT

    def parse(self, text: str, names: Names[Sheet]) -> str:
        options = [(choice.name, choice.name) for choice in self.choices(names)]
        if not matching(text, options):
            pick(text, options, AN_ASPECT)  # refuses, with the nearest
        return unquote(text)

    def write(self, value: str, language: str) -> str:
        return quote_if_needed(value)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        owners = {names.actor.id: names.actor.name} if names.actor else {}
        owners |= {named.id: named.name for named in names.cast}
        return [
            Choice(aspect, name)
            for id, name in owners.items()
            for aspect in visible_aspects(names.world, names.author, id)
        ]


class Rerolls:
    widget = "many"
    expected = Words("los dados m, C o M, cada uno una vez", "the dice m, C or M, each once")

    def parse(self, text: str, names: Names[Sheet]) -> tuple[str, ...]:
        letters = re.sub(r"\b(?:y|and)\b|[\s+]", "", text)
        if not set(letters) <= set(NAMES) or len(set(letters)) < len(letters):
            raise refused("tag.expected", typed=text, expected=self.expected)
        return tuple(name for name in NAMES if name in letters)

    def write(self, value: tuple[str, ...], language: str) -> str:
        return " ".join(value)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        return [Choice(name) for name in NAMES]


class WhichRoll:
    """A roll's label, or the `#id` that a card's button writes."""

    widget = "text"
    expected = A_LABEL

    def parse(self, text: str, names: Names[Sheet]) -> str:
        if not unquote(text):
            raise refused("tag.missing", expected=self.expected)
        return unquote(text)

    def write(self, value: str, language: str) -> str:
        return quote(value)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        rolls = rolls_by(names.world, names.actor_id) if names.actor_id else []
        return [Choice(label) for label in dict.fromkeys(one.label for one in rolls if one.recent and one.label)]


REROLL: Clause[tuple[str, ...]] = Clause(
    "reroll", Words("repetir", "reroll", ("repito", "repitiendo")), Rerolls(), usual=True
)
TARGET: Clause[Named] = Clause("against", Words("contra", "against", ("vs",)), Someone())
FREE: Clause[bool] = Clause("exhausting", EXHAUST, Flag())
NARRATIVE: Clause[bool] = Clause("narrative", Words("narrativo", "narrative", ("narrativa",)), Flag(), usual=True)
ON: Clause[str] = Clause("on", Words("en", "on"), WhichRoll())


def _aspect(world: HitosWorld, command: Command) -> tuple[str, str]:
    """The aspect meant, and its owner. Raises Refused."""
    owners = dict.fromkeys(visible_aspects(world, command.author, command.actor_id), command.actor_id or "")
    if target := command.get(TARGET):
        theirs = dict.fromkeys(visible_aspects(world, command.author, target.id), target.id)
        if not command.has(FREE):
            owners |= theirs
        elif not matching(command.subject, [(name, name) for name in owners]):
            raise refused("hitos.exhaust_own")
    aspect = pick(command.subject, ((name, name) for name in owners), AN_ASPECT)
    return aspect, owners[aspect]


def _chosen_roll(world: HitosWorld, command: Command) -> RevisedRoll:
    target = command.get(TARGET)
    return find_roll(world, target.id if target else command.actor, command.get(ON))


def _check_roll(world: HitosWorld, command: Command) -> Refusal | None:
    revised = _chosen_roll(world, command)
    attempt = revised.attempt
    if revised.blind:
        return refusal("hitos.roll_blind")
    if attempt.outcome is None:
        return refusal("hitos.roll_initiative")
    if attempt.lean is not Lean.NONE:
        return refusal("hitos.one_aspect")
    if attempt.defied and command.has(TARGET):
        return refusal("hitos.defied")
    return check_revisable(world, revised, forced=command.forced)


def _check_aspect(world: HitosWorld, command: Command) -> Refusal | None:
    target = command.get(TARGET)
    if command.has(NARRATIVE):
        if target or command.has(REROLL) or command.has(ON):
            return refusal("hitos.narrative_roll")
        if not command.label:
            return refusal("hitos.narrative_label")
    if not command.actor_id and not (target and command.author.gm):
        return refusal("hitos.only_against") if command.author.gm else refusal("actor.needed", word=ASPECT)
    if target and (reason := check_not_self(command, target.id)):
        return reason
    aspect, owner = _aspect(world, command)
    if not command.has(NARRATIVE) and (reason := _check_roll(world, command)):
        return reason
    if not command.actor_id:
        return None
    return can_pay(world, command.actor, aspect, exhausting=command.has(FREE), own=owner == command.actor)


def _use_aspect(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    before, target = world, command.get(TARGET)
    aspect, owner = _aspect(world, command)
    named, costs = aspect_notes(world, owner, aspect), []
    if command.actor_id:
        world, cost = pay(world, command.actor, aspect, exhausting=command.has(FREE))
        costs.append(cost)
    if command.has(NARRATIVE):
        return world, Result(note("hitos.narrative", command.actor), named, tuple(costs))

    revised = _chosen_roll(world, command)
    old, rerolled = revised.attempt, command.get(REROLL) or ()
    kept = [face for name, face in zip(NAMES, old.throw.faces, strict=True) if name not in rerolled]
    new = replace(old, throw=Throw.of([*kept, *(dice.roll(SIDES) for _ in rerolled)]), lean=Lean.FAVOUR)
    title = note("hitos.favour", command.actor_id)
    if target:
        hindrance = AspectAgainst(command.actor_id, aspect, command.has(FREE), list(old.throw.faces))
        new = replace(new, lean=Lean.AGAINST, hindrance=hindrance)
        title = note(
            "hitos.against" if command.actor_id else "hitos.against.gm", command.actor_id, target=Ref(target.id)
        )
        world, gain = shift_drama(world, target.id, 1)
        costs.append(gain)
    world, applied = revise(world, revised, new, kept, command, dice)
    return world, _revision_card(
        title, before, world, replace(applied, gist=named + applied.gist), revised, command, costs
    )


def _check_refuse(world: HitosWorld, command: Command) -> Refusal | None:
    revised = _chosen_roll(world, command)
    if revised.attempt.lean is not Lean.AGAINST:
        return refusal("hitos.nothing_to_refuse", who=Ref(command.actor))
    if world[command.actor].sheet.drama < REFUSING_COSTS:
        return refusal("hitos.no_drama_to_refuse", who=Ref(command.actor), needed=REFUSING_COSTS)
    return check_revisable(world, revised, forced=command.forced)


def _refuse(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    before, revised = world, _chosen_roll(world, command)
    hindrance = revised.attempt.hindrance
    assert hindrance
    world, cost = shift_drama(world, command.actor, -REFUSING_COSTS)
    costs = [cost]
    if hindrance.activator and hindrance.activator in world.characters:
        if hindrance.exhausted:
            world = give_back(world, hindrance.activator, hindrance.aspect)
        world, gain = shift_drama(world, hindrance.activator, 1 if hindrance.exhausted else 2)
        costs.append(gain)
    restored = replace(revised.attempt, throw=Throw.of(hindrance.earlier), lean=Lean.NONE, hindrance=None, defied=True)
    world, applied = revise(world, revised, restored, hindrance.earlier, command, dice)
    return world, _revision_card(note("hitos.refuse", command.actor), before, world, applied, revised, command, costs)


def _revision_card(
    title: Note,
    before: HitosWorld,
    after: HitosWorld,
    applied: AppliedRoll,
    revised: RevisedRoll,
    command: Command,
    costs: list[Note],
) -> Result:
    # A blow's gist has its damage already.
    points = not isinstance(revised.attempt.stake, Blow)
    result = card(title, before, after, replace(applied, notes=(*applied.notes, *costs)), points=points)
    return replace(
        result, revises=revised.latest.event, withdraws=applied.withdraws, label=command.label or revised.label
    )


def _catching(
    check: Callable[[HitosWorld, Command], Refusal | None],
) -> Callable[[HitosWorld, Command], Refusal | None]:
    def checked(world: HitosWorld, command: Command) -> Refusal | None:
        try:
            return check(world, command)
        except Refused as error:
            return error.refusal

    return checked


# Both may reach a character who has since left the scene: the roll's target, or the aspect's activator.
USE_ASPECT = Verb(
    "aspect",
    ASPECT,
    _catching(_check_aspect),
    _use_aspect,
    subject=AnyAspect(),
    clauses=(REROLL, TARGET, FREE, NARRATIVE, ON),
    acting=Acting.MAYBE,
    example=Words("aspecto Exboxeador, repetir m C", "aspect Exboxeador, reroll m C"),
    even_dead=True,
    whole_campaign=True,
    looks_back=True,
)
REFUSE = Verb(
    "refuse",
    Words("rechazar", "refuse", ("rechazo",)),
    _catching(_check_refuse),
    _refuse,
    clauses=(ON,),
    example=Words("rechazar", "refuse"),
    even_dead=True,
    whole_campaign=True,
    looks_back=True,
)

"""Drama, and paying for an aspect with it or by exhausting the aspect."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.common.clauses import check_not_empty, refs
from rules.common.counters import CHANGE
from rules.dice import Dice
from rules.hitos.sheet import HitosWorld, Sheet
from rules.hitos.throws import Lean
from rules.refusals import Refusal, refusal, refused
from rules.results import Note, Ref, Result, Sight, note
from rules.tags.kinds import Choice
from rules.tags.names import Names, pick
from rules.tags.pieces import quote_if_needed, unquote
from rules.tags.verbs import Clause, Command, GmVerb
from rules.tags.who import Who
from rules.text import fold
from rules.words import Words

DRAMA = Words("Drama", "Drama")
ASPECT = Words("aspecto", "aspect")
EXHAUST = Words("agotar", "exhaust", ("agotando", "agoto"))
AN_ASPECT = Words("un aspecto", "an aspect")


@dataclass(frozen=True)
class OwnAspect:
    # `aspecto X, agotar` names it only once.
    may_be_empty: bool = False
    widget = "one"
    expected = AN_ASPECT

    def parse(self, text: str, names: Names[Sheet]) -> str:
        if not unquote(text):
            if self.may_be_empty:
                return ""
            raise refused("tag.missing", expected=AN_ASPECT)
        return pick(text, ((aspect, aspect) for aspect in (names.sheet.aspects if names.sheet else ())), AN_ASPECT)

    def write(self, value: str, language: str) -> str:
        return value and quote_if_needed(value)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        sheet = names.sheet
        return [Choice(aspect) for aspect in sheet.aspects if not sheet.has_exhausted(aspect)] if sheet else ()


PAID: Clause[str] = Clause("aspect", ASPECT, OwnAspect(), in_answers=True)
EXHAUSTING: Clause[str] = Clause("exhaust", EXHAUST, OwnAspect(may_be_empty=True), in_answers=True)
# An aspect declared with its roll.
DECLARED = (PAID, EXHAUSTING)


def shift_drama(world: HitosWorld, id: str, points: int) -> tuple[HitosWorld, Note]:
    before = world[id].sheet.drama
    after = max(0, before + points)
    return world.change(id, drama=after), note("score", id, Sight.SCORES, name=DRAMA, before=before, after=after)


def can_pay(world: HitosWorld, id: str, aspect: str, *, exhausting: bool, own: bool = True) -> Refusal | None:
    sheet, limit = world[id].sheet, world.option("exhausts_per_session")
    if own and sheet.has_exhausted(aspect):
        return refusal("hitos.exhausted", aspect=aspect)
    if exhausting and 0 < limit <= len(sheet.exhausted):
        return refusal("hitos.exhaust_limit", who=Ref(id), limit=limit)
    if not exhausting and sheet.drama < 1:
        return refusal("hitos.no_drama", who=Ref(id))
    return None


def pay(world: HitosWorld, id: str, aspect: str, *, exhausting: bool) -> tuple[HitosWorld, Note]:
    if not exhausting:
        return shift_drama(world, id, -1)
    exhausted = (*world[id].sheet.exhausted, aspect)
    return world.change(id, exhausted=exhausted), note("hitos.exhausts", id, Sight.SCORES, aspect=aspect)


def give_back(world: HitosWorld, id: str, aspect: str) -> HitosWorld:
    return world.change(id, exhausted=tuple(one for one in world[id].sheet.exhausted if fold(one) != fold(aspect)))


def aspect_notes(world: HitosWorld, owner: str, aspect: str) -> tuple[Note, ...]:
    """Every player sees a player character's aspects, but not the others'."""
    if not world[owner].npc:
        return (note("hitos.aspect", owner, aspect=aspect),)
    return note("hitos.aspect", owner, Sight.SCORES, aspect=aspect), note("hitos.an_aspect", owner, Sight.NO_SCORES)


def declares(command: Command) -> bool:
    return command.has(PAID) or command.has(EXHAUSTING)


def check_declared(world: HitosWorld, command: Command) -> Refusal | None:
    if not declares(command):
        return None
    named = {aspect for clause in DECLARED if (aspect := command.get(clause))}
    if not named or not command.actor_id:
        return refusal("tag.missing", expected=AN_ASPECT)
    if len(named) > 1:
        return refusal("hitos.one_aspect")
    return can_pay(world, command.actor, named.pop(), exhausting=command.has(EXHAUSTING))


def check_declared_among(world: HitosWorld, command: Command, rollers: Sequence[str]) -> Refusal | None:
    """For a tag that makes others roll: an aspect goes only with the actor's own test."""
    if declares(command) and command.actor_id not in rollers:
        return refusal("hitos.not_own_roll")
    return check_declared(world, command)


def pay_declared(world: HitosWorld, command: Command, roller: str) -> tuple[HitosWorld, Lean, tuple[Note, ...]]:
    """Pay for the aspect that the command declares for this roller, if it does."""
    aspect = command.get(PAID) or command.get(EXHAUSTING)
    if not aspect or roller != command.actor_id:
        return world, Lean.NONE, ()
    world, cost = pay(world, roller, aspect, exhausting=command.has(EXHAUSTING))
    return world, Lean.FAVOUR, (*aspect_notes(world, roller, aspect), cost)


def _grant(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    lines = []
    for character in command.subject.of(world):
        world, line = shift_drama(world, character.id, command[CHANGE])
        lines.append(line)
    title = note("hitos.drama", targets=refs(world, command.subject), change=f"{command[CHANGE]:+}")
    return world, Result(title, lines=tuple(lines))


def _new_session(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    rested = (
        character.with_sheet(exhausted=()) for character in world.characters.values() if character.sheet.exhausted
    )
    return world.put(*rested), Result(note("hitos.session"))


GRANT_DRAMA = GmVerb(
    "drama",
    Words("drama", "drama"),
    lambda world, command: check_not_empty(world, command.subject),
    _grant,
    subject=Who(),
    clauses=(CHANGE,),
    example=Words("drama todos, +1", "drama all, +1"),
)
SESSION = GmVerb(
    "session",
    Words("sesión", "session"),
    lambda world, command: None,
    _new_session,
    example=Words("sesión", "session"),
    whole_campaign=True,
)

"""Drama, and paying for an aspect with it or by exhausting the aspect."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.common.clauses import refs, somebody
from rules.common.tallies import CHANGE
from rules.dice import Dice
from rules.hitos.kinds import readable_sheet
from rules.hitos.sheet import Scene, Sheet
from rules.hitos.throws import Lean
from rules.refusals import Refusal, refusal, refused
from rules.results import Note, Ref, Result, Sight, note
from rules.tags.kinds import Choice
from rules.tags.names import Names, pick
from rules.tags.pieces import quote_if_needed, unquote
from rules.tags.verbs import Acting, Clause, Order, Verb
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
        sheet = readable_sheet(names)
        return pick(text, ((aspect, aspect) for aspect in (sheet.aspects if sheet else ())), AN_ASPECT)

    def write(self, value: str, language: str) -> str:
        return value and quote_if_needed(value)

    def choices(self, names: Names[Sheet]) -> Sequence[Choice]:
        sheet = readable_sheet(names)
        return [Choice(aspect) for aspect in sheet.aspects if not sheet.has_exhausted(aspect)] if sheet else ()


PAID: Clause[str] = Clause("aspect", ASPECT, OwnAspect(), in_answers=True)
EXHAUSTING: Clause[str] = Clause("exhaust", EXHAUST, OwnAspect(may_be_empty=True), in_answers=True)
# An aspect declared with its roll.
DECLARED = (PAID, EXHAUSTING)


def shift_drama(world: Scene, id: str, points: int) -> tuple[Scene, Note]:
    before = world[id].sheet.drama
    after = max(0, before + points)
    return world.change(id, drama=after), note("score", id, Sight.SCORES, name=DRAMA, before=before, after=after)


def can_pay(world: Scene, id: str, aspect: str, *, exhausting: bool, own: bool = True) -> Refusal | None:
    sheet, limit = world[id].sheet, world.option("exhausts_per_session")
    if own and sheet.has_exhausted(aspect):
        return refusal("hitos.exhausted", aspect=aspect)
    if exhausting and 0 < limit <= len(sheet.exhausted):
        return refusal("hitos.exhaust_limit", who=Ref(id), limit=limit)
    if not exhausting and sheet.drama < 1:
        return refusal("hitos.no_drama", who=Ref(id))
    return None


def pay(world: Scene, id: str, aspect: str, *, exhausting: bool) -> tuple[Scene, Note]:
    if not exhausting:
        return shift_drama(world, id, -1)
    exhausted = (*world[id].sheet.exhausted, aspect)
    return world.change(id, exhausted=exhausted), note("hitos.exhausts", id, Sight.SCORES, aspect=aspect)


def give_back(world: Scene, id: str, aspect: str) -> Scene:
    return world.change(id, exhausted=tuple(one for one in world[id].sheet.exhausted if fold(one) != fold(aspect)))


def naming(world: Scene, owner: str, aspect: str) -> tuple[Note, ...]:
    """Every player sees a player character's aspects, but not the others'."""
    if not world[owner].npc:
        return (note("hitos.aspect", owner, aspect=aspect),)
    return note("hitos.aspect", owner, Sight.SCORES, aspect=aspect), note("hitos.an_aspect", owner, Sight.NO_SCORES)


def declares(order: Order) -> bool:
    return order.has(PAID) or order.has(EXHAUSTING)


def check_declared(world: Scene, order: Order) -> Refusal | None:
    if not declares(order):
        return None
    named = {aspect for clause in DECLARED if (aspect := order.get(clause))}
    if not named or not order.actor_id:
        return refusal("tag.missing", expected=AN_ASPECT)
    if len(named) > 1:
        return refusal("hitos.one_aspect")
    return can_pay(world, order.actor, named.pop(), exhausting=order.has(EXHAUSTING))


def check_declared_among(world: Scene, order: Order, rollers: Sequence[str]) -> Refusal | None:
    """For a tag that makes others roll: an aspect goes only with the actor's own test."""
    if declares(order) and order.actor_id not in rollers:
        return refusal("hitos.not_own_roll")
    return check_declared(world, order)


def declare(world: Scene, order: Order, roller: str) -> tuple[Scene, Lean, tuple[Note, ...]]:
    """Pay for the aspect that the order declares for this roller, if it does."""
    aspect = order.get(PAID) or order.get(EXHAUSTING)
    if not aspect or roller != order.actor_id:
        return world, Lean.NONE, ()
    world, cost = pay(world, roller, aspect, exhausting=order.has(EXHAUSTING))
    return world, Lean.FAVOUR, (*naming(world, roller, aspect), cost)


def _grant(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Result]:
    lines = []
    for character in order.subject.of(world):
        world, line = shift_drama(world, character.id, order[CHANGE])
        lines.append(line)
    title = note("hitos.drama", targets=refs(world, order.subject), change=f"{order[CHANGE]:+}")
    return world, Result(title, lines=tuple(lines))


def _new_session(world: Scene, order: Order, dice: Dice) -> tuple[Scene, Result]:
    rested = (
        character.with_sheet(exhausted=()) for character in world.characters.values() if character.sheet.exhausted
    )
    return world.put(*rested), Result(note("hitos.session"))


GRANT_DRAMA = Verb(
    "drama",
    Words("drama", "drama"),
    lambda world, order: somebody(world, order.subject),
    _grant,
    subject=Who(),
    clauses=(CHANGE,),
    gm_only=True,
    acting=Acting.NEVER,
    example=Words("drama todos, +1", "drama all, +1"),
)
SESSION = Verb(
    "session",
    Words("sesión", "session"),
    lambda world, order: None,
    _new_session,
    gm_only=True,
    acting=Acting.NEVER,
    example=Words("sesión", "session"),
    whole_campaign=True,
)

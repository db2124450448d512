"""Degeneración, from 0 to 10. Only the GM moves it: the rules merely offer the point."""

from dataclasses import dataclass, replace

from rules.common.clauses import check_all_alive, refs
from rules.common.counters import CHANGE
from rules.dice import Dice
from rules.hitos.sheet import HitosWorld, Mark, Sheet
from rules.hitos.tracks import Side
from rules.hitos.traits import OCCULTISM
from rules.results import Note, Offer, Result, Sight, note
from rules.tags.kinds import OneOf, Quoted
from rules.tags.verbs import Clause, Command, GmVerb
from rules.tags.who import Who
from rules.words import Words
from rules.world import Character

LEVELS = (
    Words("Sin tacha", "Untouched"),
    Words("Una primera marca, pequeña", "A first, small mark"),
    Words("Sabe que algo va mal", "Aware that something is wrong"),
    Words("Una segunda marca", "A second mark"),
    Words("Cuesta ocultarlo", "Hard to hide"),
    Words("Los desconocidos se quedan mirando", "Strangers turn to look"),
    Words("Más otra cosa que persona", "More something else than human"),
    Words("De lo humano queda un resto", "Only a remnant is human"),
    Words("Dos o tres rasgos humanos", "Two or three human features"),
    Words("Un último hilo", "A last thread"),
    Words("Ya no queda nadie", "Nobody is left"),
)
# Here the character becomes the GM's, and lowering the score does not hand it back.
GONE = len(LEVELS) - 1


@dataclass(frozen=True)
class Cause:
    word: Words  # in a tag
    told: Words


CAUSES = {
    "lore": Cause(Words("saber", "lore"), Words("saber o poder prohibido", "forbidden lore or power")),
    "strain": Cause(Words("abuso", "strain"), Words("abuso de un poder", "straining a power")),
    "contact": Cause(Words("contacto", "contact"), Words("contacto con el más allá", "contact with what lies beyond")),
}
SIDES = {Side.BODY: Words("cuerpo", "body"), Side.MIND: Words("mente", "mind")}

CAUSE: Clause[str] = Clause(
    "cause",
    Words("causa", "cause"),
    OneOf(Words("una causa", "a cause"), lambda names: CAUSES, lambda key: CAUSES[key].word),
)
SIDE: Clause[Side] = Clause(
    "side", None, OneOf(Words("cuerpo o mente", "body or mind"), lambda names: Side, SIDES.__getitem__), in_answers=True
)
MARK: Clause[str] = Clause("mark", Words("marca", "mark"), Quoted(), in_answers=True)


def starting_degeneration(sheet: Sheet) -> int:
    return min(GONE, (sheet.rating(OCCULTISM) + sum(sheet.arcane.values())) // 5)


def offered_tag(id: str, cause: str) -> str:
    return f"degeneración #{id}, +1, causa {CAUSES[cause].word.es}"


def offer_point(character: Character[Sheet], cause: str) -> tuple[Offer, ...]:
    if character.sheet.dead or character.sheet.degeneration >= GONE:
        return ()
    tag = offered_tag(character.id, cause)
    return (Offer(None, tag, note("hitos.degeneration.offer", character.id, Sight.GM, cause=CAUSES[cause].told)),)


def has_learned(before: Sheet, after: Sheet) -> bool:
    """Whether Ocultismo or an arcane skill has risen. Giving a skill another name is not learning."""
    risen = any(rating > before.arcane[name] for name, rating in after.arcane.items() if name in before.arcane)
    more = sum(after.arcane.values()) > sum(before.arcane.values())
    return risen or more or after.rating(OCCULTISM) > before.rating(OCCULTISM)


def _degenerate(world: HitosWorld, command: Command, dice: Dice) -> tuple[HitosWorld, Result]:
    lines: list[Note] = []
    gist: list[Note] = []
    cause, side, description = command.get(CAUSE) or "", command.get(SIDE), command.get(MARK) or ""
    targets = refs(world, command.subject)
    for character in command.subject.of(world):
        id, before = character.id, character.sheet.degeneration
        level = max(0, min(before + command[CHANGE], GONE))
        lines.append(note("hitos.degeneration.level", id, Sight.SCORES, before=before, after=level, told=LEVELS[level]))
        if level != before:
            mark = Mark(
                level - before, level, cause, command.label, side.value if side else "", description, command.secret
            )
            character = character.with_sheet(degeneration=level, marks=(*character.sheet.marks, mark))
        if level == GONE and not character.npc:
            character = replace(character, npc=True)
            gist.append(note("hitos.degeneration.gone", id))
        world = world.put(character)
    if cause:
        lines.append(note("hitos.degeneration.cause", cause=CAUSES[cause].told))
    if description:
        lines.append(note("hitos.degeneration.mark", mark=description))
    title = note("hitos.degeneration", targets=targets, change=f"{command[CHANGE]:+}")
    return world, Result(title, tuple(gist), tuple(lines))


DEGENERATE = GmVerb(
    "degeneration",
    Words("degeneración", "degeneration"),
    lambda world, command: check_all_alive(world, command.subject),
    _degenerate,
    subject=Who(),
    clauses=(CHANGE, CAUSE, SIDE, MARK),
    example=Words('degeneración Ana, +1, "Leyó el tomo"', 'degeneration Ana, +1, "She read the tome"'),
)

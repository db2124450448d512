"""`[pedir]`, with this system's limits on what may be asked."""

from dataclasses import replace

from rules.common.clauses import DIFFICULTY, REFLEXIVE
from rules.common.requests import ASKED, request_verb
from rules.plain import looks_like_dice
from rules.refusals import Refusal, refusal
from rules.tags.verbs import Command
from rules.tags.vocabulary import after_keyword
from rules.wod.checks import OPPOSED, RESISTED
from rules.wod.extended import EXTENDED
from rules.wod.pools import SPECIALTY, UNAIDED
from rules.wod.sheet import WodWorld
from rules.wod.willpower import WILL
from rules.words import Words

_SHARED = request_verb(Words("pedir todos, Astucia + Compostura, dif 2", "request all, Wits + Composure, difficulty 2"))
# The first three go on `[tirada]` alone; the rest are for the player to add.
_NOT_ASKED = (OPPOSED, RESISTED, REFLEXIVE, WILL, SPECIALTY, UNAIDED)


def _check(world: WodWorld, command: Command) -> Refusal | None:
    for clause in command.verb.withholds:
        if clause.words and any(after_keyword(piece, clause.words) is not None for piece in command.rest):
            return refusal("tag.misplaced", clause=clause.words, word=command.verb.words)
    return _SHARED.check(world, command)


def _doubt(world: WodWorld, command: Command) -> Refusal | None:
    if after_keyword(command[ASKED], EXTENDED) is not None or looks_like_dice(command[ASKED]):
        return None
    asked = (after_keyword(piece, DIFFICULTY) or "" for piece in command.rest)
    needed = next((int(text) for text in asked if text in ("6", "7", "8", "9", "10")), None)
    return refusal("wod.doubt.difficulty", needed=needed) if needed else None


REQUEST = replace(_SHARED, check=_check, doubt=_doubt, withholds=_NOT_ASKED)
